/* GTP version 2 framing. */
#pragma once

#include "protocol/session.h"

/* Runs one line, which it may change, and appends the framed reply; none for an empty line.
 * `too_long` says that the line is only the start of one past the limit. */
void gtp_execute(Session *session, Text *line, bool too_long, Text *reply);
