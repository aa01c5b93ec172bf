/* Games of the engine against itself, for training. */
#pragma once

#include "search/searcher.h"
#include "support/progress.h"

struct SelfPlay {
    const TrainingConfig *config;
    Setup setup;
    Evaluation evaluation;
    bool is_trained; /* False while the weights are still the evaluator's first, untrained ones. */
    int generation;  /* From 0. Weights that were given count as far advanced. */
    uint64_t seed;   /* Of this game. */
};

/* A SearchModule's self_play for an evaluator that learns a score from each position: searches to a
 * fixed depth, with labels by TD(lambda). */
bool play_td_game(const SelfPlay *job, Searcher *searcher, Text *samples, Error *error);

struct Workforce {
    int threads;
    ProgressListener progress;
};

/* Runs `work` for items 0 to count - 1. Each thread has a Searcher of its own. */
typedef bool ParallelWork(void *context, int item, Searcher *searcher, Error *error);
bool run_in_parallel(const Workforce *workforce, const char *stage, int count, ParallelWork *work,
                     void *context, Error *error);
