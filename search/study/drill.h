/* Learning a repertoire: cordon plays the other side's lines, and the player finds their own. */
#pragma once

#include "games/records/reader.h"
#include "search/study/line_graph.h"
#include "search/study/progress.h"
#include "support/random.h"

/* A property of a repertoire's root: the side that it is for. */
#define DRILLED_COLOUR "XD"

/* A zeroed Drill has no repertoire. */
typedef struct {
    LineGraph graph;
    Colour colour; /* The player's. */
    DrillProgress progress;
    Random random;
    int position;   /* Where the player is to move; 0 once the line has ended. */
    bool has_erred; /* There. */
} Drill;

/* Reads all records. If `colour` is NULL, that is the one that they name, or else `usual`. */
bool drill_read(Drill *drill, RecordReader *reader, const Colour *colour, Colour usual,
                Error *error);
void drill_free(Drill *drill);

/* Starts the line that is most due, and plays up to the player's first move. */
bool drill_next_line(Drill *drill, Game *game, Error *error);
/* If the move is the repertoire's, it is made, and so is the other side's answer. If not, the game
 * stays as it is for another try. An illegal move fails, and does not count. */
bool drill_answer(Drill *drill, Game *game, const char *move, bool *is_right, Error *error);
/* Counts the position in hand as not known. */
bool drill_give_up(Drill *drill, Error *error);
/* Adds the repertoire's moves in the position in hand, with `separator` between. */
void drill_add_moves(const Drill *drill, const Game *game, const char *separator, Text *out);
/* Of the player's positions: how many there are, and how many were last answered rightly. */
int drill_count(const Drill *drill, int *known);
