/* A match's state file: a header, then a line for each finished game with its whole record. Lines
 * are only ever appended and each has a checksum, so a kill costs at most the games in progress.
 * docs/formats.md specifies it. */
#pragma once

#include "engine/match/tournament.h"
#include "games/records/record.h"

typedef struct {
    FILE *file;
    const char *path;
    long whole_bytes; /* Up to the end of the last whole line. */
} Journal;

bool journal_create(Journal *journal, const char *path, const Tournament *tournament, Error *error);

/* Adds a file's games, as from `source`. A tournament with no engines yet takes the file's header;
 * any other must match it. With `to_append`, a torn last line is cut off. */
bool journal_open(Journal *journal, const char *path, bool to_append, int source,
                  Tournament *tournament, Error *error);

bool journal_append(Journal *journal, int number, const Outcome *outcome, const char *sgf,
                    Error *error);
bool journal_read_record(Journal *journal, const Outcome *outcome, Record *record, Error *error);
void journal_close(Journal *journal);
