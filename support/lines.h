/* Reading text a line at a time, however its lines end. */
#pragma once

#include <stdio.h>

#include "support/text.h"

typedef enum { LINE_READ, LINE_TOO_LONG, LINE_END } LineStatus;

/* One line, ended by LF, CRLF or CR. A line over `limit` bytes is skipped. NUL bytes become '?'. */
LineStatus file_read_line(FILE *file, Text *line, size_t limit);

typedef enum { ENCODING_BYTES, ENCODING_UTF16_LITTLE, ENCODING_UTF16_BIG } Encoding;

/* By a file's first two bytes. */
Encoding encoding_of_mark(int first, int second);
/* Moves and coordinates are ASCII, so other letters become '?', and a byte order mark a blank. */
unsigned char narrow_utf16_letter(Encoding encoding, int first, int second);

/* The same lines from a file that may be UTF-16. */
typedef struct {
    FILE *file;
    Encoding encoding;
    int held; /* A letter that was read too early, or 0. */
} LineReader;

LineReader lines_open(FILE *file);
LineStatus lines_next(LineReader *reader, Text *line, size_t limit);
