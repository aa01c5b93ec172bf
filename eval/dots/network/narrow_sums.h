/* A layer's sums with AVX2, where widening each product to 32 bits costs as much as making it.
 * So the 16 products that a lane makes of one row are first added up in 16 bits, wherever the
 * Cauchy-Schwarz inequality proves that they fit. Rows of zeros are skipped. The sums are those of
 * sum_tile, in two thirds of its time. */
#pragma once

#include "eval/dots/network/layers.h"
#include "eval/dots/network/products.h"

enum { NORM_BATCH = 4 };

/* A row's *norm* is the greater of the squared lengths that the even and the odd 16-bit lanes see
 * of it. */
ALWAYS_INLINE __m128i norms_of(const Row *input, const uint16_t points[NORM_BATCH])
{
    __m256i halves[NORM_BATCH]; /* Even, odd, even, odd, and twice over. */
#pragma GCC unroll 4
    for (int i = 0; i < NORM_BATCH; i++) {
        __m256i bytes = _mm256_load_si256((const __m256i *)input[points[i]]);
        __m256i squares = _mm256_maddubs_epi16(bytes, bytes), zero = _mm256_setzero_si256();
        halves[i] = _mm256_add_epi32(_mm256_unpacklo_epi16(squares, zero),
                                     _mm256_unpackhi_epi16(squares, zero));
    }
    __m128 pairs[2];
#pragma GCC unroll 2
    for (int i = 0; i < 2; i++) {
        __m256i sums = _mm256_add_epi32(_mm256_unpacklo_epi64(halves[2 * i], halves[2 * i + 1]),
                                        _mm256_unpackhi_epi64(halves[2 * i], halves[2 * i + 1]));
        pairs[i] =
            (__m128)_mm_add_epi32(_mm256_castsi256_si128(sums), _mm256_extracti128_si256(sums, 1));
    }
    return _mm_max_epi32((__m128i)_mm_shuffle_ps(pairs[0], pairs[1], 0x88),
                         (__m128i)_mm_shuffle_ps(pairs[0], pairs[1], 0xDD));
}

/* The greatest norm whose products with a tap's weights are sure to fit. */
static uint32_t safe_norm(const Sums *weights)
{
    __m256i zero = _mm256_setzero_si256(), largest = zero;
    for (int part = 0; part < PARTS; part++) {
        __m256i quarter_squares = zero; /* Rounded up. */
        for (int quad = 0; quad < QUADS; quad++) {
            __m256i sizes = _mm256_abs_epi8((__m256i)weights[quad * PARTS + part]);
            __m256i quarters = _mm256_avg_epu8(_mm256_avg_epu8(sizes, zero), zero);
            quarter_squares =
                _mm256_adds_epu16(quarter_squares, _mm256_maddubs_epi16(sizes, quarters));
        }
        largest = _mm256_max_epu16(largest, quarter_squares);
    }
    __m128i half =
        _mm_max_epu16(_mm256_castsi256_si128(largest), _mm256_extracti128_si256(largest, 1));
    uint32_t most = UINT16_MAX - (uint32_t)_mm_extract_epi16(_mm_minpos_epu16(~half), 0);
    return INT16_MAX * INT16_MAX / (4 * (most + 1));
}

ALWAYS_INLINE void add_narrowly(const Sums *weights, const uint8_t *row, Sums *sums)
{
    __m256i narrow[PARTS];
#pragma GCC unroll 8
    for (int quad = 0; quad < QUADS; quad++) {
        __m256i bytes = _mm256_set1_epi32(quad_of(row, quad));
#pragma GCC unroll 8
        for (int part = 0; part < PARTS; part++) {
            __m256i products = _mm256_maddubs_epi16(bytes, (__m256i)weights[quad * PARTS + part]);
            narrow[part] = quad ? _mm256_add_epi16(narrow[part], products) : products;
            __asm__("" : "+x"(narrow[part])); /* As in add_products. */
        }
    }
#pragma GCC unroll 8
    for (int part = 0; part < PARTS; part++)
        sums[part] += (Sums)_mm256_madd_epi16(narrow[part], _mm256_set1_epi16(1));
}

typedef struct {
    InputSlab input;
    const Kernel *kernel;
    uint32_t safe[NEAR_TAPS], norms[GRID];
} Convolver;

enum { POINTS_AT_ONCE = 1 };

static void take_input(Convolver *convolver, InputSlab input)
{
    const PointList *active = &input.inputs->active;
    uint32_t *norms = convolver->norms + GRID_MARGIN;
    convolver->input = input;
    memset(convolver->norms, 0,
           sizeof *norms *
               (size_t)(GRID_MARGIN + point_of(0, ORIGIN + input.inputs->height + REACHES)));
    for (const uint16_t *points = active->points; points < active->points + active->count;
         points += NORM_BATCH) {
        Uint32x4 batch = (Uint32x4)norms_of(input.rows, points);
#pragma GCC unroll 4
        for (int i = 0; i < NORM_BATCH; i++)
            norms[points[i]] = batch[i];
    }
}

static void take_kernel(Convolver *convolver, const Kernel *kernel)
{
    convolver->kernel = kernel;
    for (int tap = 0; tap < NEAR_TAPS; tap++)
        convolver->safe[tap] = safe_norm((const Sums *)kernel->weights[tap]);
}

ALWAYS_INLINE void sum_points(const Convolver *convolver, const uint16_t *points, RowSums *sums)
{
    for (int tap = 0; tap < NEAR_TAPS; tap++) {
        int point = *points + tap_offset(convolver->input.reach, tap);
        const uint8_t *row = convolver->input.rows[point];
        uint32_t norm = convolver->norms[GRID_MARGIN + point];
        if (norm > convolver->safe[tap])
            add_row(convolver->kernel, tap, row, *sums);
        else if (norm)
            add_narrowly((const Sums *)convolver->kernel->weights[tap], row, *sums);
    }
}
