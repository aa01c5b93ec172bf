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

/* A thread's memory. Only thread 0's plan is used, and it is read-only during the search. */
enum { ALPHA_BETA_BYTES = 3 << 20, TREE_BYTES = 29 << 20 };

typedef struct {
    _Alignas(64) char alpha_beta[ALPHA_BETA_BYTES];
    _Alignas(64) char tree[TREE_BYTES];
    Plan plan;
} DotsMemory;

static inline Plan *plan_of(const Search *search)
{
    return &((DotsMemory *)search->workers[0])->plan;
}

/* Ranks the policy's moves, raising those that the tactics and the cycle analysis propose. */
void make_plan(Search *search);

/* The shared alpha-beta, to a given depth. */
void dots_alpha_beta(Search *search);
/* A best-first search with playouts. It serves when no depth is given. */
void dots_tree_search(Search *search);
