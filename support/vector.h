/* Vectors of 128 bits for the portable path. They become SSE2, NEON or WebAssembly SIMD. */
#pragma once

#include "support/bits.h"

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

typedef int16_t Int16x8 __attribute__((vector_size(16), may_alias));
typedef uint16_t Uint16x8 __attribute__((vector_size(16), may_alias));
typedef int32_t Int32x4 __attribute__((vector_size(16), may_alias));
typedef uint32_t Uint32x4 __attribute__((vector_size(16), may_alias));

/* Multiplies the lanes, and adds the products in pairs. No compiler finds this by itself. */
ALWAYS_INLINE Uint32x4 dot_pairs(Int16x8 a, Int16x8 b)
{
#if defined(__SSE2__)
    return (Uint32x4)_mm_madd_epi16((__m128i)a, (__m128i)b);
#elif defined(__aarch64__)
    return (Uint32x4)vpaddq_s32(vmull_s16(vget_low_s16(a), vget_low_s16(b)), vmull_high_s16(a, b));
#elif defined(__wasm_simd128__)
    return (Uint32x4)wasm_i32x4_dot_i16x8((v128_t)a, (v128_t)b);
#else
    Uint32x4 sums;
    for (int i = 0; i < 4; i++)
        sums[i] = (uint32_t)(a[2 * i] * b[2 * i]) + (uint32_t)(a[2 * i + 1] * b[2 * i + 1]);
    return sums;
#endif
}
