#include "search/reversi/module.h"

#include <math.h>

#include "eval/reversi/classic/classic.h"
#include "eval/reversi/network/network.h"
#include "games/reversi/reversi.h"
#include "support/io/stored.h"

EMBED(shipped_reversi_book, "search/reversi/reversi.book");

static void search(Search *search)
{
    CPU_CHOOSE(search->cpu, reversi_search)(search);
}

/* More time changes the result most in the ten moves before the game can be solved. After that the
 * moves come from the table. */
static double worth_of_time(double empties_past_solving)
{
    return empties_past_solving < 0 ? fmax(2.5 + 0.8 * empties_past_solving, 0.1)
                                    : fmax(2.5 - 0.3 * fmax(empties_past_solving - 9, 0), 1);
}

/* Roughly, 20 empty squares take 25 ms to solve, and each further one 2.4 times as long. */
static double moves_to_plan(const void *position, double seconds)
{
    int empties = reversi_rules.moves_left(position);
    double longest = 3 * fmax(seconds, 1e-3) / max_int(empties - 16, 6);
    double solvable = 20 + log(longest / 0.025) / log(2.4), total = 0;
    for (int later = empties; later > 0; later -= 2)
        total += worth_of_time(fmax(later - solvable, later - empties));
    return fmax(total / worth_of_time(fmax(empties - solvable, 0)), 2);
}

static size_t worker_size(void)
{
    return CPU_CHOOSE(cpu_path(), reversi_worker_size)();
}

/* Each beats the one below in a match: see docs/benchmarks.md. */
static const Level LEVELS[MAX_LEVEL - 1] = {{.depth = 1, .noise = 16},
                                            {.depth = 1, .noise = 9},
                                            {.depth = 1, .noise = 5.5},
                                            {.depth = 2, .noise = 3.5},
                                            {.depth = 2, .noise = 2},
                                            {.depth = 3, .noise = 1},
                                            {.depth = 5, .noise = 0.5},
                                            {.depth = 8},
                                            {.depth = 12}};

/* Reversi's evaluators all share one search. */
#define MODULE(its_evaluator, next_module)                                                         \
    {                                                                                              \
        .rules = &reversi_rules, .evaluator = (its_evaluator), .next = (next_module),              \
        .worker_size = worker_size, .workers_remember = true, .search = search,                    \
        .book = shipped_reversi_book, .levels = LEVELS,                                            \
        .training = {.width = 8,                                                                   \
                     .height = 8,                                                                  \
                     .generations = 8,                                                             \
                     .games = 20000,                                                               \
                     .depth = 4,                                                                   \
                     .window = 3,                                                                  \
                     .solved_moves = 12,                                                           \
                     .random_opening = 14,                                                         \
                     .random_share = 0.06,                                                         \
                     .epochs = 4,                                                                  \
                     .lambda = 0.95,                                                               \
                     .match_games = 400,                                                           \
                     .match_limits = {.depth = 4}},                                                \
        .self_play = play_td_game, .fit_pruning = fit_probcut, .bench = {8, 3, {.depth = 20}},     \
        .review = {{.depth = 14}, 20}, .moves_to_plan = moves_to_plan                              \
    }

static const SearchModule classic_module = MODULE(&classic_evaluator, NULL);
const SearchModule reversi_module = MODULE(&network_evaluator, &classic_module);
