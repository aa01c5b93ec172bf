/* Eight moves at once with AVX-512: each lane of a vector holds the bitboard of one of them. */
#pragma once

#include "games/reversi/moves.h"

enum { MOVE_LANES = 8 };
typedef uint64_t EightBoards __attribute__((vector_size(8 * MOVE_LANES), may_alias));

DEFINE_MOVES(moves_of_eight, EightBoards)

ALWAYS_INLINE EightBoards eight_of(uint64_t bits)
{
    return (EightBoards){0} + bits;
}

ALWAYS_INLINE __mmask8 lanes_that_meet(EightBoards a, EightBoards b)
{
    return _mm512_test_epi64_mask((__m512i)a, (__m512i)b);
}

ALWAYS_INLINE EightBoards leading_zeros_of_eight(EightBoards boards)
{
    return (EightBoards)_mm512_lzcnt_epi64((__m512i)boards);
}

/* Unlike those of C, these shifts give 0 for a count of 64 or more. */
ALWAYS_INLINE EightBoards shifted_up(uint64_t bits, EightBoards counts)
{
    return (EightBoards)_mm512_sllv_epi64((__m512i)eight_of(bits), (__m512i)counts);
}

ALWAYS_INLINE EightBoards shifted_down(uint64_t bits, EightBoards counts)
{
    return (EightBoards)_mm512_srlv_epi64((__m512i)eight_of(bits), (__m512i)counts);
}

ALWAYS_INLINE uint64_t without_lowest(uint64_t squares, int count)
{
    return _pdep_u64(UINT64_MAX << count, squares);
}

/* The lowest eight of `squares`, one to a lane. Lanes that are left over are 0. */
ALWAYS_INLINE EightBoards deal_squares(uint64_t squares)
{
    __m512i pairs = (__m512i)eight_of(squares);
#pragma GCC unroll 3
    for (int lane = 2; lane < MOVE_LANES; lane += 2)
        pairs = _mm512_mask_set1_epi64(pairs, (__mmask8)(3 << lane),
                                       (long long)without_lowest(squares, lane));
    EightBoards rest =
        (EightBoards)pairs & ((EightBoards)pairs - (EightBoards){0, 1, 0, 1, 0, 1, 0, 1});
    return rest & -rest;
}

/* Adds the flips along the line that shifts by `shift`. The first square that is not in `runs`
 * stops a ray, so one that wraps round the board does no harm. */
ALWAYS_INLINE EightBoards add_line_flips(EightBoards flips, EightBoards own, EightBoards runs,
                                         EightBoards squares, int shift)
{
    enum { A_OR_B_AND_C = 0xF8, A_OR_B_BUT_NOT_C = 0xF4 }; /* Truth tables. */
    uint64_t up = 0, down = 0;
#pragma GCC unroll 7
    for (int step = 1; step < 8; step++) {
        up |= bit_at(step * shift);
        down |= bit_at(63 - step * shift);
    }
    EightBoards ray = shifted_up(up, squares), stops = ray & ~runs, before = (stops - 1) & ~stops;
    __m512i sum = _mm512_mask_ternarylogic_epi64((__m512i)flips, lanes_that_meet(before + 1, own),
                                                 (__m512i)ray, (__m512i)before, A_OR_B_AND_C);
    ray = shifted_down(down, squares ^ 63);
    EightBoards distance = leading_zeros_of_eight(ray & ~runs);
    return (EightBoards)_mm512_mask_ternarylogic_epi64(
        sum, lanes_that_meet(shifted_down(bit_at(63), distance), own), (__m512i)ray,
        (__m512i)shifted_down(UINT64_MAX, distance), A_OR_B_BUT_NOT_C);
}

ALWAYS_INLINE EightBoards flips_of_eight(EightBoards own, EightBoards other, EightBoards squares)
{
    EightBoards inner = other & INNER_COLUMNS, none = {0};
    return add_line_flips(add_line_flips(none, own, inner, squares, 1), own, other, squares, 8) |
           add_line_flips(add_line_flips(none, own, inner, squares, 9), own, inner, squares, 7);
}
