/* A match as the command line describes it. */
#pragma once

#include "engine/match/journal.h"
#include "engine/match/referee.h"
#include "games/records/formats.h"

typedef struct {
    const char *path;
    const Format *format;
    FILE *file;
} RecordFile;

enum { RECORD_FILES = 2 };

typedef struct {
    Tournament tournament;
    EngineSpec engines[MAX_ENGINES];
    Conditions conditions;
    const Rules *rules;
    Setup setup;
    int seed, concurrency;
    Shard shard;

    Text openings; /* Those of a file, as SGF, each ended by a NUL. */
    size_t *opening_starts, opening_count, opening_capacity;

    Journal journal;
    RecordFile records[RECORD_FILES];
} Match;

/* Applies "N:KEY=VALUE" to the Nth engine, or "KEY=VALUE" to all. */
bool configure_engines(Match *match, const char *assignment, Error *error);
bool set_engine_option(Match *match, int engine, const char *key, const char *value, Error *error);

bool load_openings(Match *match, const char *path, bool shuffle, Error *error);
bool start_opening(const Match *match, int number, Searcher *judge, Game *game, Error *error);

/* Starts each engine once, so that a wrong command is an error and not a lost match. */
bool check_engines(const Match *match, Error *error);

/* Writes the record files anew, with the games so far in order. */
bool open_record_files(Match *match, Journal *sources, Error *error);
bool add_to_record_files(Match *match, const Record *record, Error *error);

/* Plays what is left of the shard. False after an error or an interrupt. */
bool play_match(Match *match, Error *error);
