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

const SearchModule *learner_for(const SearchModule *module, const Rules *rules)
{
    return module && module->evaluator->learn ? module : module_for(rules);
}

bool start_learner(Training *training, const Architecture *architecture, Error *error)
{
    const Evaluator *evaluator = training->evaluator;
    if (!stored_allocate(&training->state, &evaluator->kind,
                         size_of_state(evaluator, architecture)))
        return FAIL_MEMORY(error);
    if (evaluator->scaling)
        memcpy(training->state.owned, architecture, sizeof *architecture);
    evaluator->start(training->state.owned, training->history.seed);
    return true;
}

bool export_learner(const Training *training, Evaluation *evaluation, Error *error)
{
    const Evaluator *evaluator = training->evaluator;
    const void *state = training->state.payload;
    evaluation_free(evaluation);
    evaluation->module = training->module;
    if (!stored_allocate(&evaluation->weights, &evaluator->kind, size_of_weights(evaluator, state)))
        return FAIL_MEMORY(error);
    evaluator->export_weights(state, evaluation->weights.owned);
    return true;
}

static void complete_architecture(Architecture *architecture, const Architecture *usual)
{
    architecture->width = architecture->width ? architecture->width : usual->width;
    architecture->blocks = architecture->blocks ? architecture->blocks : usual->blocks;
    architecture->inputs = usual->inputs;
    architecture->has_experts = true;
}

static bool fits_within(const Architecture *small, const Architecture *large)
{
    return small->width <= large->width && small->blocks <= large->blocks;
}

/* Weights that the learner cannot take over, being retired or larger, only play its first games. */
static bool start_run(Training *training, const TrainingStart *start, Error *error)
{
    const Evaluator *evaluator = training->evaluator;
    const Evaluation *given = start->weights;
    bool imports = given && given->module == training->module;
    Architecture architecture = {0};
    if (evaluator->scaling) {
        architecture.width = start->architecture.width;
        architecture.blocks = start->architecture.blocks;
        complete_architecture(&architecture, imports ? given->weights.payload
                                                     : stored_embedded(evaluator->shipped).payload);
        if (!evaluator->scaling->allows(&architecture, error))
            return false;
        imports = imports && fits_within(given->weights.payload, &architecture);
    }
    training->history.seed = start->seed;
    training->history.was_given_weights = given != NULL;
    if (!start_learner(training, &architecture, error))
        return false;
    if (!given)
        return export_learner(training, &training->best, error);
    if (imports)
        evaluator->import_weights(given->weights.payload, training->state.owned);
    training->best.module = given->module;
    return stored_copy(&training->best.weights, &given->module->evaluator->kind,
                       given->weights.payload, given->weights.size) ||
           FAIL_MEMORY(error);
}

bool training_open(Training *training, const TrainingStart *start, Error *error)
{
    if (!(training->lock = lock_run_folder(training->folder, training->shard.count, error)))
        return false;
    Text path = {0};
    bool opened = true;
    if (system_path_kind(training_path(training, "checkpoint", &path)) != PATH_MISSING) {
        opened = read_checkpoint(training, text_string(&path), error);
    } else {
        /* Weights with no checkpoint beside them are somebody's only copy. */
        opened = check_report(training_path(training, "best.weights", &path), NULL, 0,
                              training->force, error) &&
                 check_report(training_path(training, "curve.svg", &path),
                              &(ReportKind){"<svg", "held-out error"}, 1, training->force, error) &&
                 start_run(training, start, error);
    }
    text_free(&path);
    return opened;
}

bool training_save(const Training *training, Error *error)
{
    Stored best;
    if (!evaluation_pack(&training->best, &best))
        return FAIL_MEMORY(error);
    Text path = {0};
    bool saved =
        write_checkpoint(training, &best, training_path(training, "checkpoint", &path), error) &&
        stored_write(training_path(training, "best.weights", &path),
                     &training->best.module->evaluator->kind, best.payload, best.size, error);
    text_free(&path);
    stored_free(&best);
    return saved;
}

void training_close(Training *training)
{
    file_close(training->lock);
    stored_free(&training->state);
    evaluation_free(&training->best);
}
