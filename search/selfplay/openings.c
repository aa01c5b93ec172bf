#include "search/selfplay/openings.h"

#include <math.h>

enum { FIRST_DEPTH = 4, DEPTH_STEP = 4, MOST_TRIES = 200 };
static const OpeningSpec USUAL = {.moves = 8, .depth = 4, .largest_edge = 2};

bool play_random_moves(Game *game, int count, Random *random, Error *error)
{
    for (int i = 0; i < count && !game_is_over(game); i++) {
        int points[MAX_POINTS];
        Colour mover = game_next_mover(game);
        int choices = game_legal(game, mover, points);
        if (choices && !game_play_move(game, mover, points[random_below(random, choices)], error))
            return false;
    }
    return true;
}

/* Shallower searches, with a wider allowance, throw most out cheaply. */
static bool judge_opening(const Game *game, OpeningSpec spec, Searcher *judge, bool *is_balanced,
                          Error *error)
{
    Evaluation evaluation = shipped_evaluation(module_for(game->rules));
    *is_balanced = true;
    for (int depth = FIRST_DEPTH; *is_balanced && depth < spec.depth + DEPTH_STEP;
         depth += DEPTH_STEP) {
        SearchRequest request = {
            game, game_next_mover(game), &evaluation, {.depth = min_int(depth, spec.depth)}, {0}};
        Analysis analysis;
        /* The verdict is that of a fresh search: the table would change what this one prunes. */
        if (depth >= spec.depth)
            searcher_forget(judge);
        if (!searcher_search(judge, &request, &analysis, error))
            return false;
        *is_balanced = analysis.count &&
                       fabs(analysis.lines[0].score) <=
                           spec.largest_edge + 0.1 * max_int(spec.depth - depth - DEPTH_STEP, 0);
    }
    return true;
}

bool draw_opening(Game *game, const Rules *rules, const Setup *setup, OpeningSpec spec,
                  Random *random, Searcher *judge, bool *is_balanced, Error *error)
{
    *is_balanced = false;
    searcher_forget(judge);
    for (int tries = 0; !*is_balanced && tries < MOST_TRIES; tries++)
        if (!game_start(game, rules, setup, error) ||
            !play_random_moves(game, spec.moves, random, error) ||
            !judge_opening(game, spec, judge, is_balanced, error))
            return false;
    return true;
}

bool make_opening(Game *game, const Rules *rules, const Setup *setup, uint64_t seed,
                  Searcher *judge, Error *error)
{
    if (rules->open_randomly)
        return game_start(game, rules, setup, error) && rules->open_randomly(game, seed, error);
    bool is_balanced;
    return draw_opening(game, rules, setup, USUAL, &(Random){seed}, judge, &is_balanced, error);
}
