#include "engine/train/training.h"

#include "engine/progress.h"
#include "support/system.h"

enum { TABLE_MEBIBYTES = 2 };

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
    snprintf(kind, STORED_KIND_SIZE, "%s-%s", training->evaluator->kind, suffix);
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

bool training_open(Training *training, uint64_t seed, Error *error)
{
    if (!system_make_folder(training->folder))
        return FAIL(error, "cannot make the folder %.300s", training->folder);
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
        training->history->seed = seed;
        training->evaluator->start(training->state, seed);
        training->evaluator->export_weights(training->state, training->best);
    }
    text_free(&path);
    return opened;
}

bool training_save(const Training *training, Error *error)
{
    char kind[STORED_KIND_SIZE];
    Text path = {0};
    training_kind(training, "state", kind);
    bool saved =
        stored_write(training_path(training, "checkpoint", &path), kind, training->history,
                     checkpoint_size(training), error) &&
        stored_write(training_path(training, "best.weights", &path), training->evaluator->kind,
                     training->best, training->evaluator->weights_size, error);
    text_free(&path);
    return saved;
}

void training_close(Training *training)
{
    system_release(training->history, checkpoint_size(training));
}

Evaluation training_evaluation(const Training *training, const void *weights)
{
    return (Evaluation){training->evaluator, {.payload = weights}};
}

typedef struct {
    TrainingWork *work;
    void *context;
    int count;
    atomic_int next;
    atomic_bool failed;
    Error *error;
    Progress progress;
} Spread;

static void work_on_items(void *context, int thread)
{
    Spread *spread = context;
    Searcher searcher = {0};
    Error error;
    bool going = searcher_set_table(&searcher, TABLE_MEBIBYTES, &error);
    for (int item; going && !spread->failed && (item = spread->next++) < spread->count;) {
        if (thread == 0)
            progress_show(&spread->progress, (double)item / spread->count, NULL);
        going = spread->work(spread->context, item, &searcher, &error);
    }
    if (!going && !atomic_exchange(&spread->failed, true))
        *spread->error = error;
    searcher_free(&searcher);
}

bool training_spread(const Training *training, const char *label, int count, TrainingWork *work,
                     void *context, Error *error)
{
    Spread spread = {work, context, count, .error = error, .progress = progress_start(label)};
    ThreadPool *pool = pool_new(training->threads);
    pool_run(pool, work_on_items, &spread);
    pool_free(pool);
    progress_erase();
    return !spread.failed;
}
