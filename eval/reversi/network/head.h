/* The part of a Reversi network above its rows: a linear term plus a rectified layer of 16. */
#pragma once

#include <string.h>

#include "eval/reversi/sample.h"
#include "games/reversi/moves.h"
#include "support/vector.h"

enum {
    NETWORK_WIDTH = 32,
    NETWORK_HIDDEN = 16,
    NETWORK_HEADS = 61,
    ACTIVATION_ONE = 128, /* 1.0 in a row, and in every layer's values. */
    WEIGHT_SHIFT = 10,    /* 1.0 in a head's weights is 1 << WEIGHT_SHIFT. */
    OUTPUT_DISCS = 16,    /* What an output of 1.0 is worth. */
};

typedef struct {
    _Alignas(32) int16_t bias[NETWORK_WIDTH];
    int16_t linear[NETWORK_WIDTH];
    int16_t hidden[NETWORK_WIDTH / 2][NETWORK_HIDDEN][2]; /* Inputs go in pairs. */
    int32_t hidden_bias[NETWORK_HIDDEN];
    int16_t output[NETWORK_HIDDEN];
    int32_t output_bias, unused[7];
} NetworkHead;

/* Offset by 128. Byte 2N is unit N and byte 2N+1 is unit 16+N. */
typedef uint8_t NetworkRow[NETWORK_WIDTH];

ALWAYS_INLINE int network_head_index(Board board)
{
    return min_int(count_bits(board_empties(board)), NETWORK_HEADS - 1);
}

#ifdef CPU_PATH_AVX2
/* The low bytes' sums are recovered at the end, which saves widening each row. */
typedef struct {
    __m256i words, high_bytes;
} RowSum;

/* An initialiser would make gcc keep the sum in memory. */
ALWAYS_INLINE void clear_sum(RowSum *sum)
{
    sum->words = sum->high_bytes = _mm256_setzero_si256();
}

ALWAYS_INLINE void add_row(RowSum *sum, const uint8_t *row)
{
    __m256i words = _mm256_load_si256((const __m256i *)row);
    sum->words = _mm256_add_epi16(sum->words, words);
    sum->high_bytes = _mm256_add_epi16(sum->high_bytes, _mm256_srli_epi16(words, 8));
    __asm__("" : "+x"(sum->words), "+x"(sum->high_bytes)); /* Or gcc spills every row. */
}

/* Adds the products, in pairs. */
ALWAYS_INLINE __m256i add_pairs(__m256i sums, __m256i inputs, const void *weights)
{
#ifdef CPU_PATH_AVX512
    __asm__("vpdpwssd %2, %1, %0" : "+v"(sums) : "v"(inputs), "m"(*(const __m256i *)weights));
#else
    sums = _mm256_add_epi32(sums, _mm256_madd_epi16(inputs, *(const __m256i *)weights));
    __asm__("" : "+x"(sums)); /* Or gcc puts off the additions, and spills the products. */
#endif
    return sums;
}

/* Named vectors stay in registers, where arrays of them would not. */
ALWAYS_INLINE int32_t run_head(const NetworkHead *head, const RowSum *sum)
{
    const __m256i zero = _mm256_setzero_si256(), *bias = (const __m256i *)head->bias;
    __m256i low = _mm256_add_epi16(
        _mm256_sub_epi16(sum->words, _mm256_slli_epi16(sum->high_bytes, 8)), bias[0]);
    __m256i high = _mm256_add_epi16(sum->high_bytes, bias[1]);
    __m256i total =
        add_pairs(add_pairs(zero, low, head->linear), high, head->linear + NETWORK_WIDTH / 2);
    _Alignas(32) int32_t pairs[NETWORK_WIDTH / 2];
    ((__m256i *)pairs)[0] = _mm256_max_epi16(low, zero);
    ((__m256i *)pairs)[1] = _mm256_max_epi16(high, zero);
    KEEP_IN_MEMORY(pairs); /* Broadcasts from memory are free; from registers they are not. */
    __m256i first = ((const __m256i *)head->hidden_bias)[0],
            second = ((const __m256i *)head->hidden_bias)[1], odd_first = zero, odd_second = zero;
#pragma GCC unroll 8
    for (int pair = 0; pair < NETWORK_WIDTH / 2; pair += 2) {
        __m256i even = _mm256_set1_epi32(pairs[pair]), odd = _mm256_set1_epi32(pairs[pair + 1]);
        first = add_pairs(first, even, head->hidden[pair]);
        second = add_pairs(second, even, head->hidden[pair] + NETWORK_HIDDEN / 2);
        odd_first = add_pairs(odd_first, odd, head->hidden[pair + 1]);
        odd_second = add_pairs(odd_second, odd, head->hidden[pair + 1] + NETWORK_HIDDEN / 2);
    }
    __m256i packed =
        _mm256_packs_epi32(_mm256_srai_epi32(_mm256_add_epi32(first, odd_first), WEIGHT_SHIFT),
                           _mm256_srai_epi32(_mm256_add_epi32(second, odd_second), WEIGHT_SHIFT));
    packed = _mm256_max_epi16(_mm256_permute4x64_epi64(packed, 0xD8), zero);
    total = _mm256_add_epi32(total, _mm256_madd_epi16(packed, *(const __m256i *)head->output));
    __m128i rest = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
    rest = _mm_add_epi32(rest, _mm_shuffle_epi32(rest, 0x4E));
    rest = _mm_add_epi32(rest, _mm_shuffle_epi32(rest, 0xB1));
    return (int32_t)((uint32_t)_mm_cvtsi128_si32(rest) + (uint32_t)head->output_bias);
}

#else
typedef struct {
    Uint16x8 words[2], high_bytes[2];
} RowSum;

ALWAYS_INLINE void clear_sum(RowSum *sum)
{
    for (int half = 0; half < 2; half++)
        sum->words[half] = sum->high_bytes[half] = (Uint16x8){0};
}

ALWAYS_INLINE void add_row(RowSum *sum, const uint8_t *row)
{
    for (int half = 0; half < 2; half++) {
        sum->words[half] += ((const Uint16x8 *)row)[half];
        sum->high_bytes[half] += ((const Uint16x8 *)row)[half] >> 8;
    }
#ifdef __x86_64__
    __asm__(""
            : "+x"(sum->words[0]), "+x"(sum->words[1]), "+x"(sum->high_bytes[0]),
              "+x"(sum->high_bytes[1]));
#endif
}

/* Sums are unsigned so that they wrap as AVX2's do, whatever a file holds. */
ALWAYS_INLINE int32_t run_head(const NetworkHead *head, const RowSum *sum)
{
    enum { PARTS = 4 };
    Uint32x4 total = {(uint32_t)head->output_bias}, hidden[PARTS], pairs[PARTS];
    for (int part = 0; part < PARTS; part++) {
        Uint16x8 sums = sum->high_bytes[part % 2];
        if (part < 2)
            sums = sum->words[part] - (sums << 8);
        Int16x8 units = (Int16x8)(sums + ((const Uint16x8 *)head->bias)[part]);
        total += dot_pairs(units, ((const Int16x8 *)head->linear)[part]);
        pairs[part] = (Uint32x4)(units & ~(units >> 15));
        hidden[part] = ((const Uint32x4 *)head->hidden_bias)[part];
    }
#pragma GCC unroll 16
    for (int pair = 0; pair < NETWORK_WIDTH / 2; pair++)
#pragma GCC unroll 4
        for (int part = 0; part < PARTS; part++)
            hidden[part] += dot_pairs((Int16x8)((Uint32x4){0} + pairs[pair / 4][pair % 4]),
                                      ((const Int16x8 *)head->hidden[pair])[part]);
    int32_t sums[NETWORK_HIDDEN];
    Int16x8 active[2];
    memcpy(sums, hidden, sizeof sums);
#pragma omp simd
    for (int i = 0; i < NETWORK_HIDDEN; i++)
        ((int16_t *)active)[i] = (int16_t)clamp_int(sums[i] >> WEIGHT_SHIFT, 0, INT16_MAX);
    for (int half = 0; half < 2; half++)
        total += dot_pairs(active[half], ((const Int16x8 *)head->output)[half]);
    return (int32_t)(total[0] + total[1] + total[2] + total[3]);
}
#endif

ALWAYS_INLINE int head_score(const NetworkHead *heads, Board board, const RowSum *sum)
{
    const NetworkHead *head = &heads[network_head_index(board)];
    __asm__("" : "+r"(head)); /* One register then addresses all of it. */
    int32_t output =
        run_head(head, sum) / ((ACTIVATION_ONE << WEIGHT_SHIFT) / (OUTPUT_DISCS * DISC));
    return clamp_int(output, -MAX_ESTIMATE, MAX_ESTIMATE);
}
