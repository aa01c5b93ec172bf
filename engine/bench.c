/* cordon bench: a fixed workload. With one thread its node count signs the search. */
#include "engine/options.h"
#include "search/selfplay/openings.h"

enum { POSITIONS = 12 };

/* Positions come from seeded games of shallow play, from the opening to the end. */
static bool reach_position(Session *session, int number, Error *error)
{
    Game *game = &session->game;
    const SearchModule *module = player_module(&session->player, game->rules);
    Setup setup = game->setup;
    setup.width = module->bench.side;
    setup.height = module->bench.side;
    Random random = random_stream(0, (uint64_t)number);
    if (!session_restart(session, &setup, error) ||
        !(game->rules->open_randomly ? game->rules->open_randomly(game, random_next(&random), error)
                                     : play_random_moves(game, 8, &random, error)))
        return false;
    for (int i = 0; i < number * module->bench.stride && !game_is_over(game); i++) {
        Analysis analysis;
        if (!player_search(&session->player, game, game_to_move(game), (Limits){.depth = 1},
                           (Listener){0}, &analysis, error) ||
            !game_play_move(game, analysis.mover, analysis.lines[0].moves[0], error))
            return false;
    }
    return true;
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    Operands operands;
    Error error;
    ExitCode code = parse_options(job, session, argc, argv, NULL, 0, &operands);
    if (code != EXIT_CONTINUE)
        return code;
    Player *player = &session->player;
    Limits limits = player->limits.depth || player->limits.nodes
                        ? player->limits
                        : player_module(player, session->game.rules)->bench.limits;
    uint64_t nodes = 0;
    double seconds = 0;
    player->searcher.seed = 0;
    for (int number = 0; number < POSITIONS; number++) {
        Analysis analysis;
        if (!reach_position(session, number, &error) ||
            !player_search(player, &session->game, game_to_move(&session->game), limits,
                           (Listener){0}, &analysis, &error))
            return job_failed(&error);
        nodes += analysis.nodes;
        seconds += analysis.seconds;
    }
    printf("%llu nodes, %.0f nodes/s, %.3f s, %s\n", (unsigned long long)nodes,
           (double)nodes / seconds, seconds, cpu_path_name(cpu_path()));
    return EXIT_DONE;
}

const Job bench_job = {"bench", "", "Time a fixed search workload.",
                       0,       0,  "* game rules depth nodes threads hash eval network ",
                       run};
