/* Inputs that also tell who has access to each empty square. That depends on discs far away, which
 * no pattern of discs can see. Each of 16 patterns reads six squares as a number in base 6. */
#pragma once

#include "eval/reversi/network/patterns.h"

enum {
    ACCESS_PATTERNS = 16,
    ACCESS_IMAGES = 4,
    ACCESS_SHAPE_ROWS = 6 * 6 * 6 * 6 * 6 * 6,
    ACCESS_ROWS = ACCESS_PATTERNS / ACCESS_IMAGES * ACCESS_SHAPE_ROWS,
};

/* The corner's triangle, and the three outer lines without their ends. */
static const uint64_t ACCESS_SHAPES[] = {0x010307, 0x7E, 0x7E00, 0x7E0000};

/* What a row of squares adds to every pattern's number. Constant once main has started. */
extern uint16_t access_digits[8][256][ACCESS_PATTERNS];

/* A square's digit is 0 if nobody can move there, 1 if the mover can, 2 if the other side can and
 * 3 if both can; 4 for the mover's disc and 5 for the other's. `moves` has each side's. */
ALWAYS_INLINE void sum_access_digits(Board board, Board moves, uint16_t *numbers)
{
    enum { LANES = sizeof(Digits) / sizeof(uint16_t) };

    uint64_t bits[3] = {board.own | board.other, moves.other, moves.own | board.other};
    uint8_t rows[3][8];
    memcpy(rows, bits, sizeof rows);
    KEEP_IN_MEMORY(rows);
#pragma GCC unroll 2
    for (int part = 0; part < ACCESS_PATTERNS / LANES; part++) {
        Digits sum = {0};
#pragma GCC unroll 3
        for (int bit = 0; bit < 3; bit++) {
            sum += sum;
#pragma GCC unroll 8
            for (int row = 0; row < 8; row++)
                sum += ((const Digits *)access_digits[row][rows[bit][row]])[part];
        }
        ((Digits *)numbers)[part] = sum;
    }
}
