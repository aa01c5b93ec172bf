/* Seeded openings for games between engines. */
#pragma once

#include "search/searcher.h"
#include "support/random.h"

/* Plays up to `count` random legal moves. */
bool play_random_moves(Game *game, int count, Random *random, Error *error);

typedef struct {
    int moves, depth;
    double largest_edge;
} OpeningSpec;

/* Starts `game` with random moves that `judge` finds about even, unless many tries find none. */
bool draw_opening(Game *game, const Rules *rules, const Setup *setup, OpeningSpec spec,
                  Random *random, Searcher *judge, bool *is_balanced, Error *error);

/* Starts `game` with an opening that a short search finds about even. `judge` does that search. */
bool make_opening(Game *game, const Rules *rules, const Setup *setup, uint64_t seed,
                  Searcher *judge, Error *error);
