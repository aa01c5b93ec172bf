/* Streams the games of a file in any format, which is found from the content. */
#pragma once

#include "games/records/formats.h"
#include "support/io/stream.h"

struct RecordReader {
    Stream stream;
    const char *path;
    const Format *container; /* What cuts the file into records. */
    int number;              /* Of the last game, from 1. */
    Text bytes;              /* The record in hand. */
    Error fault;             /* Its text is set if the record in hand cannot be cut out soundly. */
    int most_turns;          /* If it is not 0, a format may leave out the turns after so many. */

    /* The container's own, zeroed at first. */
    Text buffers[3];
    long counts[2];
};

typedef enum { RECORD_READ, RECORD_BAD, RECORD_END } RecordStatus;

/* "-" is standard input. */
bool records_open(RecordReader *reader, const char *path, Error *error);
/* `name` stands for the path in errors. */
bool records_open_bytes(RecordReader *reader, const char *name, const char *bytes, size_t length,
                        Error *error);
/* For a host whose standard input is its dialogue: refuses "-", and a pipe or a device, which might
 * never end. */
bool check_record_path(const char *path, Error *error);
/* After RECORD_BAD the error names the file and the game, and reading may go on. A file with no
 * game at all gives one RECORD_BAD. */
RecordStatus records_next(RecordReader *reader, Record *record, Error *error);
void records_close(RecordReader *reader);

/* Reads just the `number`th game, counted from 1. */
bool read_record(const char *path, int number, Record *record, Error *error);

/* For a format's `cut`. It keeps one byte more than the limit, so that going over it shows. */
void records_keep(RecordReader *reader, const char *bytes, size_t length);
