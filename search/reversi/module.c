#include "search/reversi/module.h"

#include <math.h>

#include "eval/reversi/classic/classic.h"
#include "eval/reversi/retired/retired.h"
#include "games/reversi/reversi.h"
#include "support/io/stored.h"

#ifdef CORDON_LIGHT
#define shipped_reversi_book NULL
#else
EMBED(shipped_reversi_book, "search/reversi/reversi.book");
#endif
EMBED(shipped_reversi_openings, "search/reversi/reversi.openings");

static int turned_square(int square, int symmetry)
{
    return square < 0 ? square : lowest_bit(image_of(bit_at(square), symmetry));
}

/* Under a symmetry, only the final result is turned back, so the listener hears nothing before. */
static void search(Search *search)
{
    int symmetry = search->limits.symmetry;
    ReversiPosition position = *(const ReversiPosition *)search->position;
    Board turned = board_transform(reversi_board(&position, BLACK), symmetry);
    position.discs[BLACK] = turned.own;
    position.discs[WHITE] = turned.other;
    search->position = &position;
    search->limits.also = turned_square(search->limits.also, symmetry);
    search->listener.report = symmetry ? NULL : search->listener.report;
    CPU_CHOOSE(search->cpu, reversi_search)(search);
    search->position = NULL;
    int inverse = symmetry == 5 ? 6 : symmetry == 6 ? 5 : symmetry;
    for (Pv *line = search->result->lines;
         symmetry && line < search->result->lines + search->result->count; line++)
        for (int i = 0; i < line->length; i++)
            line->moves[i] = turned_square(line->moves[i], inverse);
}

static int orientation(const Game *game)
{
    ReversiPosition start;
    reversi_rules.start(&start, &game->setup, NULL);
    uint64_t least = UINT64_MAX;
    int chosen = 0;
    for (int symmetry = 0; symmetry < BOARD_SYMMETRIES; symmetry++) {
        uint64_t key = board_key(board_transform(reversi_board(&start, start.to_move), symmetry));
        for (int turn = 0; turn < game->turn_count; turn++)
            key = game->turns[turn].move < 0
                      ? key
                      : scramble(key + (uint64_t)turned_square(game->turns[turn].move, symmetry));
        chosen = key < least ? symmetry : chosen;
        least = key < least ? key : least;
    }
    return chosen;
}

/* Logistic, with a scale that grows with the squares beyond the search's sight. */
static double logistic_chance(const void *position, const Pv *line, double growth)
{
    int unseen = max_int(reversi_rules.moves_left(position) - line->depth, 0);
    return 1 / (1 + exp(-line->score / (0.4 + growth * sqrt(unseen))));
}

/* Fitted by scripts/calibration.py. */
static double chance_of(const void *position, const Pv *line)
{
    return logistic_chance(position, line, 0.55);
}

/* A weaker evaluator's lead promises less. */
static double cautious_chance_of(const void *position, const Pv *line)
{
    return logistic_chance(position, line, 0.75);
}

/* More time changes the result most in the last moves before the game can be solved. After that the
 * moves come from the table. */
static double worth_of_time(double empties_past_solving)
{
    return empties_past_solving < 0 ? fmax(2.5 + 0.8 * empties_past_solving, 0.1)
                                    : fmax(2.5 - 0.3 * fmax(empties_past_solving - 7, 0), 1.5);
}

/* Roughly, 22 empty squares take 25 ms to solve well enough, and each further one 2.4 times as
 * long. */
static double moves_to_plan(const void *position, double seconds)
{
    int empties = reversi_rules.moves_left(position);
    double longest = 3 * fmax(seconds, 1e-3) / max_int(empties - 16, 6);
    double solvable = 22 + log(longest / 0.025) / log(2.4), total = 0;
    for (int later = empties; later > 0; later -= 2)
        total += worth_of_time(fmax(later - solvable, later - empties));
    return fmax(total / worth_of_time(fmax(empties - solvable, 0)), 2);
}

/* As measured on tournament openings, where a depth costs less in the first twelve moves. A test
 * holds it to the search. */
static int depth_within(const void *position, double nodes)
{
    double breadth = fmin(fmax(62 - reversi_rules.moves_left(position), 2) / 14, 1);
    return (int)(22 + log(nodes / (1.2e6 * breadth * breadth)) / log(1.52));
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
#define MODULE(its_evaluator, its_chance, next_module)                                             \
    {                                                                                              \
        .rules = &reversi_rules, .evaluator = (its_evaluator), .next = (next_module),              \
        .worker_size = worker_size, .workers_remember = true, .search = search,                    \
        .book = shipped_reversi_book, .depth_within = depth_within, .nodes_per_second = 3e6,       \
        .openings = shipped_reversi_openings, .problems = &reversi_problems, .levels = LEVELS,     \
        .training = {.width = 8,                                                                   \
                     .height = 8,                                                                  \
                     .generations = 8,                                                             \
                     .games = 20000,                                                               \
                     .depth = 4,                                                                   \
                     .window = 3,                                                                  \
                     .solved_moves = 12,                                                           \
                     .random_opening = 14,                                                         \
                     .random_share = 0.06,                                                         \
                     .even_share = 0.5,                                                            \
                     .epochs = 4,                                                                  \
                     .lambda = 0.95,                                                               \
                     .match_games = 400,                                                           \
                     .match_limits = {.depth = 4}},                                                \
        .self_play = play_td_game, .fit_pruning = fit_probcut, .bench = {8, 3, {.depth = 20}},     \
        .review = {{.depth = 14}, 20, MAX_LINES, orientation}, .chance_of = (its_chance),          \
        .foreign_book = {claims_edax_book, read_edax_book}, .moves_to_plan = moves_to_plan         \
    }

static const SearchModule untied_module = MODULE(&untied_evaluator, cautious_chance_of, NULL);
static const SearchModule narrow_module =
    MODULE(&narrow_evaluator, cautious_chance_of, &untied_module);
static const SearchModule wide_module = MODULE(&wide_evaluator, cautious_chance_of, &narrow_module);
static const SearchModule classic_module =
    MODULE(&classic_evaluator, cautious_chance_of, &wide_module);
const SearchModule reversi_module = MODULE(&network_evaluator, chance_of, &classic_module);
