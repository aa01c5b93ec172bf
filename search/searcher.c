#include "search/searcher.h"

#include "support/parse.h"
#include "support/system.h"

static bool adopt_weights(Evaluation *evaluation, const SearchModule *module, const Stored *weights,
                          Error *error)
{
    for (const Evaluator *const *each = module->evaluations; *each; each++) {
        const Evaluator *evaluator = *each;
        if (strcmp(weights->kind, evaluator->kind) != 0)
            continue;
        if (weights->size != evaluator->weights_size ||
            (evaluator->is_sound && !evaluator->is_sound(weights->payload)))
            return FAIL(error, "damaged: these are not %s weights", evaluator->kind);
        evaluation_free(evaluation);
        *evaluation = (Evaluation){evaluator, *weights};
        return true;
    }
    return FAIL(error, "holds %s, not weights for %s", weights->kind, module->rules->name);
}

bool evaluation_load(Evaluation *evaluation, const SearchModule *module, const char *source,
                     Error *error)
{
    for (const Evaluator *const *each = module->evaluations; *each; each++) {
        if (same_word(source, (*each)->name)) {
            evaluation_free(evaluation);
            *evaluation = (Evaluation){*each, stored_embedded((*each)->shipped)};
            return true;
        }
    }
    Stored weights;
    if (!stored_read(&weights, source, NULL, error))
        return false;
    if (adopt_weights(evaluation, module, &weights, error))
        return true;
    stored_free(&weights);
    return FAIL_WITHIN(error, "%s", source);
}

void evaluation_free(Evaluation *evaluation)
{
    stored_free(&evaluation->weights);
}

static void release_workers(Searcher *searcher)
{
    for (int thread = 0; thread < MAX_THREADS && searcher->workers[thread]; thread++) {
        system_release(searcher->workers[thread], searcher->module->worker_size);
        searcher->workers[thread] = NULL;
    }
}

static bool prepare_workers(Searcher *searcher, const SearchModule *module, Error *error)
{
    if (searcher->module != module) {
        release_workers(searcher);
        searcher_forget(searcher);
        searcher->module = module;
    }
    for (int thread = 0; thread < pool_size(searcher->pool); thread++) {
        if (!searcher->workers[thread])
            searcher->workers[thread] = system_allocate(module->worker_size);
        if (!searcher->workers[thread] && thread == 0)
            return FAIL_MEMORY(error);
        if (!searcher->workers[thread]) {
            pool_free(searcher->pool);
            searcher->pool = pool_new(thread);
        }
    }
    searcher->workers_used = true;
    return true;
}

bool searcher_set_table(Searcher *searcher, size_t mebibytes, Error *error)
{
    return tt_resize(&searcher->table, mebibytes, error);
}

void searcher_set_threads(Searcher *searcher, int threads)
{
    pool_free(searcher->pool);
    release_workers(searcher);
    searcher->pool = pool_new(threads);
}

void searcher_forget(Searcher *searcher)
{
    tt_clear(&searcher->table);
    for (int thread = 0;
         searcher->workers_used && thread < MAX_THREADS && searcher->workers[thread]; thread++)
        memset(searcher->workers[thread], 0, searcher->module->worker_memory);
    searcher->workers_used = false;
}

void searcher_free(Searcher *searcher)
{
    searcher_set_threads(searcher, 1);
    tt_free(&searcher->table);
    stored_free(&searcher->options.network);
    *searcher = (Searcher){0};
}

bool searcher_search(Searcher *searcher, const SearchRequest *request, Analysis *analysis,
                     Error *error)
{
    double started = system_seconds();
    if (!prepare_workers(searcher, module_for(request->game->rules), error))
        return false;
    tt_start_search(&searcher->table);
    Search search = {
        .position = request->game->position,
        .mover = request->mover,
        .limits = request->limits,
        .listener = request->listener,
        .evaluation = request->evaluation->evaluator,
        .weights = request->evaluation->weights.payload,
        .options = &searcher->options,
        .seed = searcher->seed,
        .cpu = cpu_path(),
        .table = &searcher->table,
        .pool = searcher->pool,
        .workers = searcher->workers,
        .started = started,
        .result = analysis,
    };
    analysis->count = 0;
    analysis->mover = request->mover;
    searcher->module->search(&search);
    return true;
}
