/* Where the Reversi network keeps its weights: its rows, and then a head for each number of
 * empties.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "eval/reversi/network/access_patterns.h"

enum {
    NETWORK_WIDTH = 64, /* The units of a row, a byte each. They fill a cache line. */
    ROW_COUNT = INPUT_ROWS + ACCESS_ROWS, /* The access patterns have the last ones. */
    INPUT_COUNT = PATTERN_COUNT + 2 + ACCESS_PATTERNS,
    NETWORK_HIDDEN = 16,
    NETWORK_HEADS = 61,
    ACTIVATION_ONE = 128, /* 1.0 in a row, and in every layer's values. */
    FULL_ZERO = 128,      /* 0 in a row that may use all of a byte. */
    PATTERN_ZERO = 32,    /* 0 in a pattern's row, of which four must add up within a byte. */
    WEIGHT_SHIFT = 10,    /* 1.0 in a head's weights is 1 << WEIGHT_SHIFT. */
    OUTPUT_DISCS = 16,    /* What an output of 1.0 is worth. */
};

typedef struct {
    int32_t hidden_bias[NETWORK_HIDDEN];
    int16_t output[NETWORK_HIDDEN];
    int32_t output_bias;
    int32_t has_uncertainty; /* The first hidden unit's sum is that, and no part of the score. */
    int32_t unused[6];
} HeadTop;

/* A head's parts, in the order in which they are stored. */
typedef struct {
    int16_t *bias, *linear;               /* By unit. */
    int16_t (*hidden)[NETWORK_HIDDEN][2]; /* By pair of units. */
    HeadTop *top;
} NetworkHead;

#define HEAD_SIZE (sizeof(int16_t) * (2 + NETWORK_HIDDEN) * NETWORK_WIDTH + sizeof(HeadTop))
#define WEIGHTS_SIZE ((size_t)ROW_COUNT * NETWORK_WIDTH + NETWORK_HEADS * HEAD_SIZE)

ALWAYS_INLINE unsigned first_access_row(unsigned pattern)
{
    return INPUT_ROWS + pattern / ACCESS_IMAGES * ACCESS_SHAPE_ROWS;
}

/* A unit is less than this far from 0. */
ALWAYS_INLINE int row_zero(unsigned row)
{
    return row - PATTERN_ROWS < 2 * MOBILITY_ROWS ? FULL_ZERO : PATTERN_ZERO;
}

/* Even bytes hold the first half of the units, and odd ones the second. */
ALWAYS_INLINE int byte_of_unit(int unit)
{
    return unit % (NETWORK_WIDTH / 2) * 2 + unit / (NETWORK_WIDTH / 2);
}

ALWAYS_INLINE int head_index(Board board)
{
    return min_int(count_bits(board_empties(board)), NETWORK_HEADS - 1);
}

ALWAYS_INLINE NetworkHead head_at(const void *weights, int index)
{
    int16_t *start = (int16_t *)((const char *)weights + (size_t)ROW_COUNT * NETWORK_WIDTH +
                                 (size_t)index * HEAD_SIZE);
    __asm__("" : "+r"(start)); /* One register then addresses all of it. */
    return (NetworkHead){start, start + NETWORK_WIDTH,
                         (int16_t(*)[NETWORK_HIDDEN][2])(start + 2 * NETWORK_WIDTH),
                         (HeadTop *)(start + (2 + NETWORK_HIDDEN) * NETWORK_WIDTH)};
}
