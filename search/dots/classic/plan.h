/* What both Dots searches start from: the position as a model, and the moves worth a look. */
#pragma once

#include "eval/dots/classic/weights.h"
#include "search/search.h"

typedef struct {
    const Policy *policy;
    const ValueWeights *value;
    int count;
    Prior moves[MAX_POINTS]; /* The most promising first. */
    Model model;
} Plan;

/* A thread's scratch memory starts with a plan. Only thread 0's is used, and it is read-only during
 * the search. */
static inline Plan *plan_of(const Search *search)
{
    return search->scratch[0];
}

size_t classic_worker_size(void);
size_t classic_scratch_size(void);

/* Ranks the policy's moves, raising those that the tactics and the cycle analysis propose. */
void make_plan(Search *search);

/* The shared alpha-beta, to a given depth. */
void dots_alpha_beta(Search *search);
/* A best-first search with playouts. It serves when no depth is given. */
void dots_tree_search(Search *search);
