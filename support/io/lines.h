/* Reading text a line at a time, however its lines end. */
#pragma once

#include <stdio.h>

#include "support/text.h"

typedef enum { LINE_READ, LINE_TOO_LONG, LINE_END } LineStatus;

/* One line, ended by LF, CRLF or CR. Of one over `limit` bytes only the start is kept. NUL bytes
 * become '?'. */
LineStatus file_read_line(FILE *file, Text *line, size_t limit);
