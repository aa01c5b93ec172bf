/* SGF, for any game. What differs between games is a row of this table; with only a number in it, a
 * move is a point or a pass, and stones are placed as moves. */
#pragma once

#include "games/records/formats.h"
#include "games/records/sgf_syntax.h"

struct SgfDialect {
    int number; /* GM's. */

    /* Finds what must be known before the first stone, beyond the size and the komi. */
    bool (*read_setup)(const Text *sgf, Setup *setup, Error *error);
    bool setup_has_stones; /* That includes AB, AW, AE and PL, so they may not follow a move. */
    /* Reads a value of B or W that is no resignation. */
    bool (*read_move)(Record *record, Colour colour, Property *property, Error *error);
    bool (*finish)(Record *record, Error *error);
    /* Turns a point that is spelt in the game's own way into SGF's two letters, in place. */
    void (*respell)(char *word);

    void (*write_setup)(const Game *game, Text *out);
    void (*write_rest)(const Game *game, int turn, Text *out); /* What follows a move's point. */
};

bool sgf_read(const Text *text, Record *record, Error *error);
bool sgf_write(const Record *record, Text *out, Error *error);

/* For dialects. A coordinate's letter is a to z, then A to Z. */
bool sgf_read_point(const char *letters, const Setup *setup, int *column, int *row, Error *error);
void sgf_write_point(const Game *game, int point, Text *out);
/* Adds the point's native name. */
bool sgf_spell_point(const Game *game, const char *letters, Text *out, Error *error);
bool sgf_is_pass(const char *word, const Setup *setup);

/* Calls `place` for the point or the rectangle of a value of AB, AW or AE. */
typedef bool SgfPlacer(void *context, char property, int column, int row, Error *error);
bool sgf_place_all(Property *property, const SgfDialect *dialect, const Setup *setup,
                   SgfPlacer *place, void *context, Error *error);

/* Shows `visit` every value of the main line. */
typedef bool SgfVisitor(void *context, Property *property, Error *error);
bool sgf_visit(const Text *sgf, SgfVisitor *visit, void *context, Error *error);

bool property_is_move(const Property *property);
bool property_is_set_up(const Property *property);

/* Writes the record's origin, with its notes' remarks added. */
bool sgf_rewrite(const Record *record, Text *out, Error *error);
/* Adds V, for the score of the turn's note. */
void sgf_write_score(const Record *record, int turn, Text *out);
