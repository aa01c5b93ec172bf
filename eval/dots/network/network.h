/* The Dots network: a stem and residual blocks of 3x3 convolutions over the active points. Each
 * point ends with four logits: for playing there, for each side's loss there, and for its share of
 * the result's variance. Layers are all in integers, so every CPU path gives the same result. */
#pragma once

#include "eval/dots/network/inputs.h"
#include "eval/evaluator.h"
#include "support/cpu.h"

enum { BLOCKS = 6, NETWORK_LAYERS = 1 + 2 * BLOCKS };
enum { HEAD_POLICY, HEAD_OWN_LOSS, HEAD_ENEMY_LOSS, HEAD_VARIANCE, HEADS };

/* Layer 0 is the stem. Each block's first layer is spaced and pooled; its second is plain. */
static inline int layer_taps(int layer)
{
    return layer % 2 ? ALL_TAPS : NEAR_TAPS;
}

static inline int layer_reach(int layer)
{
    return layer % 2 ? layer / 2 % REACHES : 0;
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
enum { QUAD = 4, QUADS = CHANNELS_WIDE / QUAD };

/* An output in trunk units is (sum of weight * activation + bias) * scale >> SCALE_SHIFT. */
typedef struct {
    _Alignas(64) int8_t weights[ALL_TAPS][QUADS][CHANNELS_WIDE]
                               [QUAD]; /* By tap, input / 4, output and input % 4. */
    int32_t bias[CHANNELS_WIDE], scale[CHANNELS_WIDE];
} NetworkLayer;

typedef struct {
    NetworkLayer layers[NETWORK_LAYERS];
    int16_t heads[HEADS][CHANNELS_WIDE];
    int32_t head_bias[HEADS], unused[12];
} DotsNetwork;

typedef uint8_t Row[CHANNELS_WIDE];
typedef struct Baseline Baseline;

/* One thread's memory. Zero it once, before the first use. */
typedef struct {
    Inputs inputs;
    bool
        keeps_layers; /* Training needs them all. Play takes turns with two, which stay in cache. */
    _Alignas(64) int32_t trunk[MAX_ACTIVE][CHANNELS_WIDE];
    float logits[MAX_ACTIVE][HEADS];
    _Alignas(64) Row activations[NETWORK_LAYERS][MAX_ROWS];
} NetworkMemory;

static inline Row *layer_input(NetworkMemory *memory, int layer)
{
    return layer ? memory->activations[memory->keeps_layers ? layer - 1 : layer % 2]
                 : memory->inputs.planes;
}

/* From memory->inputs to memory->logits. Without a baseline it is a full pass. */
DECLARE_PER_CPU(void, run_dots_network,
                (const DotsNetwork *network, NetworkMemory *memory, Baseline *baseline));

/* The final margin for the mover, before komi, as a logistic distribution. */
typedef struct {
    float mean, spread;
    float on_empty_points; /* The part of the mean that lies where no dot is yet. */
} Forecast;

/* What the logits of the active points add up to. */
Forecast forecast_from(const Inputs *inputs, const float (*logits)[HEADS]);
/* Finds the inputs and runs the network. Its other results stay in `memory`. */
Forecast evaluate_dots(const DotsNetwork *network, CpuPath cpu, ForcedPosition *position,
                       NetworkMemory *memory);
/* The same by way of a baseline, which has the same weights, field size and side to move. */
Forecast evaluate_dots_near(const DotsNetwork *network, CpuPath cpu, ForcedPosition *position,
                            NetworkMemory *memory, Baseline *baseline);
/* After evaluate_dots on the same position. */
void expected_losses(const ForcedPosition *position, const NetworkMemory *memory, Losses *losses);
/* The chance of a win, plus half that of a draw, for a mover who gives `komi`. */
float winning_chance(Forecast forecast, double komi);

float sigmoid(float logit);
/* A point's share of the squared spread. */
float variance_from(float logit);

extern const Evaluator dots_network_evaluator;
