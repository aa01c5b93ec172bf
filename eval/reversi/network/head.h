/* The arithmetic of the Reversi network, for each CPU path: the sum of its rows, and above that a
 * linear term plus a rectified layer of 16. All sums wrap alike, whatever a file holds.
 *
 * A row is added as 16-bit words, and its high bytes once more by themselves. The low bytes' sums
 * are recovered at the end, which saves widening each row. */
#pragma once

#include <string.h>

#include "eval/reversi/network/layout.h"
#include "support/vector.h"

typedef struct {
    int32_t score;
    int32_t first_hidden; /* That unit's sum, before it is rectified. */
} HeadOutput;

#ifdef CPU_PATH_AVX2
/* The output, from the hidden layer's sums and the linear term's. */
ALWAYS_INLINE HeadOutput run_top(const HeadTop *top, __m256i first, __m256i second, __m256i total)
{
    __m256i packed = _mm256_packs_epi32(_mm256_srai_epi32(first, WEIGHT_SHIFT),
                                        _mm256_srai_epi32(second, WEIGHT_SHIFT));
    packed = _mm256_max_epi16(_mm256_permute4x64_epi64(packed, 0xD8), _mm256_setzero_si256());
    total = _mm256_add_epi32(total, _mm256_madd_epi16(packed, *(const __m256i *)top->output));
    __m128i rest = _mm_add_epi32(_mm256_castsi256_si128(total), _mm256_extracti128_si256(total, 1));
    rest = _mm_add_epi32(rest, _mm_shuffle_epi32(rest, 0x4E));
    rest = _mm_add_epi32(rest, _mm_shuffle_epi32(rest, 0xB1));
    return (HeadOutput){(int32_t)((uint32_t)_mm_cvtsi128_si32(rest) + (uint32_t)top->output_bias),
                        _mm256_cvtsi256_si32(first)};
}
#endif

#if defined(CPU_PATH_AVX512)
typedef uint8_t Bytes __attribute__((vector_size(64), may_alias));

typedef struct {
    __m512i words, high_bytes;
} RowSum;

/* An initialiser would make gcc keep the sum in memory. */
ALWAYS_INLINE void clear_sum(RowSum *sum)
{
    sum->words = sum->high_bytes = _mm512_setzero_si512();
}

ALWAYS_INLINE void add_row(RowSum *sum, const uint8_t *row)
{
    __m512i words = _mm512_load_si512(row);
    __asm__("" : "+v"(words)); /* Or gcc loads it twice. */
    sum->words = _mm512_add_epi16(sum->words, words);
    sum->high_bytes = _mm512_add_epi16(sum->high_bytes, _mm512_srli_epi16(words, 8));
    __asm__("" : "+v"(sum->words), "+v"(sum->high_bytes)); /* Or gcc spills every row. */
}

/* Adds the products, in pairs. */
ALWAYS_INLINE __m512i add_pairs(__m512i sums, __m512i inputs, const void *weights)
{
    __asm__("vpdpwssd %2, %1, %0" : "+v"(sums) : "v"(inputs), "m"(*(const __m512i_u *)weights));
    return sums;
}

ALWAYS_INLINE HeadOutput run_head(NetworkHead head, const RowSum *sum)
{
    const __m512i zero = _mm512_setzero_si512();
    __m512i low = _mm512_sub_epi16(sum->words, _mm512_slli_epi16(sum->high_bytes, 8));
    __m512i total = zero;
    _Alignas(64) int32_t pairs[NETWORK_WIDTH / 2];
#pragma GCC unroll 2
    for (int unit = 0; unit < NETWORK_WIDTH; unit += 32) {
        __m512i units =
            _mm512_add_epi16(unit ? sum->high_bytes : low, _mm512_loadu_si512(head.bias + unit));
        total = add_pairs(total, units, head.linear + unit);
        _mm512_store_si512(pairs + unit / 2, _mm512_max_epi16(units, zero));
    }
    KEEP_IN_MEMORY(pairs); /* Broadcasts from memory are free; from registers they are not. */
    __m512i a = _mm512_loadu_si512(head.top->hidden_bias), b = zero, c = zero, d = zero;
#pragma GCC unroll 8
    for (int pair = 0; pair < NETWORK_WIDTH / 2; pair += 4) {
        a = add_pairs(a, _mm512_set1_epi32(pairs[pair]), head.hidden[pair]);
        b = add_pairs(b, _mm512_set1_epi32(pairs[pair + 1]), head.hidden[pair + 1]);
        c = add_pairs(c, _mm512_set1_epi32(pairs[pair + 2]), head.hidden[pair + 2]);
        d = add_pairs(d, _mm512_set1_epi32(pairs[pair + 3]), head.hidden[pair + 3]);
    }
    __m512i hidden = _mm512_add_epi32(_mm512_add_epi32(a, b), _mm512_add_epi32(c, d));
    return run_top(
        head.top, _mm512_castsi512_si256(hidden), _mm512_extracti64x4_epi64(hidden, 1),
        _mm256_add_epi32(_mm512_castsi512_si256(total), _mm512_extracti64x4_epi64(total, 1)));
}

#elif defined(CPU_PATH_AVX2)
typedef uint8_t Bytes __attribute__((vector_size(32), may_alias));

typedef struct {
    __m256i words, high_bytes;
} PartSum;

/* Named vectors stay in registers, where arrays of them would not. */
typedef struct {
    PartSum first, second;
} RowSum;

ALWAYS_INLINE void clear_sum(RowSum *sum)
{
    sum->first.words = sum->first.high_bytes = _mm256_setzero_si256();
    sum->second.words = sum->second.high_bytes = _mm256_setzero_si256();
}

ALWAYS_INLINE void add_part(PartSum *sum, const uint8_t *bytes)
{
    __m256i words = _mm256_load_si256((const __m256i *)bytes);
    sum->words = _mm256_add_epi16(sum->words, words);
    sum->high_bytes = _mm256_add_epi16(sum->high_bytes, _mm256_srli_epi16(words, 8));
    __asm__("" : "+x"(sum->words), "+x"(sum->high_bytes)); /* Or gcc spills every row. */
}

ALWAYS_INLINE void add_row(RowSum *sum, const uint8_t *row)
{
    add_part(&sum->first, row);
    add_part(&sum->second, row + sizeof(__m256i));
}

/* Adds the products, in pairs. */
ALWAYS_INLINE __m256i add_pairs(__m256i sums, __m256i inputs, const void *weights)
{
    sums = _mm256_add_epi32(sums, _mm256_madd_epi16(inputs, *(const __m256i *)weights));
    __asm__("" : "+x"(sums)); /* Or gcc puts off the additions, and spills the products. */
    return sums;
}

ALWAYS_INLINE HeadOutput run_head(NetworkHead head, const RowSum *sum)
{
    const __m256i zero = _mm256_setzero_si256();
    __m256i total = zero;
    _Alignas(32) int32_t pairs[NETWORK_WIDTH / 2];
#pragma GCC unroll 4
    for (int unit = 0; unit < NETWORK_WIDTH; unit += 16) {
        const PartSum *part = unit % (NETWORK_WIDTH / 2) ? &sum->second : &sum->first;
        __m256i units = part->high_bytes;
        if (unit < NETWORK_WIDTH / 2)
            units = _mm256_sub_epi16(part->words, _mm256_slli_epi16(units, 8));
        units = _mm256_add_epi16(units, *(const __m256i *)(head.bias + unit));
        total = add_pairs(total, units, head.linear + unit);
        *(__m256i *)(pairs + unit / 2) = _mm256_max_epi16(units, zero);
    }
    KEEP_IN_MEMORY(pairs); /* Broadcasts from memory are free; from registers they are not. */
    __m256i first = ((const __m256i *)head.top->hidden_bias)[0],
            second = ((const __m256i *)head.top->hidden_bias)[1], odd_first = zero,
            odd_second = zero;
#pragma GCC unroll 16
    for (int pair = 0; pair < NETWORK_WIDTH / 2; pair += 2) {
        __m256i even = _mm256_set1_epi32(pairs[pair]), odd = _mm256_set1_epi32(pairs[pair + 1]);
        first = add_pairs(first, even, head.hidden[pair]);
        second = add_pairs(second, even, head.hidden[pair] + NETWORK_HIDDEN / 2);
        odd_first = add_pairs(odd_first, odd, head.hidden[pair + 1]);
        odd_second = add_pairs(odd_second, odd, head.hidden[pair + 1] + NETWORK_HIDDEN / 2);
    }
    return run_top(head.top, _mm256_add_epi32(first, odd_first),
                   _mm256_add_epi32(second, odd_second), total);
}

#else
typedef uint8_t Bytes __attribute__((vector_size(16), may_alias));

enum { ROW_PARTS = NETWORK_WIDTH / sizeof(Uint16x8) };

typedef struct {
    Uint16x8 words[ROW_PARTS], high_bytes[ROW_PARTS];
} RowSum;

ALWAYS_INLINE void clear_sum(RowSum *sum)
{
#pragma GCC unroll 4
    for (int part = 0; part < ROW_PARTS; part++)
        sum->words[part] = sum->high_bytes[part] = (Uint16x8){0};
}

ALWAYS_INLINE void add_row(RowSum *sum, const uint8_t *row)
{
#pragma GCC unroll 4
    for (int part = 0; part < ROW_PARTS; part++) {
        sum->words[part] += ((const Uint16x8 *)row)[part];
        sum->high_bytes[part] += ((const Uint16x8 *)row)[part] >> 8;
        KEEP_IN_REGISTER(sum->words[part]);
        KEEP_IN_REGISTER(sum->high_bytes[part]);
    }
}

ALWAYS_INLINE HeadOutput run_head(NetworkHead head, const RowSum *sum)
{
    enum { HIDDEN_PARTS = NETWORK_HIDDEN / 4 };
    Uint32x4 total = {(uint32_t)head.top->output_bias}, hidden[HIDDEN_PARTS], pairs[2 * ROW_PARTS];
#pragma GCC unroll 8
    for (int part = 0; part < 2 * ROW_PARTS; part++) {
        Uint16x8 sums = sum->high_bytes[part % ROW_PARTS];
        if (part < ROW_PARTS)
            sums = sum->words[part] - (sums << 8);
        Int16x8 units = (Int16x8)(sums + ((const Uint16x8 *)head.bias)[part]);
        total += dot_pairs(units, ((const Int16x8 *)head.linear)[part]);
        pairs[part] = (Uint32x4)(units & ~(units >> 15));
    }
    PairSums products[HIDDEN_PARTS] = {0};
#pragma GCC unroll 32
    for (int pair = 0; pair < NETWORK_WIDTH / 2; pair++) {
#pragma GCC unroll 4
        for (int part = 0; part < HIDDEN_PARTS; part++)
            add_dot_pairs(&products[part], (Int16x8)((Uint32x4){0} + pairs[pair / 4][pair % 4]),
                          ((const Int16x8 *)head.hidden[pair])[part]);
    }
    for (int part = 0; part < HIDDEN_PARTS; part++)
        hidden[part] =
            total_of_pairs(products[part]) + ((const Uint32x4 *)head.top->hidden_bias)[part];
    int32_t sums[NETWORK_HIDDEN];
    Int16x8 active[2];
    memcpy(sums, hidden, sizeof sums);
#pragma omp simd
    for (int i = 0; i < NETWORK_HIDDEN; i++)
        ((int16_t *)active)[i] = (int16_t)clamp_int(sums[i] >> WEIGHT_SHIFT, 0, INT16_MAX);
    for (int half = 0; half < 2; half++)
        total += dot_pairs(active[half], ((const Int16x8 *)head.top->output)[half]);
    return (HeadOutput){(int32_t)(total[0] + total[1] + total[2] + total[3]), sums[0]};
}
#endif

/* For rows so small that their sum fits in bytes, which are cheaper to add. */
ALWAYS_INLINE void add_four_rows(RowSum *sum, const uint8_t *a, const uint8_t *b, const uint8_t *c,
                                 const uint8_t *d)
{
    Bytes parts[NETWORK_WIDTH / sizeof(Bytes)];
#pragma GCC unroll 4
    for (size_t i = 0; i < NETWORK_WIDTH / sizeof(Bytes); i++)
        parts[i] = ((const Bytes *)a)[i] + ((const Bytes *)b)[i] + ((const Bytes *)c)[i] +
                   ((const Bytes *)d)[i];
    add_row(sum, (const uint8_t *)parts);
}
