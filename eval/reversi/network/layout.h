/* Where a Reversi network keeps its weights: its rows, and then a head for each number of empties.
 * The hot code is given a constant Layout, and so is compiled for each. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include "eval/reversi/network/untied_patterns.h"

enum {
    NARROW = 32,
    WIDE = 64, /* A row fills a cache line. */
    NETWORK_HIDDEN = 16,
    NETWORK_HEADS = 61,
    ACTIVATION_ONE = 128, /* 1.0 in a row, and in every layer's values. */
    WEIGHT_SHIFT = 10,    /* 1.0 in a head's weights is 1 << WEIGHT_SHIFT. */
    OUTPUT_DISCS = 16,    /* What an output of 1.0 is worth. */
};

typedef struct {
    bool is_tied;
    int width; /* The bytes of a row. Each is a unit, offset by 128. */
} Layout;

#define WIDE_LAYOUT ((Layout){true, WIDE})
#define NARROW_LAYOUT ((Layout){true, NARROW})
#define UNTIED_LAYOUT ((Layout){false, NARROW})

typedef struct {
    int32_t hidden_bias[NETWORK_HIDDEN];
    int16_t output[NETWORK_HIDDEN];
    int32_t output_bias, unused[7];
} HeadTop;

/* A head's parts, in the order in which they are stored. */
typedef struct {
    int16_t *bias, *linear;               /* By unit. */
    int16_t (*hidden)[NETWORK_HIDDEN][2]; /* By pair of units. */
    HeadTop *top;
} NetworkHead;

#define ROW_COUNT(is_tied) ((size_t)((is_tied) ? INPUT_ROWS : UNTIED_ROWS))
#define HEAD_SIZE(width) (sizeof(int16_t) * (2 + NETWORK_HIDDEN) * (width) + sizeof(HeadTop))
#define WEIGHTS_SIZE(is_tied, width)                                                               \
    (ROW_COUNT(is_tied) * (width) + NETWORK_HEADS * HEAD_SIZE(width))

ALWAYS_INLINE int input_count(Layout layout)
{
    return 2 + (layout.is_tied ? PATTERN_COUNT : UNTIED_PATTERNS);
}

ALWAYS_INLINE unsigned first_mobility_row(Layout layout)
{
    return layout.is_tied ? PATTERN_ROWS : UNTIED_PATTERN_ROWS;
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
    int16_t *start = (int16_t *)((const char *)weights + ROW_COUNT(layout.is_tied) * width +
                                 (size_t)index * HEAD_SIZE(width));
    __asm__("" : "+r"(start)); /* One register then addresses all of it. */
    return (NetworkHead){start, start + width, (int16_t(*)[NETWORK_HIDDEN][2])(start + 2 * width),
                         (HeadTop *)(start + (2 + NETWORK_HIDDEN) * width)};
}
