/* The inputs of the network whose files are of the kind `reversi-network`: 32 patterns (rows,
 * columns, diagonals and 3x3 corners), each with rows of its own, and each side's moves. */
#pragma once

#include "eval/reversi/network/patterns.h"

enum {
    UNTIED_PATTERNS = 32,
    UNTIED_PATTERN_ROWS = 20 * 6561 + 4 * (2187 + 729 + 19683),
    UNTIED_ROWS = UNTIED_PATTERN_ROWS + 2 * MOBILITY_ROWS,
};

extern uint16_t untied_digits[8][256][UNTIED_PATTERNS];

/* Twenty patterns of 8 squares come first, then four each of 7, 6 and 9. */
ALWAYS_INLINE unsigned untied_first_row(unsigned pattern)
{
    if (pattern < 20)
        return pattern * 6561;
    if (pattern < 24)
        return 20 * 6561 + (pattern - 20) * 2187;
    if (pattern < 28)
        return 20 * 6561 + 4 * 2187 + (pattern - 24) * 729;
    return 20 * 6561 + 4 * (2187 + 729) + (pattern - 28) * 19683;
}
