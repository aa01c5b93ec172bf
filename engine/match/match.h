/* A match as the command line describes it. */
#pragma once

#include "engine/match/journal.h"
#include "engine/match/referee.h"
#include "games/records/reader.h"

#define MATCH_EVENT "cordon match, game "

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
    bool has_size, force;
    Reading reading;
    int seed, concurrency;
    Shard shard;

    Text openings; /* Those of a file, as SGF, each ended by a NUL. */
    size_t *opening_starts, opening_count, opening_capacity;

    Journal journal, *sources; /* The state files that outcomes name. */
    int games_written;         /* The record files have all games numbered below this. */
    FILE *logs[MAX_ENGINES];
    double started;
    RecordFile records[RECORD_FILES];
} Match;

/* Applies "N:KEY=VALUE" to the Nth engine, or "KEY=VALUE" to all. */
bool configure_engines(Match *match, const char *assignment, Error *error);
bool set_engine_option(Match *match, int engine, const char *key, const char *value, Error *error);

bool load_openings(Match *match, const char *path, bool shuffle, Error *error);
bool start_opening(const Match *match, int number, Searcher *judge, Game *game, Error *error);

/* One running copy of an engine. It must not move once it is seated. */
typedef struct {
    Client client;
    FILE *log;
    double started;
    int game; /* From 1; 0 for the check. */
} Seat;

bool open_logs(Match *match, const char *folder, bool force, Error *error);
void seat_engine(Seat *seat, const Match *match, int engine);
void seat_note(Seat *seat, const char *note); /* In its log. */
/* Has each engine set up a game and take its limits, so that a mistake is an error and not a lost
 * match. Anything but EXIT_CONTINUE means that what is wrong has been printed. */
ExitCode check_engines(Match *match);

/* Writes the record files anew. With `past_gaps`, games that are still due are not waited for. */
bool open_record_files(Match *match, bool past_gaps, Error *error);
bool write_finished_games(Match *match, bool past_gaps, Error *error);
bool has_record_files(const Match *match);

bool is_due(const Match *match, int number); /* This run has yet to play it. */

/* Plays what is left of the shard. False after an error or an interrupt. */
bool play_match(Match *match, Error *error);
