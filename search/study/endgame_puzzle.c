#include "search/study/endgame_puzzle.h"

#include <math.h>

#include "search/selfplay/openings.h"

enum { MOST_TRIES = 2000, OPENING_MOVES = 6, DEPTH = 4, WIDEST_WIN = 10 };

/* The side that is ahead plays the move that keeps the game closest, so that it stays close. */
static bool play_closely(Game *game, Player *player, Error *error)
{
    Analysis analysis;
    if (!player_search(player, game, game_next_mover(game), (Limits){.depth = DEPTH, .lines = 3},
                       (Listener){0}, &analysis, error))
        return false;
    const Pv *chosen = analysis.lines;
    for (const Pv *line = analysis.lines; line < analysis.lines + analysis.count; line++)
        chosen = fabs(line->score) < fabs(chosen->score) ? line : chosen;
    return game_play_move(game, analysis.mover, first_move(chosen), error);
}

bool deal_endgame(Game *game, const Rules *rules, int moves_left, Player *player, Random *random,
                  Error *error)
{
    for (int tries = 0; tries < MOST_TRIES; tries++) {
        bool going = game_start(game, rules, &rules->usual, error) &&
                     play_random_moves(game, OPENING_MOVES, random, error);
        while (going && !game_is_over(game) && rules->moves_left(game->position) > moves_left)
            going = play_closely(game, player, error);
        Analysis analysis;
        if (!going ||
            !player_search(
                player, game, game_next_mover(game),
                (Limits){.depth = MAX_DEPTH, .lines = MAX_LINES, .only_outcome = moves_left > 16},
                (Listener){0}, &analysis, error))
            return false;
        if (analysis.count > 1 && analysis.lines[0].score > 0 &&
            analysis.lines[0].score <= WIDEST_WIN &&
            analysis.lines[analysis.count - 1].score <= 0) {
            game->setup_count = game->turn_count;
            return true;
        }
    }
    return FAIL(error, "no such endgame was found");
}
