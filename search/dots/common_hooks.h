/* What the alpha-beta hooks of both Dots evaluations have in common. */
#pragma once

#include <math.h>

#include "search/alphabeta/plain_hooks.h"

enum { LARGEST_SCORE = 30000 };

static int in_units(float dots)
{
    return (int)lrintf(fmaxf(fminf(SCORE_UNIT * dots, LARGEST_SCORE), -LARGEST_SCORE));
}

/* The policy has ordered them already. */
static bool hook_order_or_settle(Worker *worker, Candidate *candidates, int count, int depth,
                                 int alpha, int beta, int *score)
{
    (void)worker, (void)candidates, (void)count, (void)depth, (void)alpha, (void)beta, (void)score;
    return false;
}

static bool hook_next_pass(const Worker *worker, Pass *pass)
{
    const Limits *limits = &worker->search->limits;
    *pass = (Pass){.depth = pass->depth + 1,
                   .selectivity = limits->pruning == PRUNE_NOTHING ? FULL_WIDTH : 0};
    return pass->depth <= limits->depth;
}
