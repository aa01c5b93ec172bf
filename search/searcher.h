/* All that one player's searches own: the table, the threads and the weights. Thinkers share
 * nothing, so a process may run many. */
#pragma once

#include "search/module.h"
#include "support/stored.h"

/* A game's evaluation with its weights. */
typedef struct {
    const Learner *learner;
    Stored weights;
} Evaluation;

/* `source` is the name of one of the game's evaluations, or a file. */
bool evaluation_load(Evaluation *evaluation, const Brain *brain, const char *source, Error *error);
void evaluation_free(Evaluation *evaluation);

/* A zeroed Thinker needs thinker_set_table before it can search. */
typedef struct {
    Table table;
    Crew *crew;
    const Brain *brain; /* Whose workers these are. */
    void *workers[MAX_THREADS];
    bool workers_used;
    uint64_t seed;
    Advisers advisers;
} Thinker;

bool thinker_set_table(Thinker *thinker, size_t mebibytes, Error *error);
/* Goes on with fewer threads if the system has no more. */
void thinker_set_threads(Thinker *thinker, int threads);
/* After this, searches go as if there had been none before. Needed when the evaluation changes. */
void thinker_forget(Thinker *thinker);
void thinker_free(Thinker *thinker);

typedef struct {
    const Game *game;
    Colour mover;
    const Evaluation *evaluation;
    Limits limits;
    Listener listener;
} Question;

/* Fails only for want of memory. */
bool thinker_search(Thinker *thinker, const Question *question, Analysis *analysis, Error *error);
