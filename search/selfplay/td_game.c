/* Games against itself, and the labels that they give. */
#include <stdlib.h>

#include "engine/train/training.h"
#include "search/selfplay/openings.h"
#include "support/system.h"

enum { LEAST_BATCHES = 16, LARGEST_BATCH = 1000 };

typedef struct {
    Colour mover;
    double score;
    bool stands_alone; /* Its score is exact, or a random move came next. */
} Verdict;

static int batch_size(const Training *training)
{
    return clamp_int(training->plan.games / LEAST_BATCHES, 1, LARGEST_BATCH);
}

int batch_count(const Training *training)
{
    return (training->plan.games + batch_size(training) - 1) / batch_size(training);
}

static bool open_game(const Training *training, Game *game, Random *random, Error *error)
{
    const Rules *rules = training->module->rules;
    return game_start(game, rules, &training->setup, error) &&
           (!rules->open_randomly || rules->open_randomly(game, random_next(random), error)) &&
           play_random_moves(game, random_below(random, training->plan.random_opening + 1), random,
                             error);
}

/* Plays to the end, with a verdict at the index of each turn. */
static bool play_out(const Training *training, Game *game, Searcher *searcher, Random *random,
                     Verdict *verdicts, Error *error)
{
    Evaluation evaluation = training_evaluation(training, training->best);
    searcher_forget(searcher);
    while (!game_is_over(game) && game->turn_count < MAX_POINTS) {
        bool solves = game->rules->moves_left(game->position) <= training->plan.solved_moves;
        SearchRequest request = {game,
                                 game_next_mover(game),
                                 &evaluation,
                                 {.depth = solves ? MAX_DEPTH : training->plan.depth},
                                 {0}};
        Analysis analysis;
        if (!searcher_search(searcher, &request, &analysis, error))
            return false;
        const Pv *best = &analysis.lines[0];
        bool strays = best->moves[0] >= 0 && random_unit(random) < training->plan.random_share;
        verdicts[game->turn_count] = (Verdict){request.mover, best->score, strays || best->exact};
        if (strays ? !play_random_moves(game, 1, random, error)
                   : !game_play_move(game, request.mover, best->moves[0], error))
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

static bool add_samples(const Training *training, const Game *game, int first,
                        const Verdict *verdicts, Text *samples, Error *error)
{
    const Evaluator *evaluator = training->evaluator;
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

static bool play_game(const Training *training, int number, Searcher *searcher, Text *samples,
                      Error *error)
{
    const History *history = training->history;
    Random random = random_stream(history->seed, (uint64_t)history->count << 32 | (uint64_t)number);
    Verdict verdicts[MAX_POINTS];
    Game game = {0};
    searcher->seed = random_next(&random);
    bool played = open_game(training, &game, &random, error);
    int first = game.turn_count;
    played = played && play_out(training, &game, searcher, &random, verdicts, error);
    if (played)
        blend_verdicts(&game, first, training->lambda, verdicts);
    played = played && add_samples(training, &game, first, verdicts, samples, error);
    game_free(&game);
    return played;
}

static bool play_batch(void *context, int batch, Searcher *searcher, Error *error)
{
    const Training *training = context;
    Text path = {0}, samples = {0};
    char kind[STORED_KIND_SIZE];
    bool going = true;
    training_kind(training, "samples", kind);
    batch_path(training, training->history->count, batch, &path);
    if (shard_owns(training->shard, batch) &&
        system_path_kind(text_string(&path)) == PATH_MISSING) {
        int first = batch * batch_size(training);
        int end = min_int(first + batch_size(training), training->plan.games);
        for (int number = first; going && number < end; number++)
            going = play_game(training, number, searcher, &samples, error);
        going =
            going && stored_write(text_string(&path), kind, samples.data, samples.length, error);
    }
    text_free(&path);
    text_free(&samples);
    return going;
}

bool play_batches(Training *training, Error *error)
{
    return training_spread(training, "self-play", batch_count(training), play_batch, training,
                           error);
}
