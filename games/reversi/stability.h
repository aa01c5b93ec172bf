/* Discs that can never be flipped. Some may be missed, but none is claimed wrongly. */
#pragma once

#include "games/reversi/board.h"

ALWAYS_INLINE unsigned column_a_to_byte(uint64_t squares)
{
    return (unsigned)((squares & COLUMN_A) * 0x0102040810204080 >> 56);
}

ALWAYS_INLINE uint64_t stable_edge_discs(uint64_t own, uint64_t other)
{
    const BoardTables *tables = &board_tables;
    uint8_t left = tables->stable_edge[column_a_to_byte(own)][column_a_to_byte(other)];
    uint8_t right = tables->stable_edge[column_a_to_byte(own >> 7)][column_a_to_byte(other >> 7)];
    return tables->stable_edge[own & 0xFF][other & 0xFF] |
           (uint64_t)tables->stable_edge[own >> 56][other >> 56] << 56 |
           tables->byte_to_column_a[left] | tables->byte_to_column_a[right] << 7;
}

/* The squares whose whole line, in the direction that shifts by `shift`, is occupied. A step up
 * that lands outside `after_up` has wrapped round the board; likewise down. */
ALWAYS_INLINE uint64_t on_full_lines(uint64_t empties, int shift, uint64_t after_up,
                                     uint64_t after_down)
{
    uint64_t up = empties, down = empties;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++, shift *= 2) {
        up |= after_up & up << shift;
        down |= after_down & down >> shift;
        after_up &= after_up << shift;
        after_down &= after_down >> shift;
    }
    return ~(up | down);
}

ALWAYS_INLINE uint64_t stable_discs(uint64_t own, uint64_t other)
{
    uint64_t empties = ~(own | other), inner = own & INNER_COLUMNS & ~EDGE_ROWS;
    uint64_t rows = on_full_lines(empties, 1, ~COLUMN_A, ~COLUMN_H);
    uint64_t columns = on_full_lines(empties, 8, UINT64_MAX, UINT64_MAX);
    uint64_t falling = on_full_lines(empties, 9, ~COLUMN_A, ~COLUMN_H);
    uint64_t rising = on_full_lines(empties, 7, ~COLUMN_H, ~COLUMN_A);
    uint64_t stable = stable_edge_discs(own, other) | (inner & rows & columns & falling & rising);
    for (uint64_t before = 0; stable != before;) {
        before = stable;
        stable |= inner & (rows | stable << 1 | stable >> 1) &
                  (columns | stable << 8 | stable >> 8) & (falling | stable << 9 | stable >> 9) &
                  (rising | stable << 7 | stable >> 7);
    }
    return stable;
}
