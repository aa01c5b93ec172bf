/* A job's flags, as rows: getopt_long, the checks and --help all read the same table. */
#pragma once

#include "engine/job.h"

typedef struct {
    int index, count; /* From 0; a count of 0 means that no shard was asked for. */
} Shard;

static inline bool shard_owns(Shard shard, long long item)
{
    return !shard.count || item % shard.count == shard.index;
}

enum { MAX_LIST = 64, MAX_FLAGS = 64 };

typedef struct {
    const char *items[MAX_LIST];
    int count;
} WordList;

/* Exactly one of the targets is set. */
typedef struct {
    const char *name, *argument, *help;
    bool *flag;
    int *integer;
    double *real;
    const char **text;
    WordList *list;
    Shard *shard;
    double low, high; /* For numbers. */
} Option;

typedef struct {
    char **words;
    int count;
    const char *values[MAX_FLAGS]; /* By option: the last that it was given, or NULL. */
    bool has_size;                 /* The setting was given. */
} Operands;

/* Applies the job's settings to the session, and its options to their targets. Anything but
 * EXIT_CONTINUE means that help or an error has been printed. */
ExitCode parse_options(const Job *job, Session *session, int argc, char **argv,
                       const Option *options, int option_count, Operands *operands);

/* Fails if one of `names`, which stand between spaces, was given: `user` would not obey it. */
bool refuse_options(const Option *options, int option_count, const Operands *operands,
                    const char *names, const char *user, Error *error);

/* Sets the numbers that were given once more, after their targets have been set to defaults. */
void restore_numbers(const Option *options, int option_count, const Operands *operands);

/* Applies --start to the session's game. With no name, a game that has named starts gets its usual
 * one. */
bool lay_start(Session *session, const char *name, Error *error);
