/* What one player plays with one colour, and where that goes wrong. */
#pragma once

#include "search/review/review.h"
#include "search/study/line_graph.h"

/* A move in the tree of the player's games. Each comes after its parent, the commonest first. */
typedef struct {
    int parent; /* -1 for a first move. */
    int ply;    /* From 1. */
    int move;
    Colour colour;
    Tally tally;  /* For the player. */
    double share; /* Of the games that went on from the position before. */
    /* How often the player follows this line if the opponent does. */
    double likelihood;
    bool transposes;  /* What follows it stands at an earlier branch. */
    bool leaves_book; /* The position before it is in the book, and the one after is not. */

    /* Only the player's commoner moves are judged. Scores are the player's. */
    bool is_judged;
    double score, loss;
    int best;
    int reply; /* The best answer, or MOVE_NONE. */
} Branch;

enum { MOST_LISTED_BRANCHES = 8, USUAL_PREPARED_MOVES = 24 };

typedef struct {
    int items[MOST_LISTED_BRANCHES], count;
} BranchList;

typedef struct {
    Colour colour;
    int most_moves, least_games; /* With 0 for the second, it suits the number of games. */
    LineGraph graph;

    /* The rest is filled by finish_preparation. Only games from the commonest start count. */
    const Game *start;
    Tally tally;
    int left_out;
    Branch *branches;
    size_t count, capacity;
    BranchList book_exits, costliest, aims;
} Preparation;

bool preparation_add(Preparation *preparation, const Record *record, Error *error);
bool finish_preparation(Preparation *preparation, Player *player, ProgressListener progress,
                        Error *error);
void preparation_free(Preparation *preparation);

/* What a move costs the player, on average over all their games. */
double cost_a_game(const Preparation *preparation, const Branch *branch);
/* Plays from the start up to and with a branch, which may be -1. */
bool play_branch(const Preparation *preparation, int branch, Game *game, Error *error);
/* Adds those moves, each after a space. */
void spell_branch(const Preparation *preparation, int index, Text *out);
/* The lines to aim for, as a repertoire for the player's opponent. */
bool record_aims(const Preparation *preparation, Record *record, Error *error);
