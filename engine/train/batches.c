/* A generation's self-play, in batches that are each a file. */
#include "engine/train/training.h"
#include "support/random.h"
#include "support/system.h"

enum { LEAST_BATCHES = 16, LARGEST_BATCH = 1000 };

static int batch_size(const Training *training)
{
    return clamp_int(training->plan.games / LEAST_BATCHES, 1, LARGEST_BATCH);
}

int batch_count(const Training *training)
{
    return (training->plan.games + batch_size(training) - 1) / batch_size(training);
}

static bool play_game(const Training *training, int number, Searcher *searcher, Text *samples,
                      Error *error)
{
    const History *history = &training->history;
    SelfPlay job = {
        &training->plan,
        training->setup,
        training->best,
        history->was_given_weights,
        history->was_given_weights ? MAX_GENERATIONS : history->count,
        random_stream(history->seed, (uint64_t)history->count << 32 | (uint64_t)number).state};
    for (int i = 0; i < history->count; i++)
        job.is_trained |= history->generations[i].kept != 0;
    return training->module->self_play(&job, searcher, samples, error);
}

static bool play_batch(void *context, int batch, Searcher *searcher, Error *error)
{
    const Training *training = context;
    Text path = {0}, samples = {0};
    bool going = true;
    batch_path(training, training->history.count, batch, &path);
    if (shard_owns(training->shard, batch) &&
        system_path_kind(text_string(&path)) == PATH_MISSING) {
        int first = batch * batch_size(training);
        int end = min_int(first + batch_size(training), training->plan.games);
        for (int number = first; going && number < end; number++)
            going = play_game(training, number, searcher, &samples, error);
        going = going && stored_write(text_string(&path), &training->evaluator->samples_kind,
                                      samples.data, samples.length, error);
    }
    text_free(&path);
    text_free(&samples);
    return going;
}

bool play_batches(Training *training, Error *error)
{
    return run_in_parallel(&training->workforce, "self-play", batch_count(training), play_batch,
                           training, error);
}
