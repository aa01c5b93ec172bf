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

typedef uint8_t Uint8x16 __attribute__((vector_size(16), may_alias));
typedef int16_t Int16x8 __attribute__((vector_size(16), may_alias));
typedef uint16_t Uint16x8 __attribute__((vector_size(16), may_alias));
typedef int32_t Int32x4 __attribute__((vector_size(16), may_alias));
typedef uint32_t Uint32x4 __attribute__((vector_size(16), may_alias));
typedef float Float32x4 __attribute__((vector_size(16), may_alias));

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

/* A running sum of dot_pairs. NEON adds a product in the instruction that makes it, so there the
 * pairs are put together only at the end. */
typedef struct {
    Uint32x4 sums;
#ifdef __aarch64__
    Uint32x4 high_sums;
#endif
} PairSums;

/* Makes the compiler have a vector ready here. Otherwise gcc puts off additions, and spills what
 * they add. */
#if defined(__x86_64__)
#define KEEP_IN_REGISTER(vector) __asm__("" : "+x"(vector))
#elif defined(__aarch64__)
#define KEEP_IN_REGISTER(vector) __asm__("" : "+w"(vector))
#else
#define KEEP_IN_REGISTER(vector) ((void)0)
#endif

ALWAYS_INLINE void add_dot_pairs(PairSums *total, Int16x8 a, Int16x8 b)
{
#ifdef __aarch64__
    total->sums = (Uint32x4)vmlal_s16((int32x4_t)total->sums, vget_low_s16(a), vget_low_s16(b));
    total->high_sums = (Uint32x4)vmlal_high_s16((int32x4_t)total->high_sums, a, b);
#else
    total->sums += dot_pairs(a, b);
    KEEP_IN_REGISTER(total->sums);
#endif
}

ALWAYS_INLINE Uint32x4 total_of_pairs(PairSums total)
{
#ifdef __aarch64__
    return vpaddq_u32(total.sums, total.high_sums);
#else
    return total.sums;
#endif
}

/* Clips sixteen numbers to bytes from 0 to 127. */
ALWAYS_INLINE void store_clipped(uint8_t *bytes, const Int32x4 values[4])
{
#if defined(__SSE2__)
    __m128i packed = _mm_packs_epi16(_mm_packs_epi32((__m128i)values[0], (__m128i)values[1]),
                                     _mm_packs_epi32((__m128i)values[2], (__m128i)values[3]));
    _mm_storeu_si128((__m128i *)bytes,
                     _mm_and_si128(packed, _mm_cmpgt_epi8(packed, _mm_setzero_si128())));
#elif defined(__aarch64__)
    int16x8_t low = vqmovn_high_s32(vqmovn_s32(values[0]), values[1]),
              high = vqmovn_high_s32(vqmovn_s32(values[2]), values[3]);
    vst1q_s8((int8_t *)bytes, vmaxq_s8(vqmovn_high_s16(vqmovn_s16(low), high), vdupq_n_s8(0)));
#elif defined(__wasm_simd128__)
    v128_t packed = wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(values[0], values[1]),
                                            wasm_i16x8_narrow_i32x4(values[2], values[3]));
    wasm_v128_store(bytes, wasm_i8x16_max(packed, wasm_i8x16_splat(0)));
#else
    for (int i = 0; i < 16; i++)
        bytes[i] = (uint8_t)clamp_int(values[i / 4][i % 4], 0, 127);
#endif
}

ALWAYS_INLINE Uint8x16 larger_bytes(Uint8x16 a, Uint8x16 b)
{
#if defined(__SSE2__)
    return (Uint8x16)_mm_max_epu8((__m128i)a, (__m128i)b);
#else
    Uint8x16 is_larger = (Uint8x16)(a > b);
    return (a & is_larger) | (b & ~is_larger);
#endif
}

/* A bit for each of sixteen numbers, set where it is above 0. */
ALWAYS_INLINE uint32_t positive_lanes(const Int32x4 values[4])
{
#if defined(__SSE2__)
    __m128i packed = _mm_packs_epi16(_mm_packs_epi32((__m128i)values[0], (__m128i)values[1]),
                                     _mm_packs_epi32((__m128i)values[2], (__m128i)values[3]));
    return (uint32_t)_mm_movemask_epi8(_mm_cmpgt_epi8(packed, _mm_setzero_si128()));
#elif defined(__wasm_simd128__)
    v128_t packed = wasm_i8x16_narrow_i16x8(wasm_i16x8_narrow_i32x4(values[0], values[1]),
                                            wasm_i16x8_narrow_i32x4(values[2], values[3]));
    return wasm_i8x16_bitmask(wasm_i8x16_gt(packed, wasm_i8x16_splat(0)));
#else
    Uint32x4 bits = {0};
    for (int i = 0; i < 4; i++)
        bits |= (Uint32x4)(values[i] > 0) & (Uint32x4){1, 2, 4, 8} << 4 * i;
    return bits[0] | bits[1] | bits[2] | bits[3];
#endif
}

/* Takes `a` in the lanes where `mask` is set, and `b` in the others. */
ALWAYS_INLINE Float32x4 select_floats(Int32x4 mask, Float32x4 a, Float32x4 b)
{
    return (Float32x4)((mask & (Int32x4)a) | (~mask & (Int32x4)b));
}

/* e to the power of each lane, which lies within 80 of 0. It is the same on every platform, and
 * off by a few parts in ten million. */
ALWAYS_INLINE Float32x4 exponentials(Float32x4 powers)
{
    const float rounder = 0x1.8p23F; /* Adding it leaves a whole number in the lowest bits. */
    Float32x4 doublings = powers * 1.44269504F + rounder, whole = doublings - rounder;
    Float32x4 rest = powers - whole * 0.693359375F + whole * 2.12194440e-4F;
    Float32x4 series = rest * (1.0F / 720) + 1.0F / 120;
    series = ((series * rest + 1.0F / 24) * rest + 1.0F / 6) * rest + 0.5F;
    series = (series * rest + 1) * rest + 1;
    return (Float32x4)((Uint32x4)series + ((Uint32x4)doublings << 23));
}
