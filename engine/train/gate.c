/* The match that a new generation must win: paired openings, equal limits. */
#include "engine/train/training.h"
#include "search/selfplay/openings.h"

/* Six would reach under 2,000 different Reversi positions, and a long match would repeat itself. */
enum { OPENING_MOVES = 8 };

typedef struct {
    const Training *training;
    Evaluation challenger, holder;
    atomic_int half_points;
} Gate;

static bool play_gate_game(void *context, int number, Searcher *searcher, Error *error)
{
    Gate *gate = context;
    const Training *training = gate->training;
    const Rules *rules = training->module->rules;
    Random random = random_stream(~training->history.seed - (uint64_t)training->history.count,
                                  (uint64_t)number / 2);
    Colour challenger = number % 2 ? WHITE : BLACK;
    Game game = {0};
    Limits limits = training->plan.match_limits;
    limits.depth = min_int(limits.depth, training->plan.depth);
    limits.hurry = true;
    searcher->seed = random_next(&random);
    Setup setup = training->setup;
    if (training->plan.matches_on_usual_board && number / 2 % 2) {
        setup.width = rules->usual.width;
        setup.height = rules->usual.height;
    }
    bool going = game_start(&game, rules, &setup, error) &&
                 (rules->open_randomly ? rules->open_randomly(&game, random_next(&random), error)
                                       : play_random_moves(&game, OPENING_MOVES, &random, error));
    while (going && !game_is_over(&game)) {
        Colour mover = game_next_mover(&game);
        SearchRequest request = {
            &game, mover, mover == challenger ? &gate->challenger : &gate->holder, limits, {0}};
        Analysis analysis;
        searcher_forget(searcher);
        going = searcher_search(searcher, &request, &analysis, error) &&
                game_play_move(&game, mover, first_move(&analysis.lines[0]), error);
    }
    if (going) {
        double lead = challenger == BLACK ? game_margin(&game) : -game_margin(&game);
        gate->half_points += (lead > 0) + (lead >= 0);
    }
    game_free(&game);
    return going;
}

bool play_gate(const Training *training, const Evaluation *challenger, double *score, Error *error)
{
    Gate gate = {training, *challenger, training->best, 0};
    bool played = run_in_parallel(&training->workforce, "match", training->plan.match_games,
                                  play_gate_game, &gate, error);
    *score = gate.half_points / (2.0 * training->plan.match_games);
    return played;
}
