/* Hooks for a game with no ProbCut, whose scores may be any number, and whose nodes cost enough for
 * threads to share them from depth 2. */
#pragma once

#include "search/alphabeta/hooks.h"

static bool hook_probe(Worker *worker, int depth, int beta, Probe *probe)
{
    (void)worker, (void)depth, (void)beta, (void)probe;
    return false;
}

static int hook_round_up(const Worker *worker, int depth, int bound)
{
    (void)worker, (void)depth;
    return bound;
}

static bool hook_worth_sharing(const Worker *worker, int depth)
{
    (void)worker;
    return depth >= 2;
}
