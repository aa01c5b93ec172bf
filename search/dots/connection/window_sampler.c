#include <stdlib.h>

#include "games/dots/dots.h"
#include "search/dots/connection/connection.h"
#include "search/dots/module.h"

enum { FIELD_SIDE = 16, GAME_MOVES = 100, TRIES = 20 };

/* Round a point near the last dot, with ends that are drawn by their size. */
static bool cut_at_random(const Field *field, int last, Random *random, Window *window)
{
    for (int tries = 0; tries < TRIES; tries++) {
        int dx = random_below(random, 5) - 2, dy = random_below(random, 5) - 2;
        *window = window_cut(field, (Colour)random_below(random, 2),
                             window_corner(field, last + point_of(dx, dy)));
        if (!window->own)
            continue;
        uint64_t first = bit_at(random_cell(window->own, random));
        uint64_t others = window->own & ~cells_joined(first, window->own);
        if (others && window_set_ends(window, first, bit_at(random_cell(others, random))) &&
            window_winner(window) == NOBODY)
            return true;
    }
    return false;
}

static bool add_windows(WindowSampler *sampler, const Game *game, Random *random, Error *error)
{
    const Field *field = field_of(game);
    int wanted = (sampler->per_game + random_below(random, GAME_MOVES)) / GAME_MOVES;
    if (!array_reserve(&sampler->windows, &sampler->capacity, sampler->count + (size_t)wanted + 1,
                       sizeof(Window)))
        return FAIL_MEMORY(error);
    for (int i = 0; i < wanted; i++)
        sampler->count += cut_at_random(field, game->turns[game->turn_count - 1].move, random,
                                        &sampler->windows[sampler->count]);
    return true;
}

/* The games are played without the network, so that it does not choose its own positions. */
static bool play_game(WindowSampler *sampler, Error *error)
{
    Evaluation evaluation = shipped_evaluation(&dots_classic_module);
    Random random = random_stream(sampler->seed, sampler->games++);
    Setup setup = {FIELD_SIDE, FIELD_SIDE, .options[OPTION_FAMILY] = (uint8_t)(sampler->games % 2)};
    Game game = {0};
    sampler->searcher.options[rules_index(&dots_rules)].disabled[PART_CONNECTION_NETWORK] = true;
    searcher_forget(&sampler->searcher);
    bool going = game_start(&game, &dots_rules, &setup, error) &&
                 dots_open_randomly(&game, random_next(&random), error);
    while (going && game.turn_count < GAME_MOVES) {
        SearchRequest request = {&game, game_to_move(&game), &evaluation, {.depth = 1}, {0}};
        Analysis analysis;
        going = searcher_search(&sampler->searcher, &request, &analysis, error);
        if (!going || analysis.lines[0].moves[0] < 0)
            break;
        going = game_play_move(&game, request.mover, analysis.lines[0].moves[0], error) &&
                add_windows(sampler, &game, &random, error);
    }
    game_free(&game);
    return going;
}

bool sample_window(WindowSampler *sampler, Window *window, Error *error)
{
    if (!sampler->games && !searcher_set_table(&sampler->searcher, 1, error))
        return false;
    while (!sampler->count)
        if (!play_game(sampler, error))
            return false;
    *window = sampler->windows[--sampler->count];
    return true;
}

void sampler_free(WindowSampler *sampler)
{
    searcher_free(&sampler->searcher);
    free(sampler->windows);
}
