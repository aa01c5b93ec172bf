/* The Dots network: a stem and residual blocks of 3x3 convolutions over the active points. Each
 * point ends with four logits: for playing there, for each side's loss there, and for its share of
 * the result's variance. Layers are all in integers, so every CPU path gives the same result. */
#pragma once

#include "eval/dots/network/inputs.h"
#include "eval/evaluator.h"
#include "support/cpu.h"
#include "support/vector.h"

enum { MOST_SLABS = 16, MOST_BLOCKS = 48 };
enum { HEAD_POLICY, HEAD_OWN_LOSS, HEAD_ENEMY_LOSS, HEAD_VARIANCE, HEADS };

/* Layer 0 is the stem. Each block's first layer is spaced and pooled; its second is plain. */
static inline int layer_taps(int layer)
{
    return layer % 2 ? ALL_TAPS : NEAR_TAPS;
}

static inline int layer_reach(int layer)
{
    return layer % 2 ? 1 + layer / 2 % REACHES : 1;
}

/* What 1.0 is. Activations stop at 127, so that two products never overflow 16 bits. */
enum {
    ACTIVATION_UNIT = 32,
    MAX_ACTIVATION = 127,
    TRUNK_UNIT = 512,
    MAX_TRUNK = 16 * TRUNK_UNIT - 1,
    HEAD_UNIT = 1024,
    SCALE_SHIFT = 14
};
enum { QUAD = 4, QUADS = SLAB / QUAD };

/* A DotsNetwork is its Architecture, then a Filter for each layer, expert and slab of output, a
 * Head for each slab of the trunk, and a HeadBias. A Filter is a Kernel for each slab of the
 * layer's input, and then a Finish. */
typedef Architecture DotsNetwork;

typedef struct {
    /* By tap, input / 4, output and input % 4. */
    _Alignas(64) int8_t weights[ALL_TAPS][QUADS][SLAB][QUAD];
} Kernel;

/* An output in trunk units is (sum of weight * activation + bias) * scale >> SCALE_SHIFT. */
typedef struct {
    _Alignas(64) int32_t bias[SLAB];
    int32_t scale[SLAB];
} Finish;

typedef struct {
    int16_t weights[HEADS][SLAB];
} Head;

typedef struct {
    _Alignas(64) int32_t bias[HEADS];
} HeadBias;

typedef struct {
    Kernel *kernels;
    Finish *finish;
} Filter;

static inline int layer_count(const Architecture *architecture)
{
    return 1 + 2 * (int)architecture->blocks;
}

static inline int trunk_slabs(const Architecture *architecture)
{
    return (int)architecture->width / SLAB;
}

static inline int input_slabs(const Architecture *architecture, int layer)
{
    return layer ? trunk_slabs(architecture) : 1;
}

static inline int layer_filters(const Architecture *architecture)
{
    return trunk_slabs(architecture) * (architecture->has_experts ? POINT_KINDS : 1);
}

/* Which of a layer's filters makes a slab of its output for a kind of point. */
static inline int filter_for(const Architecture *architecture, int kind, int slab)
{
    return architecture->has_experts ? kind * trunk_slabs(architecture) + slab : slab;
}

/* How many kernels come before those of a filter. */
static inline size_t kernels_before(const Architecture *architecture, int layer, int filter)
{
    size_t slabs = (size_t)trunk_slabs(architecture), filters = (size_t)layer_filters(architecture);
    return layer ? filters + slabs * (filters * (size_t)(layer - 1) + (size_t)filter)
                 : (size_t)filter;
}

static inline Filter filter_of(const DotsNetwork *network, int layer, int filter)
{
    size_t filters = (size_t)layer * (size_t)layer_filters(network) + (size_t)filter;
    Kernel *kernels = (Kernel *)((const char *)(network + 1) + filters * sizeof(Finish) +
                                 kernels_before(network, layer, filter) * sizeof(Kernel));
    return (Filter){kernels, (Finish *)(kernels + input_slabs(network, layer))};
}

static inline Head *heads_of(const DotsNetwork *network)
{
    return (Head *)filter_of(network, layer_count(network), 0).kernels;
}

static inline HeadBias *head_bias_of(const DotsNetwork *network)
{
    return (HeadBias *)(heads_of(network) + trunk_slabs(network));
}

size_t dots_network_size(const Architecture *architecture);

static inline const Pools *layer_pools(const Inputs *inputs, int layer)
{
    return &inputs->pools[layer_reach(layer) - 1];
}

/* A point's logits, as what they stand for: a move's weight beside the others', two chances and a
 * variance. */
typedef Float32x4 Outputs;

typedef int32_t TrunkRow[SLAB];
typedef struct Layers Layers;

/* One thread's memory, of network_memory_size bytes. Zero it once, before the first use. */
typedef struct {
    Inputs inputs;
    NetworkPosition view;
    const NetworkPosition *seen; /* The last position, or the view of it. */
    Outputs outputs[CELLS];      /* Only the active points have any. */
    float total_weight;          /* Of the moves that may be played. */
    _Alignas(64) TrunkRow unfinished[MAX_POINTS + LIST_PADDING], pool_sums[1 + MAX_POINTS];
    char room[]; /* See layers.h. */
} NetworkMemory;

size_t network_memory_size(const Architecture *architecture);

/* From memory->inputs to memory->outputs. If `layers` holds no pass, it gets a full one. Otherwise
 * that pass serves as the baseline. */
DECLARE_PER_CPU(void, run_dots_network,
                (const DotsNetwork *network, NetworkMemory *memory, Layers *layers));
void run_dots_network_vnni(const DotsNetwork *network, NetworkMemory *memory, Layers *layers);

/* The final margin for the mover, before komi, as a logistic distribution. */
typedef struct {
    float mean, spread;
    float on_empty_points; /* The part of the mean that lies where no dot is yet. */
} Forecast;

/* What the outputs of the active points add up to. It also sets total_weight. */
Forecast forecast_from(NetworkMemory *memory);

/* The priors add up to 1, and only a point that may not be played has 0. */
static inline float prior_at(const NetworkMemory *memory, int point)
{
    return memory->inputs.flags[point] & MAY_PLAY
               ? memory->outputs[point][HEAD_POLICY] / memory->total_weight + 1e-9F
               : 0;
}

/* Finds the inputs and runs the network. Its other results stay in `memory`. */
Forecast evaluate_dots(const DotsNetwork *network, CpuPath cpu, NetworkPosition *position,
                       NetworkMemory *memory);
/* The same by way of a baseline, which has the same weights, field size and side to move. */
Forecast evaluate_dots_near(const DotsNetwork *network, CpuPath cpu, NetworkPosition *position,
                            NetworkMemory *memory, Layers *baseline);
/* Of the position that was last evaluated, which must not have changed since. */
void expected_losses(const NetworkMemory *memory, Losses *losses);
/* The chance of a win, plus half that of a draw, for a mover who gives `komi`. */
float winning_chance(Forecast forecast, double komi);

extern const Evaluator dots_network_evaluator;
