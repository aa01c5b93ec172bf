/* The engine's main loop: a line in, a reply out, and pondering in between. */
#pragma once

#include "protocol/protocols.h"
#include "protocol/session.h"

/* Returns at `quit`, at the end of the input, or when the replies can no longer be written.
 * A first line of `nboard 2` or `ugi` switches from GTP to that protocol. */
bool serve(Session *session, Protocol protocol, FILE *commands, FILE *replies, Error *error);
