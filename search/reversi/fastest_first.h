/* The order in which the solver tries moves: first the one that is likely to be proved fastest.
 * AVX-512 ranks eight moves at once, and gives the same order as the other paths. */
#pragma once

#include "games/reversi/moves.h"

enum { MOST_RANKED = 16 };

#define EDGES (EDGE_ROWS | COLUMN_A | COLUMN_H)

/* What a move gains by its own square. */
enum {
    IN_ODD_QUADRANT = 1,
    IN_CORNER = 7,
    ON_EDGE = 2,
    BESIDE_CORNER = -4,
    LONE = -2,
    KNOWN_BEST = 1000
};
/* What it loses for each reply, and more for one of these kinds. */
enum { REPLY = 8, LONE_REPLY = 9, CORNER_REPLY = 9, EDGE_REPLY = 2 };
/* It gains for each other move that stays the mover's alone, and loses for each flipped disc that
 * is next to an empty square. */
enum { KEPT_MOVE = 2, EXPOSED_FLIP = 1 };
enum { BASE_MERIT = 1000 }; /* More than any move loses. */

/* A *rank* is a move's merit, then its index in the list, then its square. It is above 0. */
enum { INDEX_SHIFT = 6, MERIT_SHIFT = 10 };

typedef struct {
    _Alignas(64) uint64_t flips[MOST_RANKED];
    uint64_t replies[MOST_RANKED];
    int ranks[MOST_RANKED];
} RankedMoves;

/* What the moves of one position are ordered by. */
typedef struct {
    uint64_t empty, odd, moves, known_best;
} Choice;

ALWAYS_INLINE uint64_t beside_empty_corners(const Choice *at)
{
    return neighbours_of(at->empty & CORNERS);
}

#ifdef CPU_PATH_AVX512
#include "games/reversi/eight_moves.h"

DEFINE_NEIGHBOURS(neighbours_of_eight, EightBoards)

/* For each value of four bits, the sum of the weights of those that are set. */
ALWAYS_INLINE __m512i nibble_table(int a, int b, int c, int d)
{
    int first = a << 8 | b << 16 | (a + b) << 24, each = 0x01010101;
    return _mm512_set4_epi32(first + (c + d) * each, first + d * each, first + c * each, first);
}

/* These two weigh the squares of each row, and leave the sum in the row's byte. */
ALWAYS_INLINE EightBoards weigh_evenly(EightBoards squares, int weight)
{
    const uint64_t nibbles = 0x0F * COLUMN_A;
    __m512i table = nibble_table(weight, weight, weight, weight);
    return (EightBoards)_mm512_shuffle_epi8(table, (__m512i)(squares & nibbles)) +
           (EightBoards)_mm512_shuffle_epi8(table, (__m512i)(squares >> 4 & nibbles));
}

ALWAYS_INLINE EightBoards weigh_replies(EightBoards replies)
{
    enum { EDGE = REPLY + EDGE_REPLY, CORNER = EDGE + CORNER_REPLY };
    const uint64_t nibbles = 0x0F * COLUMN_A, edge_rows = 0x81 * COLUMN_A;
    __m512i left = (__m512i)(replies & nibbles), right = (__m512i)(replies >> 4 & nibbles);
    left =
        _mm512_mask_shuffle_epi8(_mm512_shuffle_epi8(nibble_table(EDGE, REPLY, REPLY, REPLY), left),
                                 edge_rows, nibble_table(CORNER, EDGE, EDGE, EDGE), left);
    right = _mm512_mask_shuffle_epi8(
        _mm512_shuffle_epi8(nibble_table(REPLY, REPLY, REPLY, EDGE), right), edge_rows,
        nibble_table(EDGE, EDGE, EDGE, CORNER), right);
    return (EightBoards)left + (EightBoards)right;
}

ALWAYS_INLINE EightBoards sum_rows(EightBoards bytes)
{
    return (EightBoards)_mm512_sad_epu8((__m512i)bytes, _mm512_setzero_si512());
}

ALWAYS_INLINE EightBoards reward(EightBoards merit, EightBoards move, uint64_t squares, int gain)
{
    return (EightBoards)_mm512_mask_add_epi64((__m512i)merit,
                                              lanes_that_meet(move, eight_of(squares)),
                                              (__m512i)merit, _mm512_set1_epi64(gain));
}

/* Fills the list from index `first`. */
ALWAYS_INLINE void rank_eight(const Choice *at, Discs own_discs, Discs other_discs, int first,
                              RankedMoves *list)
{
    EightBoards own = (EightBoards)_mm512_broadcastq_epi64(_mm256_castsi256_si128(own_discs));
    EightBoards other = (EightBoards)_mm512_broadcastq_epi64(_mm256_castsi256_si128(other_discs));
    EightBoards move = deal_squares(first ? without_lowest(at->moves, first) : at->moves);
    EightBoards square = leading_zeros_of_eight(move) ^ 63,
                flips = flips_of_eight(own, other, square);
    EightBoards replies = moves_of_eight(other ^ flips, own ^ flips ^ move);
    EightBoards near_empty = neighbours_of_eight(move ^ at->empty);

    EightBoards merit = reward(eight_of(BASE_MERIT), move, at->odd, IN_ODD_QUADRANT);
    merit = reward(merit, move, CORNERS, IN_CORNER);
    merit = reward(merit, move, EDGES, ON_EDGE);
    merit = reward(merit, move, beside_empty_corners(at), BESIDE_CORNER);
    merit = reward(merit, move, ~neighbours_of(at->empty), LONE);
    merit = reward(merit, move, at->known_best, KNOWN_BEST);
    merit += sum_rows(weigh_evenly(at->moves & ~(move | replies), KEPT_MOVE)) -
             sum_rows(weigh_replies(replies) + weigh_evenly(replies & ~near_empty, LONE_REPLY) +
                      weigh_evenly(flips & near_empty, EXPOSED_FLIP));

    EightBoards index = (EightBoards){0, 1, 2, 3, 4, 5, 6, 7} + (uint64_t)first;
    *(EightBoards *)(list->flips + first) = flips;
    *(EightBoards *)(list->replies + first) = replies;
    *(__m256i *)(list->ranks + first) = _mm512_maskz_cvtepi64_epi32(
        lanes_that_meet(move, move),
        (__m512i)(merit << MERIT_SHIFT | index << INDEX_SHIFT | square));
}

/* Few positions have so many moves. */
static __attribute__((noinline)) void rank_second_eight(Choice at, Discs own, Discs other,
                                                        RankedMoves *list)
{
    rank_eight(&at, own, other, MOVE_LANES, list);
}

/* The highest rank under `limit`, or 0. */
ALWAYS_INLINE int rank_below(const RankedMoves *list, int count, int limit)
{
    (void)count;
    __m256i first = *(const __m256i *)list->ranks,
            second = *(const __m256i *)(list->ranks + MOVE_LANES);
    __m256i limits = _mm256_set1_epi32(limit);
    first = _mm256_maskz_mov_epi32(_mm256_cmplt_epi32_mask(first, limits), first);
    first = _mm256_mask_max_epi32(first, _mm256_cmplt_epi32_mask(second, limits), first, second);
    __m128i four = _mm_max_epi32(_mm256_castsi256_si128(first), _mm256_extracti128_si256(first, 1));
    __m128i two = _mm_max_epi32(four, _mm_shuffle_epi32(four, 0x4E));
    return _mm_cvtsi128_si32(_mm_max_epi32(two, _mm_shuffle_epi32(two, 0xB1)));
}

/* Returns the highest rank. */
ALWAYS_INLINE int rank_moves(const Choice *at, Discs own, Discs other, RankedMoves *list)
{
    *(__m256i *)(list->ranks + MOVE_LANES) = _mm256_setzero_si256();
    if (count_bits(at->moves) > MOVE_LANES)
        rank_second_eight(*at, own, other, list);
    rank_eight(at, own, other, 0, list);
    return rank_below(list, MOST_RANKED, INT32_MAX);
}
#else
ALWAYS_INLINE int merit_of(const Choice *at, int square, uint64_t flips, uint64_t replies)
{
    uint64_t move = bit_at(square), near_empty = neighbours_of(at->empty ^ move);
    int of_square = IN_ODD_QUADRANT * (int)(at->odd >> square & 1) +
                    IN_CORNER * (int)(CORNERS >> square & 1) +
                    ON_EDGE * (int)(EDGES >> square & 1) +
                    BESIDE_CORNER * (int)(beside_empty_corners(at) >> square & 1) +
                    LONE * (int)(~neighbours_of(at->empty) >> square & 1) +
                    (move == at->known_best ? KNOWN_BEST : 0);
    int of_replies = REPLY * count_bits(replies) + LONE_REPLY * count_bits(replies & ~near_empty) +
                     CORNER_REPLY * count_bits(replies & CORNERS) +
                     EDGE_REPLY * count_bits(replies & EDGES);
    return BASE_MERIT + of_square - of_replies +
           KEPT_MOVE * count_bits(at->moves & ~(move | replies)) -
           EXPOSED_FLIP * count_bits(flips & near_empty);
}

ALWAYS_INLINE int rank_below(const RankedMoves *list, int count, int limit)
{
    int top = 0;
    for (int i = 0; i < count; i++)
        top = max_int(top, list->ranks[i] < limit ? list->ranks[i] : 0);
    return top;
}

ALWAYS_INLINE int rank_moves(const Choice *at, Discs own, Discs other, RankedMoves *list)
{
    int top = 0, index = 0;
    uint64_t moves = at->moves;
    do {
        int square = pop_bit(&moves);
        Discs flips = flipped_discs(own, other, square);
        uint64_t replies = flanking_squares(other ^ flips, own ^ flips ^ disc_at(square)) &
                           (at->empty ^ bit_at(square));
        list->flips[index] = bits_of(flips);
        list->replies[index] = replies;
        list->ranks[index] = merit_of(at, square, bits_of(flips), replies) << MERIT_SHIFT |
                             index << INDEX_SHIFT | square;
        top = max_int(top, list->ranks[index++]);
    } while (moves);
    return top;
}
#endif
