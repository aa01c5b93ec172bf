/* What SGF's properties mean in each game, which is a row of this table. With only a number in it,
 * a move is a point or a pass, and stones are placed as moves. */
#pragma once

#include "games/records/formats.h"

struct SgfDialect {
    int number; /* GM's. */

    /* Finds the rules, beyond the size and the komi. */
    bool (*read_rules)(const GameTree *tree, Setup *setup, Error *error);
    /* For a game whose Setup holds its first stones: reads AB, AW, AE and PL from a line of nodes.
     * They may then not follow a move. */
    bool (*read_stones)(const GameTree *tree, const int *nodes, int count, Setup *setup,
                        Error *error);
    /* Plays a value of B or W that is no resignation. */
    bool (*play)(Game *game, Colour colour, const char *value, bool has_more_values, Error *error);
    /* At the end of the main line: makes any move that only the result tells of. */
    bool (*finish)(Game *game, Result result, Error *error);
    /* Turns a point that is spelt in the game's own way into SGF's two letters, in place. */
    void (*respell)(char *word);
    /* Whether what follows a move's point can make it another move. */
    bool (*heeds_rest)(const Setup *setup);

    void (*write_rules)(const Setup *setup, GameTree *tree);
    void (*write_stones)(const Setup *setup, GameTree *tree);
    void (*write_rest)(const Game *game, int turn, Text *out); /* What follows a move's point. */
};

bool sgf_read(const Text *text, Record *record, Error *error);
bool sgf_write(Record *record, Text *out, Error *error);
/* A game alone, with nothing said about it. */
bool sgf_write_game(const Game *game, Text *out, Error *error);

/* A coordinate's letter is a to z, then A to Z. */
bool sgf_read_point(const char *letters, const Setup *setup, int *column, int *row, Error *error);
void sgf_write_point(const Game *game, int point, Text *out);
/* Adds the point's native name. */
bool sgf_spell_point(const Game *game, const char *letters, Text *out, Error *error);
bool sgf_is_pass(const char *value, const Setup *setup);
/* "resign", "time" and "draw" may stand as moves. */
bool sgf_is_ending(const char *value);

/* Calls `place` for the point or the rectangle of a value of AB, AW or AE. */
typedef bool SgfPlacer(void *context, char property, int column, int row, Error *error);
bool sgf_place_all(const char *name, const char *value, const Setup *setup, SgfPlacer *place,
                   void *context, Error *error);

/* The node's B or W; NULL if it has neither. */
const Property *find_move(const GameTree *tree, int node);

static inline Colour colour_of_move(const GameTree *tree, const Property *move)
{
    return *property_name(tree, move) == 'B' ? BLACK : WHITE;
}

/* For property_is_among. */
#define SET_UP_PROPERTIES " AB AW AE "
/* Those of the root that only say how the file is written, and what its Setup is. */
#define HEADER_PROPERTIES " FF GM CA AP SZ KM RU HA AB AW AE PL "
