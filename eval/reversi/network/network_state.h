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

typedef float RowState[NETWORK_WIDTH];

/* A state is the rows, and then the heads. */
typedef struct {
    RowState *rows;
    HeadState *heads;
    int row_count, input_count;
    bool is_tied;
} NetworkState;

DECLARE_PER_CPU(bool, network_descend, (const NetworkState *state, const TrainingPass *pass));
