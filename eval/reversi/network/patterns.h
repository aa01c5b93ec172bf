/* The network's inputs. Each of 48 patterns reads its squares as a number in base 3, and two more
 * inputs describe each side's moves. A number selects a row of the first layer. Patterns that are
 * images of one another share their rows, so the network scores a position and its images alike. */
#pragma once

#include <string.h>

#include "games/reversi/moves.h"
#include "support/text.h"

enum {
    PATTERN_COUNT = 48,
    PATTERN_ROWS = 3 * 59049 + 19683 + 5 * 6561 + 2187 + 729 + 243,
    MOBILITY_ROWS = 20 * 16,
    INPUT_ROWS = PATTERN_ROWS + 2 * MOBILITY_ROWS,
};

/* A shape's `count` images are that many patterns in a row. */
typedef struct {
    uint64_t squares;
    unsigned count, first_row;
} PatternShape;

static const PatternShape PATTERN_SHAPES[] = {
    {0x0000000000001F1F, 8, 0},      /* The 2x5 corner. */
    {0x00000000000042FF, 4, 59049},  /* The edge with both X squares. */
    {0x000000000103070F, 4, 118098}, /* The corner's triangle. */
    {0x0000000000070707, 4, 177147}, /* The 3x3 corner. */
    {0x000000000000FF00, 4, 196830}, /* The inner lines. */
    {0x0000000000FF0000, 4, 203391}, {0x00000000FF000000, 4, 209952},
    {0x8040201008040201, 2, 216513}, /* The diagonals of 8, of 4 in pairs, of 7, 6 and 5. */
    {0x0804020180402010, 2, 223074}, {0x4020100804020100, 4, 229635},
    {0x2010080402010000, 4, 231822}, {0x1008040201000000, 4, 232551},
};

/* A constant, where the pattern is one. */
ALWAYS_INLINE unsigned first_pattern_row(unsigned pattern)
{
    unsigned first = 0, before = 0;
#pragma GCC unroll 12
    for (int shape = 0; shape < COUNT_OF(PATTERN_SHAPES); shape++) {
        first = pattern >= before ? PATTERN_SHAPES[shape].first_row : first;
        before += PATTERN_SHAPES[shape].count;
    }
    return first;
}

/* What a row of discs adds to every pattern's number. Constant once main has started. */
extern uint16_t pattern_digits[8][256][PATTERN_COUNT];

static inline uint64_t image_of(uint64_t squares, int symmetry)
{
    return board_transform((Board){squares, 0}, symmetry).own;
}

/* Fills a column of such a table of `count` patterns, for an image of a shape. A square has the
 * digit of the shape's square that it is the image of. */
void add_pattern(uint16_t *digits, size_t count, uint64_t shape, unsigned base, int symmetry);
/* Fills a column for each different image of a shape. Returns how many there are. */
int add_images(uint16_t *digits, size_t count, uint64_t shape, unsigned base);

#ifdef CPU_PATH_AVX2
typedef uint16_t Digits __attribute__((vector_size(32), may_alias));
#else
typedef uint16_t Digits __attribute__((vector_size(16), may_alias));
#endif

/* Sums the digits of both sides' discs, for a table of `count` patterns, into aligned `numbers`. */
ALWAYS_INLINE void sum_digits(const uint16_t *digits, int count, Board board, uint16_t *numbers)
{
    enum { LANES = sizeof(Digits) / sizeof(uint16_t) };

    uint8_t rows[2][8];
    memcpy(rows, &board, sizeof rows);
    KEEP_IN_MEMORY(rows); /* A byte is cheaper to load than to shift out. */
#pragma GCC unroll 6
    for (int part = 0; part < count / LANES; part++) {
        Digits own = {0}, other = {0};
#pragma GCC unroll 8
        for (int row = 0; row < 8; row++) {
            own += ((const Digits *)(digits + (size_t)256 * row * count +
                                     (size_t)rows[0][row] * count))[part];
            other += ((const Digits *)(digits + (size_t)256 * row * count +
                                       (size_t)rows[1][row] * count))[part];
        }
        ((Digits *)numbers)[part] = own + other + other;
    }
}

/* How many moves a side has, and which corners are among them. */
ALWAYS_INLINE unsigned mobility_number(uint64_t moves, unsigned side)
{
    uint64_t corners = (moves & CORNERS) | (moves & CORNERS) >> 54;
    corners = (corners | corners >> 6) & 15;
    return side * MOBILITY_ROWS + 16 * (unsigned)min_int(count_bits(moves), 19) + (unsigned)corners;
}
