/* Streams the games of a file in any format, which is found from the content. */
#pragma once

#include "games/records/formats.h"
#include "support/io/stream.h"

/* How to read. Zeroed, it reads all that the file has, in the encoding that the file states. */
typedef struct {
    const char *encoding; /* By iconv's name. It overrules the file. */
    bool wants_main_line; /* A format may leave out variations, */
    int most_turns;       /* and if this is not 0, the turns after so many. */
    /* A program is waiting for an answer to each record, so none may wait for what follows it. */
    bool is_live;
} Reading;

struct RecordReader {
    Stream stream;
    const char *path;
    Reading how;
    const Format *container; /* What cuts the file into records. */
    int number;              /* Of the last game, from 1. */
    Text bytes;              /* The record in hand. */
    uint64_t start, end;     /* Where that lies in the stream, if its container tells. */
    Error fault;             /* Its text is set if the record in hand cannot be cut out soundly. */
    bool has_other_text;     /* Something has been passed over that is in no record. */
    bool has_no_games;       /* By its nature, which is no fault. */

    /* The container's own, zeroed at first. */
    Text buffers[3];
    long counts[3];
};

typedef enum { RECORD_READ, RECORD_BAD, RECORD_END } RecordStatus;

/* "-" is standard input. */
bool records_open(RecordReader *reader, const char *path, Reading how, Error *error);
/* `name` stands for the path in errors. */
bool records_open_bytes(RecordReader *reader, const char *name, const char *bytes, size_t length,
                        Reading how, Error *error);
/* For a host whose standard input is its dialogue: refuses "-", and a pipe or a device, which might
 * never end. */
bool check_record_path(const char *path, Error *error);
/* After RECORD_BAD the error names the file and the game, and reading may go on. A file with no
 * game at all gives one RECORD_BAD. */
RecordStatus records_next(RecordReader *reader, Record *record, Error *error);
/* True, with a message that names the file and the game, if the record in hand has a warning. */
bool records_warning(const RecordReader *reader, const Record *record, Error *warning);
void records_close(RecordReader *reader);

/* For a format's `cut`. It keeps one byte more than the limit, so that going over it shows. */
void records_keep(RecordReader *reader, const char *bytes, size_t length);
/* As stream_ahead, but a live reader makes do with what has come. */
const char *records_ahead(RecordReader *reader, size_t wanted, size_t *length);
