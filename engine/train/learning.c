/* Hands the stored samples to the evaluator. The first batch of every generation is held out. */
#include <math.h>

#include "engine/train/training.h"
#include "support/random.h"
#include "support/system.h"

/* The size of the sample at `bytes`; 0 if no whole one is left. */
static size_t size_of_sample(const Evaluator *evaluator, const char *bytes, size_t left)
{
    uint32_t size = (uint32_t)evaluator->sample_size;
    if (!size && left >= sizeof size)
        memcpy(&size, bytes, sizeof size);
    return size <= left ? size : 0;
}

static bool add_batch(const Training *training, int generation, int batch, Text *samples,
                      size_t *count, Error *error)
{
    const Evaluator *evaluator = training->evaluator;
    Text path = {0};
    Stored stored = {0};
    bool added = stored_read(&stored, batch_path(training, generation, batch, &path),
                             &training->evaluator->samples_kind, error);
    const char *bytes = stored.payload;
    size_t whole = 0;
    for (size_t size;
         added && (size = size_of_sample(evaluator, bytes + whole, stored.size - whole));
         whole += size) {
        if (evaluator->is_sample && !evaluator->is_sample(bytes + whole))
            added = FAIL(error, "%.300s: damaged: these are no samples", text_string(&path));
        ++*count;
    }
    if (added)
        text_append(samples, bytes, whole);
    stored_free(&stored);
    text_free(&path);
    return added && (!samples->failed || FAIL_MEMORY(error));
}

/* True too if memory is short, so that reading it fails and no batch is passed over in silence. */
static bool has_batch(const Training *run, int generation, int batch)
{
    Text path = {0};
    bool exists = system_path_kind(batch_path(run, generation, batch, &path)) != PATH_MISSING;
    exists |= path.failed;
    text_free(&path);
    return exists;
}

/* Adds either their held-out batches or all the rest. */
static bool add_other_runs(const Training *training, bool held_out, Text *samples, size_t *count,
                           Error *error)
{
    Text folder = {0};
    bool going = true;
    for (const char *rest = training->other_folders; going && rest;
         rest = strchr(rest, ',') ? strchr(rest, ',') + 1 : NULL) {
        text_clear(&folder);
        text_append(&folder, rest, strcspn(rest, ","));
        Training run = {.evaluator = training->evaluator, .folder = text_string(&folder)};
        going = has_batch(&run, 0, 0) || FAIL(error, "%.300s: it holds no samples", run.folder);
        for (int generation = 0; going && has_batch(&run, generation, 0); generation++) {
            if (held_out)
                going = add_batch(&run, generation, 0, samples, count, error);
            for (int batch = 1; going && !held_out && has_batch(&run, generation, batch); batch++)
                going = add_batch(&run, generation, batch, samples, count, error);
        }
    }
    text_free(&folder);
    return going;
}

static bool learn_from_window(Training *training, size_t *count, Error *error)
{
    const History *history = &training->history;
    Text samples = {0};
    *count = 0;
    bool going = add_other_runs(training, false, &samples, count, error);
    for (int i = max_int(history->count - training->plan.window + 1, 0); i <= history->count; i++)
        for (int batch = 1; going && batch < history->generations[i].batches; batch++)
            going = add_batch(training, i, batch, &samples, count, error);

    TrainingPass pass = {samples.data,
                         *count,
                         training->plan.epochs,
                         training->rate,
                         scramble(history->seed + (uint64_t)history->count),
                         training->workforce.progress,
                         pool_new(training->workforce.threads)};
    if (going && *count)
        going = training->evaluator->learn(training->state.owned, &pass) || FAIL_MEMORY(error);
    progress_report(pass.progress, "learning", 1);
    pool_free(pass.pool);
    text_free(&samples);
    return going;
}

static bool measure_held_out(Training *training, const void *weights, Error *error)
{
    const Evaluator *evaluator = training->evaluator;
    Text samples = {0};
    Measurement measured = {0};
    size_t count = 0;
    bool read = add_batch(training, training->history.count, 0, &samples, &count, error) &&
                add_other_runs(training, true, &samples, &count, error);
    if (read && evaluator->measure)
        read = evaluator->measure(weights, samples.data, count, &measured) || FAIL_MEMORY(error);
    for (size_t i = 0; read && !evaluator->measure && i < count; i++) {
        int phase;
        double miss = evaluator->miss(weights, samples.data + i * evaluator->sample_size, &phase);
        measure_miss(&measured, phase, miss);
    }
    training->held_out_loss = measured.loss;
    Generation *generation = &training->history.generations[training->history.count];
    for (int phase = 0; phase < GAME_PHASES; phase++)
        generation->held_out_error[phase] =
            (float)sqrt(measured.squares[phase] / max_int(measured.counts[phase], 1));
    text_free(&samples);
    return read;
}

bool learn_generation(Training *training, Evaluation *learned, size_t *sample_count, Error *error)
{
    return learn_from_window(training, sample_count, error) &&
           export_learner(training, learned, error) &&
           measure_held_out(training, learned->weights.payload, error);
}
