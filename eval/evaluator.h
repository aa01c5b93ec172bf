/* An evaluation as the rest of the program sees it: weights of a named kind, and how to learn them.
 * `cordon train` drives any Evaluator with the same self-play, checkpoints and gating matches. */
#pragma once

#include "games/game.h"
#include "support/io/stored.h"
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

/* How well weights fit some samples. */
typedef struct {
    double squares[GAME_PHASES]; /* Of the errors in the score, by sixth of the game. */
    int counts[GAME_PHASES];
    double loss; /* The mean of what the learner makes small, if that is more than those errors. */
} Measurement;

static inline void measure_miss(Measurement *measured, int phase, double miss)
{
    measured->squares[phase] += miss * miss;
    measured->counts[phase]++;
}

/* For weights whose files leave out what can be worked out from the rest. */
typedef struct {
    size_t size;
    void (*pack)(const void *weights, void *packed);
    void (*unpack)(const void *packed, void *weights);
    const void *(*shipped)(void); /* Unpacked; NULL if memory ran out. */
} Packing;

/* The size of a network that comes in many. Its weights and its state each start with this. */
typedef struct {
    _Alignas(64) uint32_t width;
    uint32_t blocks;
    uint32_t inputs;      /* Names the planes that it reads. */
    uint32_t has_experts; /* 1 if each kind of point has filters of its own, or else 0. */
} Architecture;

typedef struct {
    Architecture first; /* Of version 1, whose files do not say. */
    bool (*allows)(const Architecture *architecture, Error *error);
    size_t (*weights_size)(const Architecture *architecture);
    size_t (*state_size)(const Architecture *architecture);
} Scaling;

typedef struct Evaluator {
    const char *name; /* As `--eval` spells it; NULL if only its files choose it. */
    StoredKind kind, samples_kind;
    size_t weights_size;
    const Scaling *scaling;                /* Optional: it stands in for the two sizes. */
    const Packing *packing;                /* Optional. */
    const unsigned char *shipped;          /* A stored file, linked into the program, or NULL. */
    bool (*is_sound)(const void *weights); /* Optional: whether the search can use them safely. */

    /* The state is plain data at full precision: a checkpoint is a copy of it. */
    size_t state_size;
    size_t sample_size; /* 0 if each sample starts with its own size, as a uint32_t. */
    bool (*is_sample)(const void *sample); /* Optional: whether it is safe to learn from. */
    /* The state is zeroed, but for its Architecture if it has one. */
    void (*start)(void *state, uint64_t seed);
    /* Makes a started state go on from exported weights, which are no larger than it. */
    void (*import_weights)(const void *weights, void *state);
    /* For play_td_game. `score` is what the position is worth to `mover`, in discs or dots. */
    void (*make_sample)(const void *position, Colour mover, float score, void *sample);
    /* False if memory ran out. NULL for a retired evaluator, whose weights can only be read. */
    bool (*learn)(void *state, const TrainingPass *pass);
    void (*export_weights)(const void *state, void *weights);
    /* The error of the weights on a sample, and which sixth of the game it comes from. */
    float (*miss)(const void *weights, const void *sample, int *phase);
    /* Stands in for `miss` where samples vary in size. False if memory ran out. */
    bool (*measure)(const void *weights, const void *samples, size_t count, Measurement *measured);
    void (*describe)(const void *weights, Text *out); /* Optional: the weights by name. */
} Evaluator;

/* `start` is that of the weights or of a state. */
static inline size_t size_of_weights(const Evaluator *evaluator, const void *start)
{
    return evaluator->scaling ? evaluator->scaling->weights_size(start) : evaluator->weights_size;
}

static inline size_t size_of_state(const Evaluator *evaluator, const void *start)
{
    return evaluator->scaling ? evaluator->scaling->state_size(start) : evaluator->state_size;
}
