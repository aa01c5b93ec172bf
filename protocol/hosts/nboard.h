/* The NBoard protocol, version 2. Lines that it does not know are ignored. */
#pragma once

#include "protocol/session.h"

typedef struct {
    Session *session;
    FILE *replies;
    bool has_answered; /* The next move is its own, and then it may ponder. */
    /* The last refusal stays in the status line until the host sends a game or a move that is
     * sound. */
    Error complaint;
    bool lacks_game; /* The host's game was refused, so the one in hand is not to be played on. */
} NBoard;

/* Runs one line, which it may change. */
void nboard_execute(NBoard *nboard, Text *line);
