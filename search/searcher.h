/* All that one player's searches own: the transposition table, the tree, the threads and their
 * memory. Searchers share nothing, so a process may run many. */
#pragma once

#include "search/evaluation.h"

/* A zeroed Searcher needs searcher_set_table before it can search. */
struct Searcher {
    TranspositionTable table;
    Tree tree;
    ThreadPool *pool;
    const SearchModule *module; /* Whose workers these are. */
    void *workers[MAX_THREADS], *scratch[MAX_THREADS];
    size_t scratch_size;
    bool workers_used;
    uint64_t seed;
    SearchOptions options[MAX_LISTED_GAMES]; /* By rules_index. */
};

bool searcher_set_table(Searcher *searcher, size_t mebibytes, Error *error);
size_t searcher_table_mebibytes(const Searcher *searcher);
/* The shipped evaluation. Where memory is short the table shrinks, if that makes room for it. */
Evaluation searcher_fit_shipped(Searcher *searcher, const SearchModule *module);
/* Goes on with fewer threads if the system has no more. */
void searcher_set_threads(Searcher *searcher, int threads);
/* After this, searches go as if there had been none before. Needed when the weights change. */
void searcher_forget(Searcher *searcher);
void searcher_free(Searcher *searcher);

typedef struct {
    const Game *game;
    Colour mover;
    const Evaluation *evaluation;
    Limits limits;
    Listener listener;
} SearchRequest;

/* A finished game gets no lines. */
bool searcher_search(Searcher *searcher, const SearchRequest *request, Analysis *analysis,
                     Error *error);
