/* A checkpoint's payload is the History, a Contents, the learner's state and the best weights as
 * their own file has them. Version 1 had no Contents, and held the best weights unpacked. */
#include "engine/train/training.h"

enum { CHECKPOINT_VERSION = 2 };

typedef struct {
    _Alignas(64) uint64_t state_size;
    uint64_t best_version;
    char best_kind[STORED_KIND_SIZE];
} Contents;

static StoredKind checkpoint_kind(const Evaluator *evaluator)
{
    StoredKind kind = {.version = CHECKPOINT_VERSION};
    snprintf(kind.name, sizeof kind.name, "%.25s-state", evaluator->kind.name);
    return kind;
}

/* The module that wrote a checkpoint of this kind; NULL if none of the game's did. */
static const SearchModule *writer_of(const Rules *rules, const char *kind)
{
    const SearchModule *module = module_for(rules);
    while (module && strcmp(checkpoint_kind(module->evaluator).name, kind) != 0)
        module = module->next;
    return module;
}

const SearchModule *module_of_run(const Rules *rules, const char *folder)
{
    Text path = {0};
    char kind[STORED_KIND_SIZE];
    bool exists =
        stored_kind(training_path(&(Training){.folder = folder}, "checkpoint", &path), kind);
    text_free(&path);
    return learner_for(exists ? writer_of(rules, kind) : NULL, rules);
}

static size_t padded(size_t size)
{
    return (size + 63) / 64 * 64;
}

static bool damaged(Error *error)
{
    return FAIL(error, "damaged: it is no checkpoint");
}

/* A retired network's learner is of no use, so the default one starts from nothing. */
static bool read_version_1(Training *training, const SearchModule *writer, const char *bytes,
                           size_t size, Error *error)
{
    const Evaluator *evaluator = writer->evaluator;
    const Architecture *architecture = evaluator->scaling ? &evaluator->scaling->first : NULL;
    size_t unstored = architecture ? sizeof *architecture : 0;
    size_t best_size = size_of_weights(evaluator, architecture) - unstored;
    size_t state_size = size_of_state(evaluator, architecture) - unstored;
    if (size < best_size || (evaluator->learn && size != padded(state_size) + best_size))
        return damaged(error);
    if (!start_learner(training, architecture, error))
        return false;
    memcpy((char *)training->state.owned + unstored, bytes, state_size);
    training->best.module = writer;
    Stored *best = &training->best.weights;
    if (!stored_allocate(best, &evaluator->kind, unstored + best_size))
        return FAIL_MEMORY(error);
    if (architecture)
        memcpy(best->owned, architecture, unstored);
    memcpy((char *)best->owned + unstored, bytes + size - best_size, best_size);
    return true;
}

static bool read_contents(Training *training, const char *bytes, size_t size, Error *error)
{
    const Evaluator *evaluator = training->evaluator;
    const Contents *contents = (const Contents *)bytes;
    if (size < sizeof *contents + sizeof(Architecture))
        return damaged(error);
    const void *state = contents + 1;
    size_t best_start = sizeof *contents + padded(contents->state_size);
    if ((evaluator->scaling && !evaluator->scaling->allows(state, NULL)) ||
        contents->state_size != size_of_state(evaluator, state) || best_start > size)
        return damaged(error);
    StoredKind kind = {.version = contents->best_version};
    memcpy(kind.name, contents->best_kind, sizeof kind.name - 1);
    Stored best;
    if (!stored_copy(&training->state, &evaluator->kind, state, contents->state_size) ||
        !stored_copy(&best, &kind, bytes + best_start, size - best_start))
        return FAIL_MEMORY(error);
    return evaluation_adopt(&training->best, training->module->rules, &best, error);
}

static bool read_payload(Training *training, Stored *stored, Error *error)
{
    const Rules *rules = training->module->rules;
    const SearchModule *writer = writer_of(rules, stored->kind);
    if (!writer || learner_for(writer, rules) != training->module)
        writer = training->module;
    StoredKind kind = checkpoint_kind(writer->evaluator);
    if (!stored_accept(stored, &kind, error))
        return false;
    const History *history = stored->payload;
    if (stored->size < sizeof *history || history->count < 0 || history->count > MAX_GENERATIONS)
        return damaged(error);
    training->history = *history;
    const char *rest = (const char *)(history + 1);
    size_t size = stored->size - sizeof *history;
    return stored->version == 1 ? read_version_1(training, writer, rest, size, error)
                                : read_contents(training, rest, size, error);
}

bool read_checkpoint(Training *training, const char *path, Error *error)
{
    Stored stored;
    if (!stored_read(&stored, path, NULL, error))
        return false;
    bool read = read_payload(training, &stored, error);
    stored_free(&stored);
    return read || FAIL_WITHIN(error, "%.300s", path);
}

bool write_checkpoint(const Training *training, const Stored *best, const char *path, Error *error)
{
    StoredKind kind = checkpoint_kind(training->evaluator);
    size_t best_start = sizeof(History) + sizeof(Contents) + padded(training->state.size);
    Stored whole;
    if (!stored_allocate(&whole, &kind, best_start + best->size))
        return FAIL_MEMORY(error);
    History *history = memcpy(whole.owned, &training->history, sizeof *history);
    Contents *contents = (Contents *)(history + 1);
    contents->state_size = training->state.size;
    contents->best_version = best->version;
    memcpy(contents->best_kind, best->kind, sizeof best->kind);
    memcpy(contents + 1, training->state.payload, training->state.size);
    memcpy((char *)whole.owned + best_start, best->payload, best->size);
    bool written = stored_write(path, &kind, whole.payload, whole.size, error);
    stored_free(&whole);
    return written;
}
