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

#elif defined(CPU_PATH_VNNI)
#include <immintrin.h>

typedef int32_t Sums __attribute__((vector_size(32), may_alias));
enum { TILE = 3 };

ALWAYS_INLINE Sums add_products(Sums sums, int32_t quad, Sums weights)
{
    __asm__("%{vex%} vpdpbusd %2, %1, %0"
            : "+x"(sums)
            : "x"(_mm256_set1_epi32(quad)), "xm"(weights));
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

#elif defined(__ARM_FEATURE_DOTPROD)
typedef int32_t Sums __attribute__((vector_size(16), may_alias));
enum { TILE = 2 };

ALWAYS_INLINE Sums add_products(Sums sums, int32_t quad, Sums weights)
{
    return (Sums)vdotq_s32((int32x4_t)sums, (int8x16_t)vdupq_n_s32(quad), (int8x16_t)weights);
}

#elif defined(__wasm_relaxed_simd__)
typedef int32_t Sums __attribute__((vector_size(16), may_alias));
enum { TILE = 1 };

/* What is relaxed is only its result for inputs above 127. */
ALWAYS_INLINE Sums add_products(Sums sums, int32_t quad, Sums weights)
{
    return wasm_i32x4_relaxed_dot_i8x16_i7x16_add(weights, wasm_i32x4_splat(quad), sums);
}

#else
#define LACKS_BYTE_PRODUCTS
typedef int32_t Sums __attribute__((vector_size(16), may_alias));
enum { TILE = 1 };

ALWAYS_INLINE Sums add_products(Sums sums, int32_t quad, Sums weights)
{
    Uint16x8 inputs = (Uint16x8)((Sums){0} + quad);
    return sums +
           (Sums)(dot_pairs((Int16x8)(inputs & 0xFF), (Int16x8)((Uint16x8)weights << 8) >> 8) +
                  dot_pairs((Int16x8)(inputs >> 8), (Int16x8)weights >> 8));
}
#endif

enum { PARTS = SLAB * sizeof(int32_t) / sizeof(Sums) };
_Static_assert((int)TILE <= LIST_PADDING, "a tile may run past the last point");

typedef Sums RowSums[PARTS];

ALWAYS_INLINE int32_t quad_of(const uint8_t *row, int quad)
{
    int32_t bytes;
    memcpy(&bytes, row + QUAD * quad, sizeof bytes);
    return bytes;
}

/* Adds the products of one row with one tap's weights. */
ALWAYS_INLINE void add_row(const Kernel *kernel, int tap, const uint8_t *row, Sums *sums)
{
    const Sums *weights = (const Sums *)kernel->weights[tap];
#pragma GCC unroll 8
    for (int part = 0; part < PARTS; part++) {
        Sums sum = sums[part];
#pragma GCC unroll 8
        for (int quad = 0; quad < QUADS; quad++)
            sum = add_products(sum, quad_of(row, quad), weights[quad * PARTS + part]);
        sums[part] = sum;
    }
}

/* Adds the near taps of TILE points to `result`. Out of line, and with its channel loop rolled, gcc
 * keeps every sum in its own register. */
static __attribute__((noinline, unused)) void sum_tile(const Kernel *kernel, int reach,
                                                       const uint16_t *points, const Row *input,
                                                       RowSums result[TILE])
{
    Sums sums[TILE][PARTS];
    const uint8_t *rows[TILE];
#pragma GCC unroll 8
    for (int i = 0; i < TILE; i++) {
        rows[i] = input[points[i]];
#pragma GCC unroll 8
        for (int part = 0; part < PARTS; part++)
            sums[i][part] = result[i][part];
    }
    const Sums *weights = (const Sums *)kernel->weights;
#pragma GCC unroll 1
    for (int tap = 0; tap < NEAR_TAPS; tap++) {
        ptrdiff_t offset = (ptrdiff_t)tap_offset(reach, tap) * SLAB;
#pragma GCC unroll 1
        for (int quad = 0; quad < QUADS; quad++, offset += QUAD, weights += PARTS) {
#pragma GCC unroll 8
            for (int i = 0; i < TILE; i++) {
                int32_t bytes = quad_of(rows[i] + offset, 0);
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

/* A slab of a layer's input. Inference has four ways to sum its near taps. Each defines a type
 * Convolver and three functions:
 *
 *   take_input    prepares what all points share
 *   take_kernel   prepares what the points of one kind share
 *   sum_points    adds the products for POINTS_AT_ONCE points to their sums
 */
typedef struct {
    const Row *rows;
    int reach;
    const Inputs *inputs;
} InputSlab;

ALWAYS_INLINE const uint8_t *row_at_tap(const InputSlab *input, int point, int tap)
{
    return input->rows[point + tap_offset(input->reach, tap)];
}
