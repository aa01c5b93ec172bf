/* The Dots network at full precision, as it is trained. */
#pragma once

#include "eval/dots/network/layers.h"
#include "eval/dots/network/learning/sample.h"
#include "support/random.h"

typedef float FloatRow[SLAB];

typedef FloatRow FloatKernel[ALL_TAPS][SLAB]; /* By tap, input and output. */

/* Floats that are laid out like a network's weights: all kernels, then the biases by layer and
 * filter, the heads by slab, and a row that starts with the heads' biases. */
typedef struct {
    const Architecture *architecture;
    FloatRow *rows;
} FloatNetwork;

static inline FloatKernel *float_kernels(FloatNetwork network, int layer, int filter)
{
    return (FloatKernel *)network.rows + kernels_before(network.architecture, layer, filter);
}

static inline float *float_biases(FloatNetwork network, int layer, int filter)
{
    FloatRow *first = (FloatRow *)float_kernels(network, layer_count(network.architecture), 0);
    return first[layer * layer_filters(network.architecture) + filter];
}

static inline FloatRow *float_heads(FloatNetwork network, int slab)
{
    return (FloatRow *)float_biases(network, layer_count(network.architecture), 0) +
           (ptrdiff_t)slab * HEADS;
}

static inline float *float_head_bias(FloatNetwork network)
{
    return *float_heads(network, trunk_slabs(network.architecture));
}

size_t float_network_size(const Architecture *architecture);

/* A learner's state is its Architecture, and then these three FloatNetworks. */
enum { STATE_WEIGHTS, STATE_MOMENTUM, STATE_VARIANCE, STATE_PARTS };

static inline FloatNetwork part_of_state(const void *state, int part)
{
    const Architecture *architecture = state;
    return (FloatNetwork){architecture,
                          (FloatRow *)((const char *)(architecture + 1) +
                                       (size_t)part * float_network_size(architecture))};
}

/* What 1.0 is in a layer's input. */
static inline float input_unit(int layer)
{
    enum { PLANE_UNIT = 64 };
    return layer ? ACTIVATION_UNIT : PLANE_UNIT;
}

/* A rounded slope is stored with this added. */
enum { SLOPE_ZERO = 64 };

/* A kernel for the way back, with its inputs and outputs swapped. */
typedef struct {
    Kernel near;
    int32_t biases[NEAR_TAPS][SLAB]; /* They take SLOPE_ZERO off again. */
    FloatRow steps;                  /* What a weight of 1 stands for there. */
    FloatRow pooled[SLAB];
} MirroredKernel;

/* Training sees the network as play does. The gradient passes straight through the rounding. */
typedef struct {
    FloatNetwork exact;
    DotsNetwork *forward;
    MirroredKernel *mirrored; /* In the order of the kernels. */
} RoundedNetwork;

/* `to` has room for the architecture of `from`. */
void export_network(FloatNetwork from, DotsNetwork *to);
/* Where `to` is the larger, what it has more is cut off from the heads, so its scores are the same.
 */
void import_network(const DotsNetwork *from, FloatNetwork to);

/* False if memory ran out. */
bool rounded_allocate(RoundedNetwork *rounded, FloatNetwork exact);
void rounded_free(RoundedNetwork *rounded);
void round_network(RoundedNetwork *rounded);

/* By channel, the bytes of four points. */
typedef int32_t RowQuad[SLAB];

enum { MOST_ROWS = MAX_POINTS + LIST_PADDING };

/* One thread's memory. */
typedef struct {
    size_t size;
    NetworkPosition position;
    NetworkMemory *network;
    Random random;
    float logit_gradient[CELLS][HEADS];
    /* Each has MAX_POINTS rows for each slab, in the order of the active points. */
    FloatRow *trunk_gradient, *inner_gradient;
    FloatRow *pool_gradient; /* Likewise, by pool. */
    FloatRow
        *input_gradient; /* A grid for each slab. Only its active points are cleared, or read. */
    /* The rest is of one filter. */
    _Alignas(64) FloatRow pool_sums[MOST_POOLS], kept_slopes[MAX_POINTS];
    RowQuad slope_quads[MOST_ROWS / QUAD], input_quads[MOST_ROWS / QUAD];
    Row rounded[MOST_ROWS];
    PointList kept;
} Backpropagation;

/* NULL if memory ran out. */
Backpropagation *backpropagation_new(const Architecture *architecture);
void backpropagation_free(Backpropagation *memory);

/* Adds what `logit_gradient` means for the weights. */
DECLARE_PER_CPU(void, dots_backward,
                (const RoundedNetwork *network, Backpropagation *memory, FloatNetwork gradient));
/* Replaces a matrix by about the nearest one with orthonormal columns. */
DECLARE_PER_CPU(void, orthogonalise, (FloatRow * matrix, int rows));

/* What training makes small, in its parts. */
typedef struct {
    float policy, points, margin, result;
} SampleLoss;

/* Also sets `logit_gradient`. `seed` turns the field, and decides the rounding of the slopes. */
SampleLoss sample_loss(const DotsNetwork *network, const DotsSample *sample, uint64_t seed,
                       Backpropagation *memory);
/* Reorders the channels of a learner's state so that more of their pairs and quads are zero in
 * these samples, which changes no output. `network` is that state, rounded. False if memory ran
 * out. */
bool order_channels(void *state, const DotsNetwork *network, const DotsSample *const *samples,
                    size_t count, Backpropagation *memory);
/* False if memory ran out. */
bool train_dots_network(void *state, const TrainingPass *pass);
