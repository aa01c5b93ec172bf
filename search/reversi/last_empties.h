/* The solver's last three empty squares, written out. Each function answers whether the mover's
 * final margin exceeds alpha, in discs, and fails soft. */
#pragma once

#include "games/reversi/moves.h"

enum { NO_MOVE_SCORE = -100 };

ALWAYS_INLINE int final_margin(Discs own, Discs other)
{
    return board_final_margin((Board){bits_of(own), bits_of(other)});
}

ALWAYS_INLINE int solve_1(uint64_t own, int alpha, int square)
{
    int margin = 2 * count_bits(own) - 63, flips = count_last_flips(own, square);
    if (flips)
        return margin + 2 * flips + 1;
    int unplayed = margin > 0 ? margin + 1 : margin - 1;
    if (unplayed <= alpha)
        return unplayed;
    flips = count_last_flips(~own, square);
    return flips ? margin - 2 * flips - 1 : unplayed;
}

ALWAYS_INLINE int best_of_2(uint64_t *nodes, Discs own, Discs other, int alpha, int a, int b)
{
    int best = NO_MOVE_SCORE;
    uint64_t flips = bits_of(flipped_discs(own, other, a));
    uint64_t other_flips = bits_of(flipped_discs(own, other, b));
    if (flips) {
        ++*nodes;
        best = -solve_1(bits_of(other) ^ flips, -alpha - 1, b);
        if (best > alpha)
            return best;
    }
    if (other_flips) {
        ++*nodes;
        best = max_int(best, -solve_1(bits_of(other) ^ other_flips, -alpha - 1, a));
    }
    return best;
}

ALWAYS_INLINE int solve_2(uint64_t *nodes, Discs own, Discs other, int alpha, int a, int b)
{
    ++*nodes;
    int best = best_of_2(nodes, own, other, alpha, a, b);
    if (best != NO_MOVE_SCORE)
        return best;
    best = best_of_2(nodes, other, own, -alpha - 1, a, b);
    return best != NO_MOVE_SCORE ? -best : final_margin(own, other);
}

/* The score of a move at `a`, if it is legal. */
ALWAYS_INLINE int try_of_3(uint64_t *nodes, Discs own, Discs other, int alpha, int a, int b, int c)
{
    if (!(board_tables.neighbours[a] & bits_of(other)))
        return NO_MOVE_SCORE;
    Discs flips = flipped_discs(own, other, a);
    if (!bits_of(flips))
        return NO_MOVE_SCORE;
    return -solve_2(nodes, other ^ flips, own ^ flips ^ disc_at(a), -alpha - 1, b, c);
}

ALWAYS_INLINE int solve_3(uint64_t *nodes, Discs own, Discs other, int alpha, int a, int b, int c)
{
    ++*nodes;
    for (int sign = 1;; sign = -1) {
        int best = try_of_3(nodes, own, other, alpha, a, b, c);
        if (best <= alpha)
            best = max_int(best, try_of_3(nodes, own, other, alpha, b, a, c));
        if (best <= alpha)
            best = max_int(best, try_of_3(nodes, own, other, alpha, c, a, b));
        if (best != NO_MOVE_SCORE)
            return sign * best;
        if (sign < 0)
            return -final_margin(own, other);
        Discs passer = own;
        own = other;
        other = passer;
        alpha = -alpha - 1;
    }
}
