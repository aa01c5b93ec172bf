/* The network at full precision, as it is trained. A state is the rows, and then the heads. */
#pragma once

#include "eval/reversi/network/network.h"
#include "support/cpu.h"

typedef struct {
    _Alignas(64) float hidden_bias[NETWORK_HIDDEN];
    float output[NETWORK_HIDDEN];
    float output_bias;
    int32_t has_uncertainty;
} TopState;

/* A head's parts, in the order in which they are stored. */
typedef struct {
    float *bias, *linear; /* By unit. */
    float *hidden;        /* By hidden unit, and then by unit. */
    TopState *top;
} HeadState;

#define HEAD_STATE_SIZE (sizeof(float) * (2 + NETWORK_HIDDEN) * NETWORK_WIDTH + sizeof(TopState))
#define STATE_SIZE (sizeof(float) * ROW_COUNT * NETWORK_WIDTH + NETWORK_HEADS * HEAD_STATE_SIZE)

ALWAYS_INLINE float *row_state(const void *state, size_t row)
{
    return (float *)state + row * (size_t)NETWORK_WIDTH;
}

ALWAYS_INLINE HeadState head_state(const void *state, int index)
{
    float *start = row_state(state, ROW_COUNT) + (size_t)index * (HEAD_STATE_SIZE / sizeof(float));
    return (HeadState){start, start + NETWORK_WIDTH, start + 2 * NETWORK_WIDTH,
                       (TopState *)(start + (2 + NETWORK_HIDDEN) * NETWORK_WIDTH)};
}

DECLARE_PER_CPU(bool, network_descend, (void *state, const TrainingPass *pass));
