#pragma once

#include "engine/options.h"

/* Prints what the files' games played from the session's position, and names those that it cannot
 * read. */
ExitCode explore_position(Session *session, const Operands *files);
