#include "search/searcher.h"

#include "support/parse.h"
#include "support/system.h"

Evaluation shipped_evaluation(const SearchModule *module)
{
    const Evaluator *evaluator = module->evaluator;
    Stored weights = stored_embedded(evaluator->shipped);
    if (evaluator->packing) {
        weights.payload = evaluator->packing->shipped();
        weights.size = evaluator->weights_size;
    }
    return (Evaluation){module, weights};
}

const SearchModule *module_named(const Rules *rules, const char *name)
{
    const SearchModule *module = module_for(rules);
    while (module && !(module->evaluator->name && same_word(name, module->evaluator->name)))
        module = module->next;
    return module;
}

static bool unpack(const Evaluator *evaluator, Stored *weights)
{
    Stored unpacked;
    if (!stored_allocate(&unpacked, evaluator->kind, evaluator->weights_size))
        return false;
    evaluator->packing->unpack(weights->payload, unpacked.owned);
    stored_free(weights);
    *weights = unpacked;
    return true;
}

static bool adopt_weights(Evaluation *evaluation, const Rules *rules, Stored *weights, Error *error)
{
    for (const SearchModule *module = module_for(rules); module; module = module->next) {
        const Evaluator *evaluator = module->evaluator;
        if (strcmp(weights->kind, evaluator->kind) != 0)
            continue;
        if (weights->size != stored_weights_size(evaluator) ||
            (evaluator->is_sound && !evaluator->is_sound(weights->payload)))
            return FAIL(error, "damaged: these are not %s weights", evaluator->kind);
        if (evaluator->packing && !unpack(evaluator, weights))
            return FAIL_MEMORY(error);
        evaluation_free(evaluation);
        *evaluation = (Evaluation){module, *weights};
        return true;
    }
    return FAIL(error, "holds %s, not weights for %s", weights->kind, rules->name);
}

bool evaluation_load(Evaluation *evaluation, const Rules *rules, const char *source, Error *error)
{
    const SearchModule *named = module_named(rules, source);
    if (named && named->evaluator->shipped) {
        Evaluation shipped = shipped_evaluation(named);
        if (!shipped.weights.payload)
            return FAIL_MEMORY(error);
        evaluation_free(evaluation);
        *evaluation = shipped;
        return true;
    }
    Stored weights;
    if (!stored_read(&weights, source, NULL, error))
        return false;
    if (adopt_weights(evaluation, rules, &weights, error))
        return true;
    stored_free(&weights);
    return FAIL_WITHIN(error, "%s", source);
}

void evaluation_free(Evaluation *evaluation)
{
    stored_free(&evaluation->weights);
}

static size_t scratch_size(const SearchModule *module)
{
    return module->scratch_size ? module->scratch_size() : 1;
}

static void allocate_worker(Searcher *searcher, int thread)
{
    const SearchModule *module = searcher->module;
    searcher->scratch[thread] = system_allocate(scratch_size(module));
    if (searcher->scratch[thread])
        searcher->workers[thread] = system_allocate(module->worker_size());
    if (!searcher->workers[thread])
        system_release(searcher->scratch[thread], scratch_size(module));
}

static void release_workers(Searcher *searcher)
{
    for (int thread = 0; thread < MAX_THREADS && searcher->workers[thread]; thread++) {
        system_release(searcher->workers[thread], searcher->module->worker_size());
        system_release(searcher->scratch[thread], scratch_size(searcher->module));
        searcher->workers[thread] = searcher->scratch[thread] = NULL;
    }
}

static bool prepare_workers(Searcher *searcher, const SearchModule *module, Error *error)
{
    if (searcher->module != module) {
        searcher_forget(searcher);
        release_workers(searcher);
        searcher->module = module;
    }
    for (int thread = 0; thread < pool_size(searcher->pool); thread++) {
        if (!searcher->workers[thread])
            allocate_worker(searcher, thread);
        if (!searcher->workers[thread] && thread == 0)
            return FAIL_MEMORY(error);
        if (!searcher->workers[thread]) {
            pool_free(searcher->pool);
            searcher->pool = pool_new(thread);
        }
    }
    searcher->workers_used = true;
    return !module->uses_tree || tree_allocate(&searcher->tree, tt_bytes(&searcher->table), error);
}

bool searcher_set_table(Searcher *searcher, size_t mebibytes, Error *error)
{
    if (!tt_resize(&searcher->table, mebibytes, error))
        return false;
    tree_free(&searcher->tree);
    return true;
}

size_t searcher_table_mebibytes(const Searcher *searcher)
{
    return (size_t)max_int((int)(tt_bytes(&searcher->table) >> 20), 1);
}

static void replace_table(Searcher *searcher, size_t mebibytes)
{
    tt_free(&searcher->table); /* There may be no room for both. */
    searcher_set_table(searcher, mebibytes, NULL);
}

Evaluation searcher_fit_shipped(Searcher *searcher, const SearchModule *module)
{
    size_t whole = searcher_table_mebibytes(searcher);
    Evaluation shipped = shipped_evaluation(module);
    for (size_t less = whole / 2; !shipped.weights.payload && less; less /= 2) {
        replace_table(searcher, less);
        shipped = shipped_evaluation(module);
    }
    if (!shipped.weights.payload)
        replace_table(searcher, whole);
    return shipped;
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
    searcher->tree.count = 0;
    bool remember = searcher->workers_used && searcher->module->workers_remember;
    for (int thread = 0; remember && thread < MAX_THREADS && searcher->workers[thread]; thread++)
        memset(searcher->workers[thread], 0, searcher->module->worker_size());
    searcher->workers_used = false;
}

void searcher_free(Searcher *searcher)
{
    searcher_set_threads(searcher, 1);
    tt_free(&searcher->table);
    tree_free(&searcher->tree);
    for (int game = 0; game < MAX_LISTED_GAMES; game++) {
        stored_free(&searcher->options[game].helper);
        text_free(&searcher->options[game].helper_path);
    }
    *searcher = (Searcher){0};
}

bool searcher_search(Searcher *searcher, const SearchRequest *request, Analysis *analysis,
                     Error *error)
{
    double started = system_seconds();
    if (game_is_over(request->game)) {
        *analysis = (Analysis){.mover = request->mover};
        return true;
    }
    if (!request->evaluation->weights.payload || !searcher->table.slots)
        return FAIL_MEMORY(error);
    if (!prepare_workers(searcher, request->evaluation->module, error))
        return false;
    tt_start_search(&searcher->table);
    Search search = {
        .position = request->game->position,
        .mover = request->mover,
        .limits = request->limits,
        .listener = request->listener,
        .evaluator = searcher->module->evaluator,
        .chance_of = searcher->module->chance_of,
        .weights = request->evaluation->weights.payload,
        .options = &searcher->options[rules_index(request->game->rules)],
        .seed = searcher->seed,
        .cpu = cpu_path(),
        .table = &searcher->table,
        .tree = &searcher->tree,
        .pool = searcher->pool,
        .workers = searcher->workers,
        .scratch = searcher->scratch,
        .started = started,
        .result = analysis,
    };
    analysis->count = 0;
    analysis->has_chances = analysis->has_losses = false;
    analysis->mover = request->mover;
    searcher->module->search(&search);
    return true;
}
