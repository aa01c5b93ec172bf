/* Games against itself, and the labels that they give. */
#include <math.h>
#include <stdlib.h>

#include "search/selfplay/openings.h"
#include "search/selfplay/self_play.h"

/* Left to themselves, many games repeat one another and most end lopsided. In an even game the
 * first moves, and some by a side that leads, aim roughly at a score of 0. */
enum { LEVELLED_TURNS = 18, LEVELLING_DEPTH = 2 };
static const double LEVELLING_NOISE = 2.5, CLEAR_LEAD = 6, LEVELLED_SHARE = 0.3;

typedef struct {
    Colour mover;
    double score;
    bool stands_alone; /* Its score is exact, or another move than the best came next. */
} Verdict;

static bool open_game(const SelfPlay *job, Game *game, Random *random, Error *error)
{
    const Rules *rules = job->evaluation.module->rules;
    return game_start(game, rules, &job->setup, error) &&
           (!rules->open_randomly || rules->open_randomly(game, random_next(random), error)) &&
           play_random_moves(game, random_below(random, job->config->random_opening + 1), random,
                             error);
}

static bool find_levelling_move(Searcher *searcher, SearchRequest request, Random *random,
                                int *move, Error *error)
{
    Analysis analysis;
    request.limits = (Limits){.depth = LEVELLING_DEPTH, .lines = MAX_LINES};
    if (!searcher_search(searcher, &request, &analysis, error))
        return false;
    double least = INFINITY;
    for (const Pv *line = analysis.lines; line < analysis.lines + analysis.count; line++) {
        double lead = fabs(line->score) + LEVELLING_NOISE * random_bell(random);
        *move = lead < least ? line->moves[0] : *move;
        least = fmin(least, lead);
    }
    return true;
}

/* Plays to the end, with a verdict at the index of each turn. */
static bool play_out(const SelfPlay *job, Game *game, Searcher *searcher, Random *random,
                     Verdict *verdicts, Error *error)
{
    bool is_even = job->config->even_share > 0 && random_unit(random) < job->config->even_share;
    searcher_forget(searcher);
    while (!game_is_over(game) && game->turn_count < MAX_POINTS) {
        bool solves = game->rules->moves_left(game->position) <= job->config->solved_moves;
        SearchRequest request = {game,
                                 game_next_mover(game),
                                 &job->evaluation,
                                 {.depth = solves ? MAX_DEPTH : job->config->depth},
                                 {0}};
        Analysis analysis;
        if (!searcher_search(searcher, &request, &analysis, error))
            return false;
        const Pv *best = &analysis.lines[0];
        int move = best->moves[0];
        bool strays = move >= 0 && random_unit(random) < job->config->random_share;
        bool levels = is_even && !strays && !solves &&
                      (game->turn_count < LEVELLED_TURNS ||
                       (best->score > CLEAR_LEAD && random_unit(random) < LEVELLED_SHARE));
        if (levels && !find_levelling_move(searcher, request, random, &move, error))
            return false;
        verdicts[game->turn_count] =
            (Verdict){request.mover, best->score, strays || best->exact || move != best->moves[0]};
        if (strays ? !play_random_moves(game, 1, random, error)
                   : !game_play_move(game, request.mover, move, error))
            return false;
    }
    return true;
}

/* Works backwards from the result, as in TD(lambda). */
static void blend_verdicts(const Game *game, int first, double lambda, Verdict *verdicts)
{
    double black_lead = game_margin(game);
    for (int turn = game->turn_count - 1; turn >= first; turn--) {
        Verdict *verdict = &verdicts[turn];
        double sign = verdict->mover == BLACK ? 1 : -1;
        if (!verdict->stands_alone)
            verdict->score += lambda * (sign * black_lead - verdict->score);
        black_lead = sign * verdict->score;
    }
}

static bool add_samples(const SelfPlay *job, const Game *game, int first, const Verdict *verdicts,
                        Text *samples, Error *error)
{
    const Evaluator *evaluator = job->evaluation.module->evaluator;
    Game replay = {0};
    void *sample = calloc(1, evaluator->sample_size);
    bool going =
        sample ? game_replay(&replay, game, &game->setup, first, error) : FAIL_MEMORY(error);
    for (int turn = first; going && turn < game->turn_count; turn++) {
        const Verdict *verdict = &verdicts[turn];
        evaluator->make_sample(replay.position, verdict->mover, (float)verdict->score, sample);
        text_append(samples, sample, evaluator->sample_size);
        going = game_play(&replay, verdict->mover, game_turn_text(game, turn), error);
    }
    free(sample);
    game_free(&replay);
    return going && (!samples->failed || FAIL_MEMORY(error));
}

bool play_td_game(const SelfPlay *job, Searcher *searcher, Text *samples, Error *error)
{
    Random random = {job->seed};
    Verdict verdicts[MAX_POINTS];
    Game game = {0};
    searcher->seed = random_next(&random);
    bool played = open_game(job, &game, &random, error);
    int first = game.turn_count;
    played = played && play_out(job, &game, searcher, &random, verdicts, error);
    if (played)
        blend_verdicts(&game, first, job->config->lambda, verdicts);
    played = played && add_samples(job, &game, first, verdicts, samples, error);
    game_free(&game);
    return played;
}
