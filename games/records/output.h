/* The one rule for every job's outputs: none replaces an input, or a file that holds another kind
 * of thing, unless that is forced. */
#pragma once

#include "games/records/formats.h"

/* A file is of this kind if it passes both tests that are set. An empty file is of any kind. */
typedef struct {
    const char *name;     /* For the refusal, as in "is no review". */
    const Format *format; /* Its first record is in this format. */
    const char *mark;     /* It holds this text. */
} OutputKind;

typedef struct {
    const char *path;
    OutputKind kind;
    const char *const *inputs; /* Some may be NULL. */
    int input_count;
    bool force;
} Output;

bool check_output(const Output *output, Error *error);
/* For a file that is appended to: it may hold any text, but no record and nothing that cordon
 * stores. */
bool check_log(const char *path, bool force, Error *error);

/* Writes one game to a file as SGF, under that rule. */
bool save_game(const Game *game, const char *path, bool force, Error *error);
