#include "search/dots/module.h"

#include <math.h>

#include "search/dots/classic/plan.h"
#include "search/dots/network/leaf.h"
#include "search/dots/network/self_play.h"
#include "support/io/stored.h"

EMBED(shipped_dots_book, "search/dots/dots.book");

static void search_classic(Search *search)
{
    search_dots(search, classic_search);
}

static void search_network(Search *search)
{
    search_dots(search, search->limits.depth ? network_alpha_beta : network_tree_search);
}

/* Only for searches with no forecast of their own: a rough guess that grows with the room that is
 * left. */
static double chance_of(const void *position, const Pv *line)
{
    return 1 / (1 + exp(-line->score / (0.3 + 0.15 * sqrt(dots_rules.moves_left(position)))));
}

/* Many points end up in bases or are filled without thought. */
static double moves_to_plan(const void *position, double seconds)
{
    (void)seconds;
    return 4 + dots_rules.moves_left(position) / 4.0;
}

static const Level CLASSIC_LEVELS[MAX_LEVEL - 1] = {{.depth = 1, .noise = 4},
                                                    {.depth = 1, .noise = 1},
                                                    {.depth = 1, .noise = 0.25},
                                                    {.depth = 1},
                                                    {.nodes = 20},
                                                    {.nodes = 60},
                                                    {.nodes = 200},
                                                    {.nodes = 600},
                                                    {.nodes = 2000}};

const SearchModule dots_classic_module = {
    .rules = &dots_rules,
    .evaluator = &dots_classic_evaluator,
    .worker_size = classic_worker_size,
    .scratch_size = classic_scratch_size,
    .search = search_classic,

    .book = shipped_dots_book,
    .levels = CLASSIC_LEVELS,
    .self_play = play_td_game,
    .training = {.width = 14,
                 .height = 14,
                 .generations = 4,
                 .games = 200,
                 .depth = 1,
                 .random_opening = 6,
                 .random_share = 0.03,
                 .epochs = 10,
                 .window = 3,
                 .lambda = 0.95,
                 .match_games = 100,
                 .match_limits = {.nodes = 30}},
    .bench = {20, 8, {.nodes = 500}},
    .review = {{.nodes = 300}, 0, 6, NULL},
    .chance_of = chance_of,
    .moves_to_plan = moves_to_plan,
};

static const Level LEVELS[MAX_LEVEL - 1] = {{.depth = 1, .noise = 4},
                                            {.depth = 1, .noise = 1.6},
                                            {.depth = 1, .noise = 0.8},
                                            {.depth = 1, .noise = 0.42},
                                            {.depth = 1, .noise = 0.22},
                                            {.depth = 1, .noise = 0.09},
                                            {.nodes = 4},
                                            {.nodes = 40},
                                            {.nodes = 400}};

const SearchModule dots_module = {
    .rules = &dots_rules,
    .evaluator = &dots_network_evaluator,
    .next = &dots_classic_module,
    .worker_size = network_worker_size,
    .workers_remember = true,
    .scratch_size = network_scratch_size,
    .uses_tree = true,
    .search = search_network,
    .book = shipped_dots_book,
    .levels = LEVELS,
    .problems = &dots_problems,
    .training = {.width = 18,
                 .height = 18,
                 .generations = 10,
                 .games = 400,
                 .nodes = 56,
                 .window = 8,
                 .random_share = 0.025,
                 .polish_share = 0.16,
                 .epochs = 0.6,
                 .lambda = 0.95,
                 .match_games = 40,
                 .match_allowance = 0.1,
                 .match_limits = {.nodes = 12},
                 .matches_on_usual_board = true},
    .self_play = play_network_game,
    .bench = {32, 16, {.nodes = 500}},
    .review = {{.nodes = 90}, 0, 6, NULL},
    .chance_of = chance_of,
    .moves_to_plan = moves_to_plan,
};
