/* GTP version 2 framing. */
#pragma once

#include "protocol/session.h"

/* Runs one line, which it may change, and writes the framed reply to the host; none for an empty
 * line. `too_long` says that the line is only the start of one past the limit. */
void gtp_execute(Session *session, Text *line, bool too_long);
