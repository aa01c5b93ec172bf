/* What both Dots searches start from: the position as a model, and the moves worth a look. */
#pragma once

#include "eval/dots/classic/weights.h"
#include "search/dots/root.h"

typedef struct {
    const Policy *policy;
    const ValueWeights *value;
    bool heeds_grounding;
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
size_t classic_scratch_size(const void *weights);

/* Makes the plan, and runs one of the two searches below. */
DotsSearch classic_search;

/* The shared alpha-beta, to a given depth. */
void dots_alpha_beta(Search *search);
/* A best-first search with playouts. It serves when no depth is given. */
void dots_tree_search(Search *search);

/* The mover's margin if either side has won by grounding, and otherwise 0. */
static inline float grounding_result(const Plan *plan, const Model *model)
{
    double komi = model->now.mover == BLACK ? model->komi : -model->komi;
    return plan->heeds_grounding
               ? (float)decided_by_grounding(&model->field, model->now.mover, komi)
               : 0;
}
