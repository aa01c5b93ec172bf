/* All that one player's searches own: the transposition table, the tree, the threads and their
 * memory. Searchers share nothing, so a process may run many. */
#pragma once

#include "search/module.h"

/* An evaluator's weights, and the module that plays with them. */
typedef struct {
    const SearchModule *module;
    Stored weights;
} Evaluation;

/* It has no payload if memory ran out, and a search with it then says so. */
Evaluation shipped_evaluation(const SearchModule *module);
/* The game's module whose evaluator has this name; NULL if there is none. */
const SearchModule *module_named(const Rules *rules, const char *name);
/* `source` is the name of one of the game's evaluators, or a file. */
bool evaluation_load(Evaluation *evaluation, const Rules *rules, const char *source, Error *error);
void evaluation_free(Evaluation *evaluation);

/* A zeroed Searcher needs searcher_set_table before it can search. */
struct Searcher {
    TranspositionTable table;
    Tree tree;
    ThreadPool *pool;
    const SearchModule *module; /* Whose workers these are. */
    void *workers[MAX_THREADS], *scratch[MAX_THREADS];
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

/* A finished game gets no lines. Fails only for want of memory. */
bool searcher_search(Searcher *searcher, const SearchRequest *request, Analysis *analysis,
                     Error *error);
