/* What was played from a position, in any number of games. */
#pragma once

#include "games/records/record.h"

/* For the side to move. A game with no result, or a variation, counts only among `games`. */
typedef struct {
    int move; /* MOVE_NONE for games that end here. */
    uint64_t key;
    long games, wins, draws, losses, margins;
    double margin;    /* The sum over the `margins` games that have one. */
    long last_record; /* That was counted here, so that none counts twice. */
} Continuation;

typedef struct {
    const Game *position;
    int stones; /* The moves that led to it, passes aside. */
    uint64_t key;
    long games, records; /* Those that reached it, and all that were added. */
    int count;
    Continuation moves[MAX_POINTS + 4];
    void *scratch;
} Explorer;

bool explorer_start(Explorer *explorer, const Game *position, Error *error);
/* Counts the record if one of its lines reached the position, by any order of moves and under any
 * symmetry. `next` gets the move that followed in the first such line, turned to fit, or NULL. */
bool explorer_add(Explorer *explorer, const Record *record, const Continuation **next,
                  Error *error);
/* Leaves only the moves that were played, the commonest first. */
void explorer_finish(Explorer *explorer);
