/* A training run. Its folder holds everything, so it can stop and go on at any time:
 *
 *   checkpoint             the History, and the evaluator's state
 *   best.weights           the last generation that won its match
 *   samples-GEN-BATCH      labelled positions; a batch is the unit of sharding
 *   curve.svg              the learning curve
 */
#pragma once

#include "engine/options.h"

enum { MAX_GENERATIONS = 500 };

typedef struct {
    int32_t batches, kept;
    float match_score;
    float held_out_error[GAME_PHASES]; /* Root mean square, in discs or dots. */
} Generation;

/* The start of a checkpoint. The evaluator's state follows, and then the best weights. */
typedef struct {
    _Alignas(64) uint64_t seed;
    int32_t count, unused;
    Generation generations[MAX_GENERATIONS];
} History;

typedef struct {
    const SearchModule *module;
    const Evaluator *evaluator;
    Setup setup;
    TrainingConfig plan;
    const char *folder;
    int threads, window;
    double rate;
    double lambda; /* A label is this much of the next one, and the rest its own search's score. */
    Shard shard;

    History *history; /* Owns the memory of the next two. */
    void *state, *best;
} Training;

/* Valid until `path` is used again. */
const char *training_path(const Training *training, const char *name, Text *path);
const char *batch_path(const Training *training, int generation, int batch, Text *path);
void training_kind(const Training *training, const char *suffix, char kind[STORED_KIND_SIZE]);

/* Loads the checkpoint, or starts from nothing if there is none. */
bool training_open(Training *training, uint64_t seed, Error *error);
bool training_save(const Training *training, Error *error);
void training_close(Training *training);

Evaluation training_evaluation(const Training *training, const void *weights);

/* Runs `work` for items 0 to count - 1 on the training's threads, each with a Searcher of its own.
 */
typedef bool TrainingWork(void *context, int item, Searcher *searcher, Error *error);
bool training_spread(const Training *training, const char *label, int count, TrainingWork *work,
                     void *context, Error *error);

int batch_count(const Training *training);
/* Plays those batches of the next generation that are the shard's and are not there yet. */
bool play_batches(Training *training, Error *error);
/* The challenger's share of the points against the best weights. */
bool play_gate(const Training *training, const void *challenger, double *score, Error *error);
bool write_curve(const Training *training, Error *error);
bool fit_probcut(Training *training, const Evaluation *evaluation, Error *error);
