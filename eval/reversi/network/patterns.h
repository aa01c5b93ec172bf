/* The network's inputs. Each of 32 patterns (rows, columns, diagonals and 3x3 corners) reads its
 * squares as a number in base 3, and two more inputs describe each side's moves. Every value of
 * every input has a row of its own in the network's first layer. */
#pragma once

#include <string.h>

#include "games/reversi/moves.h"

enum {
    PATTERN_COUNT = 32,
    INPUT_COUNT = PATTERN_COUNT + 2,
    PATTERN_ROWS = 20 * 6561 + 4 * (2187 + 729 + 19683),
    MOBILITY_ROWS = 20 * 16,
    INPUT_ROWS = PATTERN_ROWS + 2 * MOBILITY_ROWS,
};

/* What a row of discs adds to every pattern's number. Constant once main has started. */
extern uint16_t pattern_digits[8][256][PATTERN_COUNT];

/* Twenty patterns of 8 squares come first, then four each of 7, 6 and 9. */
ALWAYS_INLINE unsigned pattern_first_row(unsigned pattern)
{
    if (pattern < 20)
        return pattern * 6561;
    if (pattern < 24)
        return 20 * 6561 + (pattern - 20) * 2187;
    if (pattern < 28)
        return 20 * 6561 + 4 * 2187 + (pattern - 24) * 729;
    return 20 * 6561 + 4 * (2187 + 729) + (pattern - 28) * 19683;
}

/* A pattern's number comes multiplied by this, which spares a shift when its row is addressed. */
ALWAYS_INLINE unsigned pattern_scale(unsigned pattern)
{
    return pattern < 28 ? 4 : 1;
}

ALWAYS_INLINE void pattern_numbers(Board board, uint16_t numbers[PATTERN_COUNT])
{
#ifdef CPU_PATH_AVX2
    typedef uint16_t Digits __attribute__((vector_size(32), may_alias));
#else
    typedef uint16_t Digits __attribute__((vector_size(16), may_alias));
#endif
    enum { PARTS = PATTERN_COUNT * sizeof(uint16_t) / sizeof(Digits) };
    Digits own[PARTS] = {0}, other[PARTS] = {0};
    uint8_t rows[2][8];
    memcpy(rows, &board, sizeof rows);
    __asm__("" : "+m"(rows)); /* A byte is cheaper to load than to shift out. */
#pragma GCC unroll 8
    for (int row = 0; row < 8; row++) {
#pragma GCC unroll 4
        for (int part = 0; part < PARTS; part++) {
            own[part] += ((Digits *)pattern_digits[row][rows[0][row]])[part];
            other[part] += ((Digits *)pattern_digits[row][rows[1][row]])[part];
        }
    }
    for (int part = 0; part < PARTS; part++)
        own[part] += other[part] + other[part];
    memcpy(numbers, own, sizeof own);
}

/* How many moves a side has, and which corners are among them. */
ALWAYS_INLINE unsigned mobility_row(uint64_t moves, unsigned side)
{
    uint64_t corners = (moves & CORNERS) | (moves & CORNERS) >> 54;
    corners = (corners | corners >> 6) & 15;
    return PATTERN_ROWS + side * MOBILITY_ROWS + 16 * (unsigned)min_int(count_bits(moves), 19) +
           (unsigned)corners;
}
