/* The Universal Game Interface, which tournament managers for general games speak. */
#pragma once

#include "protocol/session.h"

typedef struct {
    Session *session;
    Text position;   /* The last `position` that was obeyed. Hosts repeat it with each move. */
    bool is_endless; /* The search in hand lasts until the host stops it. */
} Ugi;

/* Runs one line, which it may change. A bad one changes nothing, and gets an `info string`. */
void ugi_execute(Ugi *ugi, Text *line, bool is_too_long);
void ugi_free(Ugi *ugi);
