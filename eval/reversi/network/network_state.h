/* The network at full precision, as it is trained. */
#pragma once

#include "eval/reversi/network/network.h"
#include "support/cpu.h"

typedef struct {
    _Alignas(64) float bias[NETWORK_WIDTH];
    float linear[NETWORK_WIDTH];
    float hidden[NETWORK_HIDDEN][NETWORK_WIDTH];
    float hidden_bias[NETWORK_HIDDEN];
    float output[NETWORK_HIDDEN];
    float output_bias;
} HeadState;

typedef struct {
    float rows[INPUT_ROWS][NETWORK_WIDTH];
    HeadState heads[NETWORK_HEADS];
} NetworkState;

DECLARE_PER_CPU(bool, network_descend, (NetworkState * state, const TrainingPass *pass));
