/* Teaches the connection network which moves win, by Adam on batches of solved positions. */
#pragma once

#include "eval/dots/connection/network.h"
#include "eval/evaluator.h"
#include "support/cpu.h"

typedef struct {
    Window window;
    uint64_t winning; /* None if the game is lost. */
    uint32_t mover, unused;
} ConnectionSample;

/* Plain data: a checkpoint is a copy of it. */
typedef struct {
    ConnectionWeights weights, momentum, variance;
} ConnectionState;

void start_connection_state(ConnectionState *state, uint64_t seed);
/* Each sample is seen under a random symmetry. False if memory ran out. */
bool learn_connections(ConnectionState *state, const TrainingPass *pass);

/* Each kernel with its taps reversed and its inputs and outputs swapped. */
typedef struct {
    _Alignas(32) float kernels[LAYERS][TAPS][CHANNELS][CHANNELS];
} Mirrored;

void mirror_kernels(const ConnectionWeights *weights, Mirrored *mirrored);

/* Adds the slope of one sample's loss, and returns that loss: the surprise at who wins, and at the
 * chosen move being one of those that win. */
float add_sample_slope(const ConnectionWeights *weights, const Mirrored *mirrored,
                       const ConnectionSample *sample, ConnectionWeights *slope);

/* `blame` is the slope by the last layer's values, and is used up. */
DECLARE_PER_CPU(void, add_layer_slopes,
                (const Mirrored *mirrored, const Activations *activations, float (*blame)[CHANNELS],
                 ConnectionWeights *slope));
