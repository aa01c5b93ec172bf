/* Mobility and flips, inlined into each CPU path. All paths give the same results. */
#pragma once

#include "games/reversi/board.h"

/* Defines `name`(own, other), the legal moves, for `Bits`: one board, or a vector of boards. */
#define DEFINE_MOVES(name, Bits)                                                                   \
    ALWAYS_INLINE Bits name##_along(Bits own, Bits other, int shift)                               \
    {                                                                                              \
        Bits up = other & own << shift, down = other & own >> shift;                               \
        up |= other & up << shift;                                                                 \
        down |= other & down >> shift;                                                             \
        Bits pairs_up = other & other << shift, pairs_down = pairs_up >> shift;                    \
        for (int i = 0; i < 2; i++) {                                                              \
            up |= pairs_up & up << 2 * shift;                                                      \
            down |= pairs_down & down >> 2 * shift;                                                \
        }                                                                                          \
        return up << shift | down >> shift;                                                        \
    }                                                                                              \
                                                                                                   \
    ALWAYS_INLINE Bits name(Bits own, Bits other)                                                  \
    {                                                                                              \
        Bits inner = other & INNER_COLUMNS;                                                        \
        return (name##_along(own, inner, 1) | name##_along(own, other, 8) |                        \
                name##_along(own, inner, 9) | name##_along(own, inner, 7)) &                       \
               ~(own | other);                                                                     \
    }

#ifdef CPU_PATH_AVX2
#include <immintrin.h>

/* A vector's four lanes are the four directions. */
#define DIRECTION_SHIFTS _mm256_setr_epi64x(1, 8, 9, 7)

/* A bitboard in every lane. Code that plays move after move keeps its boards so. */
typedef __m256i Discs;

ALWAYS_INLINE Discs discs_from(uint64_t bits)
{
    return _mm256_set1_epi64x((long long)bits);
}

ALWAYS_INLINE uint64_t bits_of(Discs discs)
{
    return (uint64_t)_mm_cvtsi128_si64(_mm256_castsi256_si128(discs));
}

ALWAYS_INLINE Discs union_of_lanes(__m256i lanes)
{
    lanes |= _mm256_shuffle_epi32(lanes, 0x4E);
    return lanes | _mm256_permute4x64_epi64(lanes, 0x4E);
}

/* The squares that flank a run of `other`, empty or not. */
ALWAYS_INLINE uint64_t flanking_squares(Discs own, Discs other)
{
    const __m256i one = DIRECTION_SHIFTS, two = one + one;
    const long long inner = (long long)INNER_COLUMNS;
    other &= _mm256_setr_epi64x(inner, -1, inner, inner);
    __m256i up = other & _mm256_sllv_epi64(own, one), down = other & _mm256_srlv_epi64(own, one);
    up |= other & _mm256_sllv_epi64(up, one);
    down |= other & _mm256_srlv_epi64(down, one);
    __m256i pairs_up = other & _mm256_sllv_epi64(other, one);
    __m256i pairs_down = _mm256_srlv_epi64(pairs_up, one);
    for (int i = 0; i < 2; i++) {
        up |= pairs_up & _mm256_sllv_epi64(up, two);
        down |= pairs_down & _mm256_srlv_epi64(down, two);
    }
    return bits_of(union_of_lanes(_mm256_sllv_epi64(up, one) | _mm256_srlv_epi64(down, one)));
}

#ifdef CPU_PATH_AVX512
ALWAYS_INLINE Discs flipped_discs(Discs own, Discs other, int square)
{
    const __m256i all = discs_from(UINT64_MAX);
    __m256i ray = _mm256_load_si256((const __m256i *)board_tables.rays[square].up),
            stops = _mm256_andnot_si256(other, ray);
    __m256i through_stop = (stops ^ _mm256_add_epi64(stops, all)) & ray;
    __m256i flips =
        _mm256_maskz_andnot_epi64(_mm256_test_epi64_mask(through_stop, own), own, through_stop);

    /* Downwards, counting leading zeros finds the first stop. */
    ray = _mm256_load_si256((const __m256i *)board_tables.rays[square].down);
    __m256i distance = _mm256_lzcnt_epi64(_mm256_andnot_si256(other, ray));
    __mmask8 closed =
        _mm256_test_epi64_mask(_mm256_srlv_epi64(discs_from(bit_at(63)), distance), own);
    return union_of_lanes(_mm256_mask_or_epi64(
        flips, closed, flips, _mm256_andnot_si256(_mm256_srlv_epi64(all, distance), ray)));
}
#else
ALWAYS_INLINE Discs flipped_discs(Discs own, Discs other, int square)
{
    const __m256i one = DIRECTION_SHIFTS, two = one + one, four = two + two;

    /* Upwards, a borrow runs through the enemy discs to the first square that is not one. */
    __m256i ray = _mm256_load_si256((const __m256i *)board_tables.rays[square].up);
    __m256i stops = _mm256_andnot_si256(other, ray);
    __m256i through_stop = (stops ^ _mm256_add_epi64(stops, discs_from(UINT64_MAX))) & ray;
    __m256i run = _mm256_andnot_si256(own, through_stop);
    __m256i flips = _mm256_andnot_si256(_mm256_cmpeq_epi64(run, through_stop), run);

    /* Downwards, the first stop is ours if our stops outweigh the empty ones. */
    ray = _mm256_load_si256((const __m256i *)board_tables.rays[square].down);
    stops = _mm256_andnot_si256(other, ray);
    __m256i closed = _mm256_cmpgt_epi64(own & ray, _mm256_andnot_si256(own, stops));
    stops |= _mm256_srlv_epi64(stops, one);
    stops |= _mm256_srlv_epi64(stops, two);
    stops |= _mm256_srlv_epi64(stops, four);
    return union_of_lanes(flips | _mm256_andnot_si256(stops, ray & closed));
}

#endif

/* How many discs a move on the only empty square flips. */
ALWAYS_INLINE int count_last_flips(uint64_t own, int square)
{
    int count = 0;
#pragma GCC unroll 4
    for (int way = 0; way < 4; way++)
        count += board_tables.last_flips[board_tables.place_in_line[square][way]]
                                        [_pext_u64(own, board_tables.lines[square][way])];
    return count;
}

#else

/* The board, and its image upside down. What runs upwards in the image runs downwards on the board,
 * so one shift serves both directions. */
typedef uint64_t Discs __attribute__((vector_size(16), may_alias));

ALWAYS_INLINE Discs discs_from(uint64_t bits)
{
    return (Discs){bits, __builtin_bswap64(bits)};
}

ALWAYS_INLINE uint64_t bits_of(Discs discs)
{
    return discs[0];
}

ALWAYS_INLINE uint64_t union_of_lanes(Discs lanes)
{
    return lanes[0] | __builtin_bswap64(lanes[1]);
}

ALWAYS_INLINE Discs flanking_upwards(Discs own, Discs other, int shift)
{
    Discs run = other & own << shift, pairs = other & other << shift;
    run |= other & run << shift;
    run |= pairs & run << 2 * shift;
    run |= pairs & run << 2 * shift;
    return run << shift;
}

ALWAYS_INLINE uint64_t flanking_squares(Discs own, Discs other)
{
    Discs inner = other & INNER_COLUMNS;
    uint64_t across = inner[0], left = across & own[0] >> 1, pairs = across & across >> 1;
    left |= across & left >> 1;
    left |= pairs & left >> 2;
    left |= pairs & left >> 2;
    /* To the right, a carry runs through the discs. */
    uint64_t right = across + (across & own[0] << 1);
    return left >> 1 | right |
           union_of_lanes(flanking_upwards(own, other, 8) | flanking_upwards(own, inner, 9) |
                          flanking_upwards(own, inner, 7));
}

ALWAYS_INLINE Discs flipped_discs(Discs own, Discs other, int square)
{
    Discs flips = {0};
#pragma GCC unroll 3
    for (int way = 0; way < 3; way++) {
        /* A borrow runs through the enemy discs to the first square that is not one. */
        Discs ray = ((const Discs *)board_tables.mirrored_rays[square])[way], stops = ray & ~other;
        Discs before_anchor = (stops & -stops & own) - 1;
        flips |= (before_anchor + (before_anchor >> 63)) & ray;
    }
    int x = square % 8, shift = square - x;
    unsigned anchors =
        board_tables.row_anchors[x][(uint8_t)(other[0] >> shift)] & (unsigned)(own[0] >> shift);
    return discs_from(union_of_lanes(flips) | (uint64_t)board_tables.row_flips[x][anchors]
                                                  << shift);
}

ALWAYS_INLINE int count_last_flips(uint64_t own, int square)
{
    /* A multiplication gathers each line into a byte. A diagonal is indexed by its columns. */
    const uint64_t *lines = board_tables.lines[square];
    int x = square % 8, y = square / 8;
    const uint8_t *across = board_tables.last_flips[x];
    return across[(uint8_t)(own >> 8 * y)] +
           board_tables.last_flips[y][(own >> x & COLUMN_A) * 0x0102040810204080 >> 56] +
           across[(own & lines[2]) * COLUMN_A >> 56] + across[(own & lines[3]) * COLUMN_A >> 56];
}
#endif

ALWAYS_INLINE uint64_t board_moves(Board board)
{
    return flanking_squares(discs_from(board.own), discs_from(board.other)) & board_empties(board);
}

ALWAYS_INLINE uint64_t board_flips(Board board, int square)
{
    return bits_of(flipped_discs(discs_from(board.own), discs_from(board.other), square));
}

/* One disc. A load is cheaper than a shift and a trip into the vector registers. */
ALWAYS_INLINE Discs disc_at(int square)
{
#ifdef CPU_PATH_AVX2
    return discs_from(board_tables.mirrored_squares[square][0]);
#else
    return *(const Discs *)board_tables.mirrored_squares[square];
#endif
}

ALWAYS_INLINE Board board_play(Board board, int square)
{
    return board_after(board, square, board_flips(board, square));
}
