#include "engine/train/training.h"

#include "games/records/output.h"
#include "support/io/files.h"
#include "support/system.h"

const char *training_path(const Training *training, const char *name, Text *path)
{
    text_clear(path);
    text_printf(path, "%s/%s", training->folder, name);
    return text_string(path);
}

const char *batch_path(const Training *training, int generation, int batch, Text *path)
{
    training_path(training, "samples", path);
    text_printf(path, "-%d-%d", generation + 1, batch + 1);
    return text_string(path);
}

void training_kind(const Training *training, const char *suffix, char kind[STORED_KIND_SIZE])
{
    const Evaluator *evaluator = training->evaluator;
    bool is_shared = evaluator->samples_kind && strcmp(suffix, "samples") == 0;
    snprintf(kind, STORED_KIND_SIZE, "%s-%s", is_shared ? evaluator->samples_kind : evaluator->kind,
             suffix);
}

static size_t state_room(const Training *training)
{
    return (training->evaluator->state_size + 63) / 64 * 64;
}

static size_t checkpoint_size(const Training *training)
{
    return sizeof(History) + state_room(training) + training->evaluator->weights_size;
}

static bool load_checkpoint(Training *training, const char *path, Error *error)
{
    char kind[STORED_KIND_SIZE];
    training_kind(training, "state", kind);
    if (!stored_read_into(training->history, checkpoint_size(training), path, kind, error))
        return false;
    int count = training->history->count;
    return (count >= 0 && count <= MAX_GENERATIONS) ||
           FAIL(error, "%.300s: damaged: it is no checkpoint", path);
}

static void start_weights(Training *training, uint64_t seed, const Evaluation *first)
{
    const Evaluator *evaluator = training->evaluator;
    evaluator->start(training->state, seed);
    if (first && first->module == training->module) {
        memcpy(training->best, first->weights.payload, evaluator->weights_size);
        evaluator->import_weights(first->weights.payload, training->state);
        return;
    }
    if (first)
        evaluator->inherit(first->weights.payload, training->state);
    evaluator->export_weights(training->state, training->best);
}

bool training_open(Training *training, uint64_t seed, const Evaluation *first, Error *error)
{
    if (!(training->lock = lock_run_folder(training->folder, training->shard.count, error)))
        return false;
    training->history = system_allocate(checkpoint_size(training));
    if (!training->history)
        return FAIL_MEMORY(error);
    training->state = training->history + 1;
    training->best = (char *)training->state + state_room(training);
    Text path = {0};
    bool opened = true;
    if (system_path_kind(training_path(training, "checkpoint", &path)) != PATH_MISSING) {
        opened = load_checkpoint(training, text_string(&path), error);
    } else {
        /* Weights with no checkpoint beside them are somebody's only copy. */
        const char *best = training_path(training, "best.weights", &path);
        opened =
            check_output(
                &(Output){best, {"run that could go on", NULL, "-state"}, .force = training->force},
                error) &&
            check_output(&(Output){training_path(training, "curve.svg", &path),
                                   {"learning curve", NULL, "held-out error"},
                                   .force = training->force},
                         error);
        training->history->seed = seed;
        training->history->was_given_weights = first != NULL;
        start_weights(training, seed, first);
    }
    text_free(&path);
    return opened;
}

static bool write_weights(const Evaluator *evaluator, const void *weights, const char *path,
                          Error *error)
{
    if (!evaluator->packing)
        return stored_write(path, evaluator->kind, weights, evaluator->weights_size, error);
    Stored packed;
    if (!stored_allocate(&packed, evaluator->kind, evaluator->packing->size))
        return FAIL_MEMORY(error);
    evaluator->packing->pack(weights, packed.owned);
    bool written = stored_write(path, packed.kind, packed.payload, packed.size, error);
    stored_free(&packed);
    return written;
}

bool training_save(const Training *training, Error *error)
{
    char kind[STORED_KIND_SIZE];
    Text path = {0};
    training_kind(training, "state", kind);
    bool saved = stored_write(training_path(training, "checkpoint", &path), kind, training->history,
                              checkpoint_size(training), error) &&
                 write_weights(training->evaluator, training->best,
                               training_path(training, "best.weights", &path), error);
    text_free(&path);
    return saved;
}

void training_close(Training *training)
{
    file_close(training->lock);
    system_release(training->history, checkpoint_size(training));
}

Evaluation training_evaluation(const Training *training, const void *weights)
{
    return (Evaluation){training->module, {.payload = weights}};
}

const SearchModule *module_of_run(const Rules *rules, const char *folder)
{
    const SearchModule *found = module_for(rules);
    Training training = {.folder = folder};
    Text path = {0};
    char held[STORED_KIND_SIZE], kind[STORED_KIND_SIZE];
    bool exists = stored_kind(training_path(&training, "checkpoint", &path), held);
    for (const SearchModule *module = found; exists && module; module = module->next) {
        training.evaluator = module->evaluator;
        training_kind(&training, "state", kind);
        found = strcmp(kind, held) == 0 ? module : found;
    }
    text_free(&path);
    return found;
}
