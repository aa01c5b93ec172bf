/* Where a Reversi network keeps its weights: its rows, and then a head for each number of empties.
 * The hot code is given a constant Layout, and so is compiled for each. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "eval/reversi/network/access_patterns.h"
#include "eval/reversi/network/untied_patterns.h"

enum {
    NARROW = 32,
    WIDE = 64, /* A row fills a cache line. */
    MOST_INPUTS = PATTERN_COUNT + 2 + ACCESS_PATTERNS,
    NETWORK_HIDDEN = 16,
    NETWORK_HEADS = 61,
    ACTIVATION_ONE = 128, /* 1.0 in a row, and in every layer's values. */
    FULL_ZERO = 128,      /* 0 in a row that may use all of a byte. */
    WEIGHT_SHIFT = 10,    /* 1.0 in a head's weights is 1 << WEIGHT_SHIFT. */
    OUTPUT_DISCS = 16,    /* What an output of 1.0 is worth. */
};

/* The access patterns come on top of the tied ones, and their rows after the others. */
typedef enum { UNTIED, TIED, ACCESS } Inputs;

typedef struct {
    Inputs inputs;
    int width; /* The bytes of a row. Each is a unit, offset by row_zero. */
} Layout;

#define ACCESS_LAYOUT ((Layout){ACCESS, WIDE})
#define WIDE_LAYOUT ((Layout){TIED, WIDE})
#define NARROW_LAYOUT ((Layout){TIED, NARROW})
#define UNTIED_LAYOUT ((Layout){UNTIED, NARROW})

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

#define ROW_COUNT(inputs)                                                                          \
    ((size_t)((inputs) == UNTIED ? UNTIED_ROWS : INPUT_ROWS + ((inputs) == ACCESS) * ACCESS_ROWS))
#define HEAD_SIZE(width) (sizeof(int16_t) * (2 + NETWORK_HIDDEN) * (width) + sizeof(HeadTop))
#define WEIGHTS_SIZE(inputs, width) (ROW_COUNT(inputs) * (width) + NETWORK_HEADS * HEAD_SIZE(width))

ALWAYS_INLINE int input_count(Layout layout)
{
    return 2 + (layout.inputs == UNTIED ? UNTIED_PATTERNS : PATTERN_COUNT) +
           (layout.inputs == ACCESS ? ACCESS_PATTERNS : 0);
}

ALWAYS_INLINE unsigned first_mobility_row(Layout layout)
{
    return layout.inputs == UNTIED ? UNTIED_PATTERN_ROWS : PATTERN_ROWS;
}

ALWAYS_INLINE unsigned first_access_row(unsigned pattern)
{
    return INPUT_ROWS + pattern / ACCESS_IMAGES * ACCESS_SHAPE_ROWS;
}

/* The byte that stands for 0 in a pattern's row. Beside access patterns, four rows must add up
 * within a byte. */
ALWAYS_INLINE int pattern_zero(Layout layout)
{
    return layout.inputs == ACCESS ? FULL_ZERO / 4 : FULL_ZERO;
}

/* A unit is less than this far from 0. */
ALWAYS_INLINE int row_zero(Layout layout, unsigned row)
{
    return row - first_mobility_row(layout) < 2 * MOBILITY_ROWS ? FULL_ZERO : pattern_zero(layout);
}

/* Even bytes hold the first half of the units, and odd ones the second. */
ALWAYS_INLINE int byte_of_unit(int width, int unit)
{
    return unit % (width / 2) * 2 + unit / (width / 2);
}

ALWAYS_INLINE int head_index(Board board)
{
    return min_int(count_bits(board_empties(board)), NETWORK_HEADS - 1);
}

ALWAYS_INLINE NetworkHead head_at(Layout layout, const void *weights, int index)
{
    size_t width = (size_t)layout.width;
    int16_t *start = (int16_t *)((const char *)weights + ROW_COUNT(layout.inputs) * width +
                                 (size_t)index * HEAD_SIZE(width));
    __asm__("" : "+r"(start)); /* One register then addresses all of it. */
    return (NetworkHead){start, start + width, (int16_t(*)[NETWORK_HIDDEN][2])(start + 2 * width),
                         (HeadTop *)(start + (2 + NETWORK_HIDDEN) * width)};
}
