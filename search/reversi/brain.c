#include "search/reversi/brain.h"

#include "eval/reversi/classic.h"
#include "eval/reversi/network.h"
#include "games/reversi/reversi.h"
#include "games/support/stored.h"

EMBED(shipped_reversi_book, "search/reversi/reversi.book");

static void search(Search *search)
{
    CPU_CHOOSE(search->cpu, reversi_search)(search);
}

/* The last moves come from the table once the game has been solved, and need no time. */
static double moves_to_plan(const void *position)
{
    return max_int(reversi_rules.moves_left(position) - 16, 4) / 2.0;
}

const Brain reversi_brain = {
    .rules = &reversi_rules,
    .worker_size = REVERSI_WORKER_SIZE,
    .worker_memory = REVERSI_WORKER_SIZE,
    .search = search,
    .evaluations = {&network_learner, &classic_learner},
    .book = shipped_reversi_book,
    /* Each beats the one below in a match: see docs/benchmarks.md. */
    .levels = {{.depth = 1, .noise = 16},
               {.depth = 1, .noise = 9},
               {.depth = 1, .noise = 5.5},
               {.depth = 2, .noise = 3.5},
               {.depth = 2, .noise = 2},
               {.depth = 3, .noise = 1},
               {.depth = 5, .noise = 0.5},
               {.depth = 8},
               {.depth = 12}},
    .curriculum = {.width = 8,
                   .height = 8,
                   .generations = 8,
                   .games = 20000,
                   .depth = 4,
                   .solved_moves = 12,
                   .random_opening = 14,
                   .random_share = 0.06,
                   .epochs = 4,
                   .match_games = 400,
                   .match_limits = {.depth = 4}},
    .bench = {8, 3, {.depth = 20}},
    .review = {{.depth = 14}, 20},
    .moves_to_plan = moves_to_plan,
};
