/* The lines of many records as one graph of positions. Transpositions and mirror images meet in it.
 * A zeroed LineGraph is empty. */
#pragma once

#include "games/records/record.h"

/* For one colour. A game with no result counts only among `games`. */
typedef struct {
    int games, wins, draws, losses;
} Tally;

/* From 0 to 1; -1 if no game has a result. */
double tally_score(Tally tally);

/* Positions and moves are numbered from 1, so that 0 means none. */
typedef struct {
    uint64_t key;
    Colour mover;
    int first_move;
} GraphPosition;

typedef struct {
    uint64_t key; /* Rules.key_after, or the move itself if that is no point. */
    int move;     /* In the first line that had it, which may be an image of another. */
    int to;       /* 0 if lines end with it. */
    int next;     /* From the same position. */
    Tally tally;
} GraphMove;

enum { MOST_STARTS = 32 };

typedef struct {
    Game game;
    int position;
    Tally tally;
} GraphStart;

typedef struct {
    GraphPosition *positions;
    GraphMove *moves;
    size_t position_count, position_capacity, move_count, move_capacity;
    int *slots; /* A hash table of the positions. */
    size_t slot_count;
    GraphStart starts[MOST_STARTS];
    int start_count;
    int left_out; /* Lines that would have needed yet another start. */
} LineGraph;

/* Adds up to `most_moves` of the line's moves. `outcome` is one game's, or all zeros. */
bool graph_add_line(LineGraph *graph, const Game *line, int most_moves, Tally outcome,
                    Error *error);
void graph_free(LineGraph *graph);

/* What tells a legal move of the next mover from those that are not its images. */
uint64_t key_of_move(const Game *game, int move);
/* That move of the graph, turned to fit the game; MOVE_NONE if it does not fit. */
int move_in_game(const GraphMove *move, const Game *game);
