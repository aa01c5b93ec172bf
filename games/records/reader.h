/* Streams the games of a file in any format, which is found from the content. */
#pragma once

#include <stdio.h>

#include "games/records/formats.h"
#include "support/lines.h"

typedef struct {
    FILE *file;
    const char *path;
    unsigned char buffer[1 << 16];
    size_t buffered, consumed;
    enum { LAYOUT_TREES, LAYOUT_LINES, LAYOUT_WTHOR, LAYOUT_WHOLE } layout;
    Encoding encoding;
    uint32_t games_promised;
    int number; /* Of the last game, from 1. */
    Text bytes, next_line;
} RecordReader;

typedef enum { RECORD_READ, RECORD_BAD, RECORD_END } RecordStatus;

/* "-" is standard input. */
bool records_open(RecordReader *reader, const char *path, Error *error);
/* After RECORD_BAD the error names the file and the game, and reading may go on. A file with no
 * game at all gives one RECORD_BAD. */
RecordStatus records_next(RecordReader *reader, Record *record, Error *error);
void records_close(RecordReader *reader);

/* Reads just the `number`th game, counted from 1. */
bool read_record(const char *path, int number, Record *record, Error *error);
