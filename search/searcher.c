#include "search/searcher.h"

#include "support/system.h"

static void allocate_worker(Searcher *searcher, int thread)
{
    const SearchModule *module = searcher->module;
    /* It has room for the largest board. Large pages would make all of that count, for a gain in
     * speed that is worth it only once. */
    searcher->scratch[thread] = thread ? system_allocate_sparse(searcher->scratch_size)
                                       : system_allocate(searcher->scratch_size);
    if (searcher->scratch[thread])
        searcher->workers[thread] = system_allocate(module->worker_size());
    if (!searcher->workers[thread])
        system_release(searcher->scratch[thread], searcher->scratch_size);
}

static void release_workers(Searcher *searcher)
{
    for (int thread = 0; thread < MAX_THREADS && searcher->workers[thread]; thread++) {
        system_release(searcher->workers[thread], searcher->module->worker_size());
        system_release(searcher->scratch[thread], searcher->scratch_size);
        searcher->workers[thread] = searcher->scratch[thread] = NULL;
    }
}

static void replace_table(Searcher *searcher, size_t mebibytes)
{
    tt_free(&searcher->table); /* There may be no room for both. */
    searcher_set_table(searcher, mebibytes, NULL);
}

/* What one thread needs. Where memory is short, the table and the tree give way. */
static bool prepare_first_worker(Searcher *searcher, Error *error)
{
    for (size_t less = searcher_table_mebibytes(searcher) / 2;; less /= 2) {
        if (!searcher->workers[0])
            allocate_worker(searcher, 0);
        if (searcher->workers[0] && searcher->table.slots &&
            (!searcher->module->uses_tree ||
             tree_allocate(&searcher->tree, tt_bytes(&searcher->table), NULL)))
            return true;
        if (!less)
            return FAIL_MEMORY(error);
        replace_table(searcher, less);
    }
}

static bool prepare_workers(Searcher *searcher, const Evaluation *evaluation, Error *error)
{
    const SearchModule *module = evaluation->module;
    size_t scratch_size =
        module->scratch_size ? module->scratch_size(evaluation->weights.payload) : 1;
    if (searcher->module != module || searcher->scratch_size < scratch_size) {
        searcher_forget(searcher);
        release_workers(searcher);
        searcher->module = module;
        searcher->scratch_size = scratch_size;
    }
    if (!prepare_first_worker(searcher, error))
        return false;
    for (int thread = 1; thread < pool_size(searcher->pool); thread++) {
        if (!searcher->workers[thread])
            allocate_worker(searcher, thread);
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
    if (!tt_resize(&searcher->table, mebibytes, error))
        return false;
    tree_free(&searcher->tree);
    return true;
}

size_t searcher_table_mebibytes(const Searcher *searcher)
{
    return (size_t)max_int((int)(tt_bytes(&searcher->table) >> 20), 1);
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

/* A selective search may score a move and its mirror image differently. Both get the first's. */
static void level_images(const SearchRequest *request, Analysis *analysis)
{
    const Game *game = request->game;
    uint64_t keys[MAX_LINES];
    /* Restrictions deeper down may well tell the two apart. */
    bool is_even = !request->limits.restrictions || request->limits.restrictions->depth <= 1;
    for (int i = 0; is_even && analysis->count > 1 && i < analysis->count; i++) {
        Pv line = analysis->lines[i];
        uint64_t key = line.moves[0] < 0
                           ? (uint64_t)line.moves[0]
                           : game->rules->key_after(game->position, request->mover, line.moves[0]) +
                                 (uint64_t)line.choice;
        int place = i;
        while (place && keys[place - 1] != key)
            place--;
        if (place) {
            const Pv *image = &analysis->lines[place - 1];
            line.score = image->score;
            line.chance = image->chance;
            line.exact = image->exact;
        }
        place = place ? place : i;
        memmove(analysis->lines + place + 1, analysis->lines + place,
                (size_t)(i - place) * sizeof line);
        memmove(keys + place + 1, keys + place, (size_t)(i - place) * sizeof key);
        analysis->lines[place] = line;
        keys[place] = key;
    }
}

static bool relay_interrupt(void *request)
{
    const Listener *listener = &((const SearchRequest *)request)->listener;
    return listener->interrupted(listener->context);
}

static void relay_report(void *request, const Analysis *analysis)
{
    const Listener *listener = &((const SearchRequest *)request)->listener;
    Analysis levelled = *analysis;
    level_images(request, &levelled);
    listener->report(listener->context, &levelled);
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
    if (!prepare_workers(searcher, request->evaluation, error))
        return false;
    tt_start_search(&searcher->table);
    Search search = {
        .position = request->game->position,
        .mover = request->mover,
        .limits = request->limits,
        .listener = {request->listener.interrupted ? relay_interrupt : NULL,
                     request->listener.report ? relay_report : NULL, (void *)request},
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
    if (search.limits.pruning == PRUNE_AS_USUAL)
        search.limits.pruning = search.limits.depth ? PRUNE_CAREFULLY : PRUNE_BOLDLY;
    analysis->count = 0;
    analysis->has_chances = analysis->has_losses = false;
    analysis->mover = request->mover;
    searcher->module->search(&search);
    level_images(request, analysis);
    return !search.failure || FAIL(error, "%s", search.failure);
}
