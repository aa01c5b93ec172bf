/* Fits Reversi's ProbCut model: how far searches of each depth miss deeper ones, in its own games.
 */
#include <stdlib.h>

#include "eval/least_squares.h"
#include "games/reversi/reversi.h"
#include "search/reversi/module.h"
#include "search/reversi/probcut.h"
#include "search/selfplay/openings.h"

enum { DEEPEST = 9, MOST_SOLVED = 20, STRIDE = 3, LEAST_COUNT = 8 };

/* Squared misses in thousandths, by empties, shallow depth and deep depth. */
typedef struct {
    const SelfPlay *job;
    _Atomic uint64_t squares[61][DEEPEST + 1][MOST_SOLVED + 1];
    atomic_int counts[61][DEEPEST + 1][MOST_SOLVED + 1];
} Survey;

static void add_miss(Survey *survey, int empties, int shallow, int deep, double miss)
{
    survey->squares[empties][shallow][deep] += (uint64_t)(1000 * miss * miss);
    survey->counts[empties][shallow][deep]++;
}

static bool search_to(Survey *survey, Searcher *searcher, const Game *game, int depth, Pv *line,
                      Error *error)
{
    SearchRequest request = {game,
                             game_next_mover(game),
                             &survey->job->evaluation,
                             {.depth = depth, .pruning = PRUNE_NOTHING},
                             {0}};
    Analysis analysis;
    searcher_forget(searcher);
    if (!searcher_search(searcher, &request, &analysis, error))
        return false;
    *line = analysis.lines[0];
    return true;
}

static bool survey_position(Survey *survey, Searcher *searcher, const Game *game, Error *error)
{
    int empties = game->rules->moves_left(game->position);
    double scores[MOST_SOLVED + 1];
    _Alignas(16) char sample[32];
    int phase;
    const Evaluator *evaluator = survey->job->evaluation.module->evaluator;
    evaluator->make_sample(game->position, game_next_mover(game), 0, sample);
    scores[0] = evaluator->miss(survey->job->evaluation.weights.payload, sample, &phase);
    for (int deep = 1; deep <= min_int(empties, MOST_SOLVED); deep++) {
        Pv line;
        if (deep > DEEPEST && deep != empties)
            continue;
        if (!search_to(survey, searcher, game, deep, &line, error))
            return false;
        scores[deep] = line.score;
        for (int shallow = 0; shallow <= min_int(deep - 1, DEEPEST); shallow++)
            if (shallow == 0 || (deep > 2 && shallow % 2 == deep % 2 && shallow <= (deep + 1) / 2))
                add_miss(survey, empties, shallow, deep, scores[deep] - scores[shallow]);
    }
    return true;
}

static bool survey_game(void *context, int number, Searcher *searcher, Error *error)
{
    Survey *survey = context;

    Random random = random_stream(0, (uint64_t)number);
    Game game = {0};
    bool going = game_start(&game, &reversi_rules, &survey->job->setup, error) &&
                 play_random_moves(&game, 4, &random, error);
    while (going && !game_is_over(&game) && game.rules->moves_left(game.position) > 6) {
        Pv line;
        if ((game.turn_count + number) % STRIDE == 0)
            going = survey_position(survey, searcher, &game, error);
        if (random_unit(&random) < survey->job->config->random_share)
            going = going && play_random_moves(&game, 1, &random, error);
        else
            going = going && search_to(survey, searcher, &game, 4, &line, error) &&
                    game_play_move(&game, game_next_mover(&game), line.moves[0], error);
    }
    game_free(&game);
    return going;
}

static void add_observation(const Survey *survey, int empties, int shallow, int deep,
                            LeastSquares *fit)
{
    int count = survey->counts[empties][shallow][deep];
    if (count < LEAST_COUNT)
        return;
    double terms[PROBCUT_TERMS],
        variance = (double)survey->squares[empties][shallow][deep] / 1000 / count;
    probcut_terms(empties, shallow, deep, terms);
    least_squares_add(fit, terms, log(variance + 0.01) / 2);
}

static void add_coefficients(const Survey *survey, Text *out)
{
    LeastSquares fit = {.count = PROBCUT_TERMS};
    for (int empties = 0; empties <= 60; empties++)
        for (int shallow = 0; shallow <= DEEPEST; shallow++)
            for (int deep = 1; deep <= MOST_SOLVED; deep++)
                add_observation(survey, empties, shallow, deep, &fit);
    double coefficients[PROBCUT_TERMS];
    least_squares_solve(&fit, 1e-6, coefficients);
    for (int i = 0; i < PROBCUT_TERMS; i++)
        text_printf(out, "%s%.3f%s", i ? " " : "{", coefficients[i],
                    i + 1 < PROBCUT_TERMS ? "," : "}\n");
}

bool fit_probcut(const SelfPlay *job, const Workforce *workforce, Text *out, Error *error)
{
    if (job->config->games < STRIDE * LEAST_COUNT)
        return FAIL(error, "the fit needs at least %d games", STRIDE * LEAST_COUNT);
    Survey *survey = calloc(1, sizeof *survey);
    if (!survey)
        return FAIL_MEMORY(error);
    survey->job = job;
    bool surveyed =
        run_in_parallel(workforce, "survey", job->config->games, survey_game, survey, error);
    if (surveyed)
        add_coefficients(survey, out);
    free(survey);
    return surveyed;
}
