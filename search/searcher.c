#include "search/searcher.h"

#include "support/parse.h"
#include "support/system.h"

static bool adopt_weights(Evaluation *evaluation, const Brain *brain, const Stored *weights,
                          Error *error)
{
    for (const Learner *const *each = brain->evaluations; *each; each++) {
        const Learner *learner = *each;
        if (strcmp(weights->kind, learner->kind) != 0)
            continue;
        if (weights->size != learner->weights_size ||
            (learner->is_sound && !learner->is_sound(weights->payload)))
            return FAIL(error, "damaged: these are not %s weights", learner->kind);
        evaluation_free(evaluation);
        *evaluation = (Evaluation){learner, *weights};
        return true;
    }
    return FAIL(error, "holds %s, not weights for %s", weights->kind, brain->rules->name);
}

bool evaluation_load(Evaluation *evaluation, const Brain *brain, const char *source, Error *error)
{
    for (const Learner *const *each = brain->evaluations; *each; each++) {
        if (same_word(source, (*each)->name)) {
            evaluation_free(evaluation);
            *evaluation = (Evaluation){*each, stored_embedded((*each)->shipped)};
            return true;
        }
    }
    Stored weights;
    if (!stored_read(&weights, source, NULL, error))
        return false;
    if (adopt_weights(evaluation, brain, &weights, error))
        return true;
    stored_free(&weights);
    return FAIL_WITHIN(error, "%s", source);
}

void evaluation_free(Evaluation *evaluation)
{
    stored_free(&evaluation->weights);
}

static void release_workers(Thinker *thinker)
{
    for (int thread = 0; thread < MAX_THREADS && thinker->workers[thread]; thread++) {
        system_release(thinker->workers[thread], thinker->brain->worker_size);
        thinker->workers[thread] = NULL;
    }
}

static bool prepare_workers(Thinker *thinker, const Brain *brain, Error *error)
{
    if (thinker->brain != brain) {
        release_workers(thinker);
        thinker_forget(thinker);
        thinker->brain = brain;
    }
    for (int thread = 0; thread < crew_size(thinker->crew); thread++) {
        if (!thinker->workers[thread])
            thinker->workers[thread] = system_allocate(brain->worker_size);
        if (!thinker->workers[thread] && thread == 0)
            return FAIL_MEMORY(error);
        if (!thinker->workers[thread]) {
            crew_free(thinker->crew);
            thinker->crew = crew_new(thread);
        }
    }
    thinker->workers_used = true;
    return true;
}

bool thinker_set_table(Thinker *thinker, size_t mebibytes, Error *error)
{
    return table_resize(&thinker->table, mebibytes, error);
}

void thinker_set_threads(Thinker *thinker, int threads)
{
    crew_free(thinker->crew);
    release_workers(thinker);
    thinker->crew = crew_new(threads);
}

void thinker_forget(Thinker *thinker)
{
    table_clear(&thinker->table);
    for (int thread = 0; thinker->workers_used && thread < MAX_THREADS && thinker->workers[thread];
         thread++)
        memset(thinker->workers[thread], 0, thinker->brain->worker_memory);
    thinker->workers_used = false;
}

void thinker_free(Thinker *thinker)
{
    thinker_set_threads(thinker, 1);
    table_free(&thinker->table);
    stored_free(&thinker->advisers.network);
    *thinker = (Thinker){0};
}

bool thinker_search(Thinker *thinker, const Question *question, Analysis *analysis, Error *error)
{
    double started = system_seconds();
    if (!prepare_workers(thinker, brain_for(question->game->rules), error))
        return false;
    table_start_search(&thinker->table);
    Search search = {
        .position = question->game->position,
        .mover = question->mover,
        .limits = question->limits,
        .listener = question->listener,
        .evaluation = question->evaluation->learner,
        .weights = question->evaluation->weights.payload,
        .advisers = &thinker->advisers,
        .seed = thinker->seed,
        .cpu = cpu_path(),
        .table = &thinker->table,
        .crew = thinker->crew,
        .workers = thinker->workers,
        .started = started,
        .result = analysis,
    };
    analysis->count = 0;
    analysis->mover = question->mover;
    thinker->brain->search(&search);
    return true;
}
