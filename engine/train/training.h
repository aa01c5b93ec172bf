/* A training run. Its folder holds everything, so it can stop and go on at any time:
 *
 *   checkpoint             the History, and the evaluator's state
 *   best.weights           the last generation that won its match
 *   samples-GEN-BATCH      labelled positions; a batch is the unit of sharding
 *   curve.svg              the learning curve
 */
#pragma once

#include "engine/options.h"

#include "search/selfplay/self_play.h"
#include <stdio.h>

enum { MAX_GENERATIONS = 500 };

typedef struct {
    int32_t batches, kept;
    float match_score;
    float held_out_error[GAME_PHASES]; /* Root mean square, in discs or dots. */
} Generation;

/* The start of a checkpoint. The evaluator's state follows, and then the best weights. */
typedef struct {
    _Alignas(64) uint64_t seed;
    int32_t count;
    int32_t was_given_weights; /* By --from. */
    Generation generations[MAX_GENERATIONS];
} History;

typedef struct {
    const SearchModule *module;
    const Evaluator *evaluator;
    Setup setup;
    TrainingConfig plan;
    const char *folder;
    const char
        *other_folders; /* Runs whose samples are learned too, with commas between; or NULL. */
    Workforce workforce;
    double rate;

    Shard shard;

    FILE *lock;
    bool force;
    History *history; /* Owns the memory of the next two. */
    void *state, *best;
} Training;

/* Valid until `path` is used again. */
const char *training_path(const Training *training, const char *name, Text *path);
const char *batch_path(const Training *training, int generation, int batch, Text *path);
void training_kind(const Training *training, const char *suffix, char kind[STORED_KIND_SIZE]);

/* The module that the run in a folder trains; the default if there is no run. */
const SearchModule *module_of_run(const Rules *rules, const char *folder);
/* Loads the checkpoint. If there is none it starts from `first` weights, or from nothing if those
 * are NULL. */
bool training_open(Training *training, uint64_t seed, const Evaluation *first, Error *error);
bool training_save(const Training *training, Error *error);
void training_close(Training *training);

Evaluation training_evaluation(const Training *training, const void *weights);

int batch_count(const Training *training);
/* Plays those batches of the next generation that are the shard's and are not there yet. */
bool play_batches(Training *training, Error *error);
/* The challenger's share of the points against the best weights. */
bool play_gate(const Training *training, const void *challenger, double *score, Error *error);
bool write_curve(const Training *training, Error *error);
/* Learns from the last generations' samples, and measures the result on those held out. */
bool learn_generation(Training *training, void *weights, size_t *sample_count, Error *error);
