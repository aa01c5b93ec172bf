/* Training and testing the connection game's network. */
#pragma once

#include "eval/dots/connection/learning.h"
#include "games/dots/connection/solver.h"
#include "search/searcher.h"

/* A position that the solver cannot finish in so many nodes is left out. */
enum { SOLVER_BUDGET = 200000 };

/* Samples windows from fresh games of cordon against itself. Set the first two fields only. */
typedef struct {
    uint64_t seed;
    int per_game; /* How many windows each game gives, at the most. */
    uint64_t games;
    Searcher searcher;
    Window *windows;
    size_t count, capacity;
} WindowSampler;

/* An undecided window. Fails only for want of memory. */
bool sample_window(WindowSampler *sampler, Window *window, Error *error);
void sampler_free(WindowSampler *sampler);

typedef struct {
    const char *folder;
    int rounds, games;
    double epochs;
    uint64_t seed;
    ProgressListener progress;
    void (*log)(const char *line); /* Told of each finished round. */
} ConnectionTraining;

bool train_connection(const ConnectionTraining *config, Error *error);
bool test_connection(const ConnectionWeights *weights, int positions, uint64_t seed,
                     ProgressListener progress, Text *report, Error *error);
/* Adds a line of the network's inputs and outputs for the window. */
void trace_connection(const ConnectionWeights *weights, const Window *window, Role mover,
                      Text *out);
