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

#define HEAD_STATE_SIZE(width) (sizeof(float) * (2 + NETWORK_HIDDEN) * (width) + sizeof(TopState))
#define STATE_SIZE(inputs, width)                                                                  \
    (sizeof(float) * ROW_COUNT(inputs) * (width) + NETWORK_HEADS * HEAD_STATE_SIZE(width))

ALWAYS_INLINE float *row_state(Layout layout, const void *state, size_t row)
{
    return (float *)state + row * (size_t)layout.width;
}

ALWAYS_INLINE HeadState head_state(Layout layout, const void *state, int index)
{
    size_t width = (size_t)layout.width;
    float *start = row_state(layout, state, ROW_COUNT(layout.inputs)) +
                   (size_t)index * (HEAD_STATE_SIZE(width) / sizeof(float));
    return (HeadState){start, start + width, start + 2 * width,
                       (TopState *)(start + (2 + NETWORK_HIDDEN) * width)};
}

DECLARE_PER_CPU(bool, network_descend, (Layout layout, void *state, const TrainingPass *pass));
