/* The Dots network at full precision, as it is trained. */
#pragma once

#include "eval/dots/network/network.h"
#include "eval/dots/network/sample.h"
#include "support/random.h"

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

/* What 1.0 is in a layer's input. */
static inline float input_unit(int layer)
{
    enum { PLANE_UNIT = 64 };
    return layer ? ACTIVATION_UNIT : PLANE_UNIT;
}

/* A rounded slope is stored with this added. */
enum { SLOPE_ZERO = 64 };

/* A layer for the way back: its near taps are reversed, and its inputs and outputs swapped. */
typedef struct {
    NetworkLayer near;           /* Its bias takes SLOPE_ZERO off again. */
    _Alignas(64) FloatRow steps; /* What a weight of 1 stands for there. */
    FloatRow pooled[CHANNELS_WIDE];
} MirroredLayer;

/* Training sees the network as play does. The gradient passes straight through the rounding. */
typedef struct {
    const FloatNetwork *exact;
    DotsNetwork forward;
    MirroredLayer mirrored[NETWORK_LAYERS];
} RoundedNetwork;

void export_network(const FloatNetwork *from, DotsNetwork *to);
void import_network(const DotsNetwork *from, FloatNetwork *to);
void round_network(const FloatNetwork *from, RoundedNetwork *to);

/* By channel, the bytes of four points. */
typedef int32_t RowQuad[CHANNELS_WIDE];

/* One thread's memory. Zero it once, before the first use. */
typedef struct {
    ForcedPosition position;
    NetworkMemory network;
    Random random;
    float logit_gradient[MAX_ACTIVE][HEADS];
    _Alignas(64) FloatRow trunk_gradient[MAX_ACTIVE], inner_gradient[MAX_ACTIVE];
    FloatRow input_gradient[MAX_ACTIVE], pool_gradient[MAX_POINTS];
    RowQuad slope_quads[MAX_ACTIVE / QUAD], input_quads[MAX_ACTIVE / QUAD];
    Row rounded[MAX_ACTIVE];
} Backpropagation;

/* Adds what `logit_gradient` means for the weights. */
DECLARE_PER_CPU(void, dots_backward,
                (const RoundedNetwork *network, Backpropagation *memory, FloatNetwork *gradient));
/* Replaces a matrix by about the nearest one with orthonormal columns. */
DECLARE_PER_CPU(void, orthogonalise, (FloatRow * matrix, int rows));

/* Adds the gradient of one sample's loss, and returns that loss. `seed` turns the field, and
 * decides the rounding. */
float add_sample_gradient(const RoundedNetwork *network, const DotsSample *sample, uint64_t seed,
                          Backpropagation *memory, FloatNetwork *gradient);
/* False if memory ran out. */
bool train_dots_network(void *state, const TrainingPass *pass);
