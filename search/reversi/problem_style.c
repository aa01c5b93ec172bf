/* Reversi's problems: one move wins, or is far better than the rest. */
#include "games/reversi/reversi.h"
#include "search/reversi/module.h"

EMBED(shipped_reversi_problems, "search/reversi/reversi.problems");

static const char *kind_of(const Game *game, const Pv *best, const Pv *second)
{
    (void)game;
    const double clear_gap = 6, hopeless = 20;
    if (best->score - second->score < clear_gap || best->score < -hopeless || second->score > 0)
        return NULL;
    return !best->exact || best->score < 0 ? "best move" : best->score > 0 ? "win" : "draw";
}

static bool set_up(const Game *game, const Pv *best, const Pv *second, Game *position, Error *error)
{
    (void)best, (void)second;
    ReversiPosition now = *(const ReversiPosition *)game->position;
    Setup setup = game->setup;
    Text board = {0};
    const char *rest;
    now.to_move = game_next_mover(game);
    reversi_write_position(&now, &board);
    bool is_set = reversi_read_start(text_string(&board), &setup, &rest, error) &&
                  game_start(position, &reversi_rules, &setup, error);
    text_free(&board);
    return is_set;
}

const ProblemStyle reversi_problems = {
    .glance = {.depth = 8},
    .find = {.depth = 12},
    .check = {.depth = 20},
    .graders = {{{.depth = 1}, 4}, {{.depth = 2}, 1}, {{.depth = 3}, 0}},
    .kind_of = kind_of,
    .set_up = set_up,
    .side = 8,
    .level = 6,
    .last_moves = 18,
    .shipped = shipped_reversi_problems};
