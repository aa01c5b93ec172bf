/* All that one player's searches own: the table, the threads and the weights. Searchers share
 * nothing, so a process may run many. */
#pragma once

#include "search/module.h"
#include "support/stored.h"

/* A game's evaluation with its weights. */
typedef struct {
    const Evaluator *evaluator;
    Stored weights;
} Evaluation;

/* `source` is the name of one of the game's evaluations, or a file. */
bool evaluation_load(Evaluation *evaluation, const SearchModule *module, const char *source,
                     Error *error);
void evaluation_free(Evaluation *evaluation);

/* A zeroed Searcher needs searcher_set_table before it can search. */
typedef struct {
    TranspositionTable table;
    ThreadPool *pool;
    const SearchModule *module; /* Whose workers these are. */
    void *workers[MAX_THREADS];
    bool workers_used;
    uint64_t seed;
    SearchOptions options;
} Searcher;

bool searcher_set_table(Searcher *searcher, size_t mebibytes, Error *error);
/* Goes on with fewer threads if the system has no more. */
void searcher_set_threads(Searcher *searcher, int threads);
/* After this, searches go as if there had been none before. Needed when the evaluation changes. */
void searcher_forget(Searcher *searcher);
void searcher_free(Searcher *searcher);

typedef struct {
    const Game *game;
    Colour mover;
    const Evaluation *evaluation;
    Limits limits;
    Listener listener;
} SearchRequest;

/* Fails only for want of memory. */
bool searcher_search(Searcher *searcher, const SearchRequest *request, Analysis *analysis,
                     Error *error);
