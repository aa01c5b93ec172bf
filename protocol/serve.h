/* The engine's main loop: a line in, a reply out, and pondering in between. */
#pragma once

#include "protocol/session.h"

typedef enum { PROTOCOL_GTP, PROTOCOL_NBOARD } Protocol;

/* Returns at `quit`, at the end of the input, or when the replies can no longer be written.
 * A first line of `nboard 2` switches GTP to NBoard. */
bool serve(Session *session, Protocol protocol, FILE *commands, FILE *replies, Error *error);
