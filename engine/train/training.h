/* A training run. Its folder holds everything, so it can stop and go on at any time:
 *
 *   checkpoint             the History, the evaluator's state and the best weights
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
    History history;
    double held_out_loss; /* Of the last fit; 0 if the evaluator has none. */
    Stored state;         /* The learner's. */
    Evaluation best; /* They play the games. They may be of another size, or of a retired kind. */
} Training;

/* Valid until `path` is used again. */
const char *training_path(const Training *training, const char *name, Text *path);
const char *batch_path(const Training *training, int generation, int batch, Text *path);

/* The module that learns from this one's weights: itself, or the default if it is retired or NULL.
 */
const SearchModule *learner_for(const SearchModule *module, const Rules *rules);
/* The module that the run in a folder trains; the default if there is no run. */
const SearchModule *module_of_run(const Rules *rules, const char *folder);
/* What a new run starts from. */
typedef struct {
    uint64_t seed;
    const Evaluation *weights; /* NULL to start from nothing. */
    Architecture
        architecture; /* What is 0 here is as in those weights, or else in the shipped ones. */
} TrainingStart;

/* Loads the checkpoint, or starts a run if there is none. */
bool training_open(Training *training, const TrainingStart *start, Error *error);
bool training_save(const Training *training, Error *error);
void training_close(Training *training);

/* Gives the learner a state that knows nothing. */
bool start_learner(Training *training, const Architecture *architecture, Error *error);
/* What the learner knows now. */
bool export_learner(const Training *training, Evaluation *evaluation, Error *error);

bool read_checkpoint(Training *training, const char *path, Error *error);
/* `best` is the payload of the best weights' file. */
bool write_checkpoint(const Training *training, const Stored *best, const char *path, Error *error);

int batch_count(const Training *training);
/* Plays those batches of the next generation that are the shard's and are not there yet. */
bool play_batches(Training *training, Error *error);
/* The challenger's share of the points against the best weights. */
bool play_gate(const Training *training, const Evaluation *challenger, double *score, Error *error);
bool write_curve(const Training *training, Error *error);
/* Learns from the last generations' samples, and measures the result on those held out. */
bool learn_generation(Training *training, Evaluation *learned, size_t *sample_count, Error *error);
