/* What was played from a position, in any number of games. */
#pragma once

#include "games/records/record.h"

/* For the side to move. A game with no result counts only among `games`. */
typedef struct {
    int move; /* MOVE_NONE for games that end here. */
    uint64_t key;
    long games, wins, draws, losses, margins;
    double margin; /* The sum over the `margins` games that have one. */
} Continuation;

typedef struct {
    const Game *position;
    int stones; /* The moves that led to it, passes aside. */
    uint64_t key;
    long games;
    int count;
    Continuation moves[MAX_POINTS + 4];
    void *scratch;
} Explorer;

bool explorer_start(Explorer *explorer, const Game *position, Error *error);
/* Counts the game if it reached the position, by any order of moves and under any symmetry. Gives
 * the move that followed, turned to fit; NULL if it did not. */
const Continuation *explorer_add(Explorer *explorer, const Record *record);
/* Leaves only the moves that were played, the commonest first. */
void explorer_finish(Explorer *explorer);
