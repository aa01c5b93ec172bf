/* Saving one record, perhaps back among the others of its file. */
#pragma once

#include "games/records/reader.h"

/* The place in a file that a record was read from, or was last saved to. */
typedef struct {
    Text path, encoding;
    uint64_t checksum; /* Of its bytes there. */
    int number;
} RecordSource;

void source_set(RecordSource *source, const RecordReader *reader);
void source_free(RecordSource *source);

/* Writes a record to a file, as SGF. If that is its source, or holds an earlier state of it, the
 * record takes that game's place, in that file's format, and all else in the file stays. */
bool save_record(Record *record, const char *path, RecordSource *source, bool force, Error *error);
