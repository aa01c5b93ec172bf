#include "search/selfplay/openings.h"

#include <math.h>

enum { OPENING_MOVES = 8, JUDGING_DEPTH = 4, MOST_TRIES = 200 };
static const double LARGEST_EDGE = 2;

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

bool make_opening(Game *game, const Rules *rules, const Setup *setup, uint64_t seed,
                  Searcher *judge, Error *error)
{
    if (rules->open_randomly)
        return game_start(game, rules, setup, error) && rules->open_randomly(game, seed, error);
    Evaluation evaluation = shipped_evaluation(module_for(rules));
    Random random = {seed};
    searcher_forget(judge);
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        if (!game_start(game, rules, setup, error) ||
            !play_random_moves(game, OPENING_MOVES, &random, error))
            return false;
        SearchRequest request = {
            game, game_next_mover(game), &evaluation, {.depth = JUDGING_DEPTH}, {0}};
        Analysis analysis;
        if (!searcher_search(judge, &request, &analysis, error))
            return false;
        if (analysis.count && fabs(analysis.lines[0].score) <= LARGEST_EDGE)
            break;
    }
    return true;
}
