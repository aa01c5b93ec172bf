/* The NBoard protocol, version 2. Lines that it does not know are ignored. */
#pragma once

#include "protocol/session.h"

typedef struct {
    Session *session;
    FILE *replies;
    bool has_answered; /* The next move is its own, and then it may ponder. */
} NBoard;

/* Runs one line, which it may change. */
void nboard_execute(NBoard *nboard, Text *line);
