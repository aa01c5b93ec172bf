/* Works out one layer, or the heads, at a list of points. */
#pragma once

#include "eval/dots/network/layers.h"
#include "eval/dots/network/products.h"

#if defined(LACKS_BYTE_PRODUCTS)
#include "eval/dots/network/sparse_sums.h"
#elif defined(__wasm_relaxed_simd__)
#include "eval/dots/network/quad_sums.h"
#elif defined(CPU_PATH_AVX2) && !defined(CPU_PATH_AVX512) && !defined(CPU_PATH_VNNI)
#include "eval/dots/network/narrow_sums.h"
#else
#include "eval/dots/network/tiled_sums.h"
#endif

/* Clips a row to bytes. */
#if defined(CPU_PATH_AVX512)
ALWAYS_INLINE void store_activations(uint8_t *row, const Sums *values)
{
    for (int part = 0; part < 2; part++)
        _mm_store_si128((__m128i *)row + part, _mm512_cvtsepi32_epi8(_mm512_max_epi32(
                                                   (__m512i)values[part], _mm512_setzero_si512())));
}
#elif defined(CPU_PATH_AVX2)
ALWAYS_INLINE void store_activations(uint8_t *row, const Sums *values)
{
    __m256i bytes = _mm256_packs_epi16(_mm256_packs_epi32((__m256i)values[0], (__m256i)values[1]),
                                       _mm256_packs_epi32((__m256i)values[2], (__m256i)values[3]));
    bytes = _mm256_permutevar8x32_epi32(bytes, _mm256_setr_epi32(0, 4, 1, 5, 2, 6, 3, 7));
    _mm256_store_si256((__m256i *)row, _mm256_max_epi8(bytes, _mm256_setzero_si256()));
}
#else
ALWAYS_INLINE void store_activations(uint8_t *row, const Sums *values)
{
    store_clipped(row, values);
    store_clipped(row + SLAB / 2, values + PARTS / 2);
}
#endif

enum { NARROWING = TRUNK_UNIT / ACTIVATION_UNIT, NARROWING_SHIFT = 4 };
_Static_assert(NARROWING == 1 << NARROWING_SHIFT, "narrowing is a shift");

/* Unsigned, so that they wrap alike on every path, whatever a file holds. */
typedef uint32_t Wrapping __attribute__((vector_size(sizeof(Sums)), may_alias));

ALWAYS_INLINE void narrow_row(const Wrapping values[PARTS], uint8_t *output)
{
    Sums narrowed[PARTS];
#pragma GCC unroll 8
    for (int part = 0; part < PARTS; part++)
        narrowed[part] = (Sums)(values[part] + NARROWING / 2) >> NARROWING_SHIFT;
    store_activations(output, narrowed);
}

/* A slab of a layer's output. The stem starts the trunk, and each block's second layer adds to it.
 */
typedef struct {
    Row *activations;
    const TrunkRow *trunk_before; /* This and the next are NULL where the layer has none. */
    TrunkRow *trunk;
} LayerOutput;

ALWAYS_INLINE void finish_point(const Finish *finish, const Sums *sums, LayerOutput output,
                                int point)
{
    Wrapping values[PARTS];
#pragma GCC unroll 8
    for (int part = 0; part < PARTS; part++) {
        Wrapping scaled = ((Wrapping)sums[part] + ((const Wrapping *)finish->bias)[part]) *
                          ((const Wrapping *)finish->scale)[part];
        values[part] = (Wrapping)((Sums)scaled >> SCALE_SHIFT);
        if (output.trunk_before)
            values[part] += ((const Wrapping *)output.trunk_before[point])[part];
        if (output.trunk)
            ((Wrapping *)output.trunk[point])[part] = values[part];
    }
    narrow_row(values, output.activations[point]);
}

/* Each array is by slab. Only a block's first layer has pools. */
typedef struct {
    int layer, slabs;
    const Row *rows[MOST_SLABS], *pool_rows[MOST_SLABS];
    const Pools *pools;
} LayerInput;

/* One filter's work on one slab of its input: the points of a list from `first` to `end`. */
typedef struct {
    Filter filter;
    int from;
    const uint16_t *points;
    int first, end;
} Run;

/* A pool's products are the same for all its members. Those of pool 0 stay 0. */
static void sum_pools(Run run, const LayerInput *input, NetworkMemory *memory)
{
    bool is_needed[MOST_POOLS];
    memset(is_needed, 0, sizeof *is_needed * (size_t)(1 + input->pools->count));
    for (int i = run.first; i < run.end; i++)
        is_needed[input->pools->of[run.points[i]]] = true;
    for (int pool = 1; pool <= input->pools->count; pool++) {
        if (!is_needed[pool])
            continue;
        RowSums sums = {0};
        for (int from = 0; from < input->slabs; from++)
            add_row(&run.filter.kernels[from], POOL_TAP, input->pool_rows[from][pool], sums);
        memcpy(memory->pool_sums[pool], sums, sizeof sums);
    }
}

ALWAYS_INLINE void copy_sums(const Sums *from, Sums *to)
{
#pragma GCC unroll 8
    for (int part = 0; part < PARTS; part++)
        to[part] = from[part];
}

static void convolve_run(Convolver *convolver, Run run, const LayerInput *input, LayerOutput output,
                         NetworkMemory *memory)
{
    const Pools *pools = input->pools;
    bool is_last = run.from + 1 == input->slabs;
    take_kernel(convolver, &run.filter.kernels[run.from]);
    if (pools && !run.from)
        sum_pools(run, input, memory);
    for (int first = run.first; first < run.end; first += POINTS_AT_ONCE) {
        const uint16_t *points = run.points + first;
        RowSums sums[POINTS_AT_ONCE];
#pragma GCC unroll 8
        for (int i = 0; i < POINTS_AT_ONCE; i++)
            copy_sums((const Sums *)(run.from
                                         ? memory->unfinished[first + i]
                                         : memory->pool_sums[pools ? pools->of[points[i]] : 0]),
                      sums[i]);
        sum_points(convolver, points, sums);
#pragma GCC unroll 8
        for (int i = 0; i < POINTS_AT_ONCE; i++) {
            if (first + i == run.end)
                break;
            if (is_last)
                finish_point(run.filter.finish, sums[i], output, points[i]);
            else
                copy_sums(sums[i], (Sums *)memory->unfinished[first + i]);
        }
    }
}

/* Makes a slab of a layer's output at the points of a padded list. */
static void convolve(const DotsNetwork *network, int slab, const LayerInput *input,
                     LayerOutput output, const PointList *list, const KindRuns *runs,
                     NetworkMemory *memory)
{
    Convolver convolver;
    for (int from = 0; list->count && from < input->slabs; from++) {
        take_input(&convolver,
                   (InputSlab){input->rows[from], layer_reach(input->layer), &memory->inputs});
        for (int kind = 0; kind < POINT_KINDS; kind++) {
            Run run = {filter_of(network, input->layer, filter_for(network, kind, slab)), from,
                       list->points, runs->starts[kind], runs->starts[kind + 1]};
            if (run.first < run.end)
                convolve_run(&convolver, run, input, output, memory);
        }
    }
}

static void find_pool_rows(const Pools *pools, const Row *input, Row *rows)
{
    memset(rows[0], 0, sizeof(Row));
    for (int pool = 1; pool <= pools->count; pool++) {
        Uint8x16 low = {0}, high = {0};
        for (int i = pools->ends[pool - 1], end = pools->ends[pool]; i < end; i++) {
            const Uint8x16 *row = (const Uint8x16 *)input[pools->members[i]];
            low = larger_bytes(low, row[0]);
            high = larger_bytes(high, row[1]);
        }
        ((Uint8x16 *)rows[pool])[0] = low;
        ((Uint8x16 *)rows[pool])[1] = high;
    }
}

ALWAYS_INLINE Outputs outputs_of(Float32x4 logits)
{
    static const Float32x4 highest = {60, 30, 30, 4}, lowest = {-60, -30, -30, -30};
    static const Float32x4 is_chance = {0, 1, 1, 0};
    logits = select_floats(logits > highest, highest, logits);
    Float32x4 odds = exponentials(select_floats(logits < lowest, lowest, logits));
    return odds / (1 + is_chance * odds);
}

/* Each lane is the sum of one vector. */
ALWAYS_INLINE Uint32x4 add_across(const Uint32x4 vectors[4])
{
    Uint32x4 halves[2];
    for (int i = 0; i < 2; i++)
        halves[i] = __builtin_shufflevector(vectors[2 * i], vectors[2 * i + 1], 0, 4, 1, 5) +
                    __builtin_shufflevector(vectors[2 * i], vectors[2 * i + 1], 2, 6, 3, 7);
    return __builtin_shufflevector(halves[0], halves[1], 0, 1, 4, 5) +
           __builtin_shufflevector(halves[0], halves[1], 2, 3, 6, 7);
}

/* `trunks` is by slab. */
static void run_heads(const DotsNetwork *network, const TrunkRow *const *trunks,
                      const PointList *list, Outputs *outputs)
{
    const Head *heads = heads_of(network);
    Uint32x4 bias = *(const Uint32x4 *)head_bias_of(network)->bias;
    for (int i = 0, slabs = trunk_slabs(network); i < list->count; i++) {
        int point = list->points[i];
        Uint32x4 sums[HEADS] = {0};
        for (int slab = 0; slab < slabs; slab++) {
            const int32_t *trunk = trunks[slab][point];
            Int16x8 values[SLAB / 8];
#pragma omp simd
            for (int channel = 0; channel < SLAB; channel++)
                ((int16_t *)values)[channel] = (int16_t)clamp_int(trunk[channel], 0, MAX_TRUNK);
            for (int head = 0; head < HEADS; head++)
                for (int part = 0; part < SLAB / 8; part++)
                    sums[head] +=
                        dot_pairs(values[part], ((const Int16x8 *)heads[slab].weights[head])[part]);
        }
        outputs[point] = __builtin_convertvector((Int32x4)(bias + add_across(sums)), Float32x4) /
                         (TRUNK_UNIT * HEAD_UNIT);
    }
    /* In a loop of its own, the long sums of many points overlap. */
    for (int i = 0; i < list->count; i++)
        outputs[list->points[i]] = outputs_of(outputs[list->points[i]]);
}
