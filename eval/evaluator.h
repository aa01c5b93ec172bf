/* An evaluation as the rest of the program sees it: weights of a named kind, and how to learn them.
 * `cordon train` drives any Evaluator with the same self-play, checkpoints and gating matches. */
#pragma once

#include "games/game.h"
#include "support/progress.h"
#include "support/thread_pool.h"

/* One round of learning from labelled positions. */
typedef struct {
    const void *samples;
    size_t sample_count;
    double epochs;
    double rate; /* Scales the evaluator's own step size; 1 is for weights that know nothing. */
    uint64_t seed;
    ProgressListener progress;
    ThreadPool *pool; /* May be NULL. The result does not depend on it. */
} TrainingPass;

enum { GAME_PHASES = 6 };

/* For weights whose files leave out what can be worked out from the rest. */
typedef struct {
    size_t size;
    void (*pack)(const void *weights, void *packed);
    void (*unpack)(const void *packed, void *weights);
    const void *(*shipped)(void); /* Unpacked; NULL if memory ran out. */
} Packing;

typedef struct Evaluator {
    const char *name;         /* As `--eval` spells it. */
    const char *kind;         /* As its files do. */
    const char *samples_kind; /* Optional: another kind, whose samples are the same. */
    size_t weights_size;
    const Packing *packing;                /* Optional. */
    const unsigned char *shipped;          /* A stored file, linked into the program, or NULL. */
    bool (*is_sound)(const void *weights); /* Optional: whether the search can use them safely. */

    /* The state is plain data at full precision: a checkpoint is a copy of it. */
    size_t state_size;
    size_t sample_size; /* 0 if each sample starts with its own size, as a uint32_t. */
    bool (*is_sample)(const void *sample); /* Optional: whether it is safe to learn from. */
    void (*start)(void *state, uint64_t seed);
    /* Makes a started state go on from exported weights. */
    void (*import_weights)(const void *weights, void *state);
    /* Optional: the same from the weights of a smaller evaluator, which it extends. */
    const struct Evaluator *ancestor;
    void (*inherit)(const void *weights, void *state);
    /* For play_td_game. `score` is what the position is worth to `mover`, in discs or dots. */
    void (*make_sample)(const void *position, Colour mover, float score, void *sample);
    bool (*learn)(void *state, const TrainingPass *pass); /* False if memory ran out. */
    void (*export_weights)(const void *state, void *weights);
    /* The error of the weights on a sample, and which sixth of the game it comes from. */
    float (*miss)(const void *weights, const void *sample, int *phase);
    void (*describe)(const void *weights, Text *out); /* Optional: the weights by name. */
} Evaluator;

/* The payload of a file of weights. */
static inline size_t stored_weights_size(const Evaluator *evaluator)
{
    return evaluator->packing ? evaluator->packing->size : evaluator->weights_size;
}
