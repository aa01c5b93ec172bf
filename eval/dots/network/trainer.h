/* The Dots network at full precision, as it is trained. */
#pragma once

#include "eval/dots/network/network.h"
#include "eval/dots/network/sample.h"

typedef float FloatRow[CHANNELS_WIDE];

typedef struct {
    _Alignas(
        64) FloatRow weights[NETWORK_LAYERS][ALL_TAPS][CHANNELS_WIDE]; /* By input, then output. */
    FloatRow biases[NETWORK_LAYERS], heads[HEADS],
        head_bias; /* Only the first HEADS of the last. */
} FloatNetwork;

/* Plain data: a checkpoint is a copy of it. */
typedef struct {
    FloatNetwork network, momentum, variance;
} DotsTrainingState;

/* What 1.0 is in the planes. */
enum { PLANE_UNIT = 64 };

/* One thread's memory. Zero it once, before the first use. */
typedef struct {
    ForcedPosition position;
    Inputs inputs;
    _Alignas(64) FloatRow activations[NETWORK_LAYERS][MAX_ROWS]; /* Each layer's input. */
    FloatRow trunk[MAX_ACTIVE], output[MAX_ACTIVE];
    FloatRow trunk_gradient[MAX_ACTIVE], inner_gradient[MAX_ACTIVE], pool_gradient[MAX_POINTS];
    float logits[MAX_ACTIVE][HEADS], logit_gradient[MAX_ACTIVE][HEADS];
} Backpropagation;

/* From `inputs` to `logits`. */
DECLARE_PER_CPU(void, dots_forward, (const FloatNetwork *network, Backpropagation *memory));
/* Adds what `logit_gradient` means for the weights. `mirrored` has each layer's near taps reversed,
 * and its inputs and outputs swapped. */
DECLARE_PER_CPU(void, dots_backward,
                (const FloatNetwork *network, const FloatNetwork *mirrored, Backpropagation *memory,
                 FloatNetwork *gradient));
/* Replaces a matrix by about the nearest one with orthonormal columns. */
DECLARE_PER_CPU(void, orthogonalise, (FloatRow * matrix, int rows));

void mirror_network(const FloatNetwork *network, FloatNetwork *mirrored);
/* Adds the gradient of one sample's loss, and returns that loss. */
float add_sample_gradient(const FloatNetwork *network, const FloatNetwork *mirrored,
                          const DotsSample *sample, int symmetry, Backpropagation *memory,
                          FloatNetwork *gradient);
/* False if memory ran out. */
bool train_dots_network(void *state, const TrainingPass *pass);
