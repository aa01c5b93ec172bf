#include "search/bench.h"

#include "search/selfplay/openings.h"

enum { POSITIONS = 12 };

/* Positions come from seeded games of shallow play, from the opening to the end. */
static bool reach_position(Player *player, Game *game, int number, Error *error)
{
    Random random = random_stream(0, (uint64_t)number);
    player_new_game(player);
    bool going = game->rules->open_randomly
                     ? game->rules->open_randomly(game, random_next(&random), error)
                     : play_random_moves(game, 8, &random, error);
    for (int i = 0; going && i < number * player_module(player, game->rules)->bench.stride &&
                    !game_is_over(game);
         i++) {
        Analysis analysis;
        going = player_search(player, game, game_to_move(game), (Limits){.depth = 1}, (Listener){0},
                              &analysis, error) &&
                game_play_move(game, analysis.mover, first_move(&analysis.lines[0]), error);
    }
    return going;
}

bool run_bench(Player *player, const Rules *rules, Setup setup, Listener listener, Text *out,
               Error *error)
{
    const SearchModule *module = player_module(player, rules);
    Limits limits =
        player->limits.depth || player->limits.nodes ? player->limits : module->bench.limits;
    uint64_t nodes = 0, seed = player->searcher.seed;
    double seconds = 0;
    Game game = {0};
    bool going = true;
    setup.width = module->bench.side ? module->bench.side : setup.width;
    setup.height = module->bench.side ? module->bench.side : setup.height;
    player->searcher.seed = 0;
    for (int number = 0; going && number < POSITIONS; number++) {
        Analysis analysis;
        going =
            game_start(&game, rules, &setup, error) &&
            reach_position(player, &game, number, error) &&
            player_search(player, &game, game_to_move(&game), limits, listener, &analysis, error) &&
            (!listener.interrupted || !listener.interrupted(listener.context) ||
             FAIL(error, "interrupted"));
        nodes += going ? analysis.nodes : 0;
        seconds += going ? analysis.seconds : 0;
    }
    player->searcher.seed = seed;
    game_free(&game);
    text_printf(out, "%llu nodes, %.0f nodes/s, %.3f s, %s\n", (unsigned long long)nodes,
                (double)nodes / seconds, seconds, cpu_path_name(cpu_path()));
    return going;
}
