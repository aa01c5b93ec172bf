/* The 8-bit products that the Dots network spends its time on, in play and in training. */
#pragma once

#include <string.h>

#include "eval/dots/network/network.h"
#include "support/vector.h"

/* Each path defines Sums, a vector of 32-bit lanes; TILE, the points whose sums fit its registers;
 * and add_products, which adds four bytes of input, of at most 127, times four weights to each
 * lane. */
#if defined(CPU_PATH_AVX512)
#include <immintrin.h>

typedef int32_t Sums __attribute__((vector_size(64), may_alias));
enum { TILE = 8 };

ALWAYS_INLINE Sums add_products(Sums sums, int32_t quad, Sums weights)
{
    /* As an intrinsic, gcc 12 copies every sum before each step. */
    __asm__("vpdpbusd %2, %1, %0" : "+v"(sums) : "v"(_mm512_set1_epi32(quad)), "v"(weights));
    return sums;
}

#elif defined(CPU_PATH_AVX2)
#include <immintrin.h>

typedef int32_t Sums __attribute__((vector_size(32), may_alias));
enum { TILE = 2 };

ALWAYS_INLINE Sums add_products(Sums sums, int32_t quad, Sums weights)
{
    __m256i pairs = _mm256_maddubs_epi16(_mm256_set1_epi32(quad), (__m256i)weights);
    sums += (Sums)_mm256_madd_epi16(pairs, _mm256_set1_epi16(1));
    __asm__("" : "+x"(sums)); /* Or gcc puts off the additions, and spills the products. */
    return sums;
}

#else
typedef int32_t Sums __attribute__((vector_size(16), may_alias));
enum { TILE = 4 };

ALWAYS_INLINE Sums add_products(Sums sums, int32_t quad, Sums weights)
{
    Uint16x8 inputs = (Uint16x8)((Sums){0} + quad);
    return sums +
           (Sums)(dot_pairs((Int16x8)(inputs & 0xFF), (Int16x8)((Uint16x8)weights << 8) >> 8) +
                  dot_pairs((Int16x8)(inputs >> 8), (Int16x8)weights >> 8));
}
#endif

enum { PARTS = CHANNELS_WIDE * sizeof(int32_t) / sizeof(Sums) };
_Static_assert((int)TILE <= ROW_PADDING, "a tile may run past the last point");

/* Out of line, and with its channel loop rolled, gcc keeps every sum in its own register. */
static __attribute__((noinline, unused)) void sum_tile(const NetworkLayer *layer, int tap_count,
                                                       const uint16_t (*taps)[ALL_TAPS],
                                                       const Row *input, Sums result[TILE][PARTS])
{
    Sums sums[TILE][PARTS] = {0};
    for (int tap = 0; tap < tap_count; tap++) {
        const uint8_t *rows[TILE];
#pragma GCC unroll 8
        for (int i = 0; i < TILE; i++)
            rows[i] = input[taps[i][tap]];
#pragma GCC unroll 1
        for (int quad = 0; quad < QUADS; quad++) {
            const Sums *weights = (const Sums *)layer->weights[tap][quad];
#pragma GCC unroll 8
            for (int i = 0; i < TILE; i++) {
                int32_t bytes;
                memcpy(&bytes, rows[i] + QUAD * quad, sizeof bytes);
#pragma GCC unroll 8
                for (int part = 0; part < PARTS; part++)
                    sums[i][part] = add_products(sums[i][part], bytes, weights[part]);
            }
        }
    }
#pragma GCC unroll 8
    for (int i = 0; i < TILE; i++)
#pragma GCC unroll 8
        for (int part = 0; part < PARTS; part++)
            result[i][part] = sums[i][part];
}
