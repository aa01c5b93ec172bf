#include "eval/dots/network/difference.h"
#include "eval/dots/network/products.h"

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
    for (int channel = 0; channel < CHANNELS_WIDE; channel++)
        row[channel] = (uint8_t)clamp_int(values[channel / 4][channel % 4], 0, MAX_ACTIVATION);
}
#endif

enum { NARROWING = TRUNK_UNIT / ACTIVATION_UNIT, NARROWING_SHIFT = 4 };
_Static_assert(NARROWING == 1 << NARROWING_SHIFT, "narrowing is a shift");

/* Unsigned, so that they wrap alike on every path, whatever a file holds. */
typedef uint32_t Wrapping __attribute__((vector_size(sizeof(Sums)), may_alias));

/* The stem starts the trunk, and each block's second layer adds to it. */
ALWAYS_INLINE void finish_row(const NetworkLayer *layer, int number, const Sums *sums,
                              int32_t *trunk_row, uint8_t *output)
{
    Wrapping *trunk = (Wrapping *)trunk_row;
    Sums narrowed[PARTS];
#pragma GCC unroll 8
    for (int part = 0; part < PARTS; part++) {
        Wrapping scaled = ((Wrapping)sums[part] + ((const Wrapping *)layer->bias)[part]) *
                          ((const Wrapping *)layer->scale)[part];
        Wrapping value = (Wrapping)((Sums)scaled >> SCALE_SHIFT);
        if (number % 2 == 0 && number)
            value += trunk[part];
        if (number % 2 == 0)
            trunk[part] = value;
        narrowed[part] = (Sums)(value + NARROWING / 2) >> NARROWING_SHIFT;
    }
    store_activations(output, narrowed);
}

/* Row 0, the points, and the pools if the layer has any. */
static int input_rows(const Inputs *inputs, int layer)
{
    return layer_taps(layer) == ALL_TAPS
               ? first_pool_row(inputs) + inputs->pool_counts[layer_reach(layer)]
               : 1 + inputs->count;
}

#if defined(CPU_PATH_AVX2) && !defined(CPU_PATH_AVX512)
#include "eval/dots/network/narrow_sums.h"

static void convolve(const NetworkLayer *layer, int number, const RowList *fresh,
                     NetworkMemory *memory)
{
    const Inputs *inputs = &memory->inputs;
    const Row *input = layer_input(memory, number);
    Row *output = layer_input(memory, number + 1);
    int tap_count = layer_taps(number), reach = layer_reach(number);
    Norms norms;
    find_norms(layer, tap_count, input, input_rows(inputs, number), &norms);
    for (int i = 0; i < fresh->count; i++) {
        int row = fresh->rows[i];
        Sums sums[PARTS] = {0};
        sum_point(layer, tap_count, inputs->taps[reach][row], input, &norms, sums);
        finish_row(layer, number, sums, memory->trunk[row], output[row]);
    }
}
#else
static void convolve(const NetworkLayer *layer, int number, const RowList *fresh,
                     NetworkMemory *memory)
{
    const Inputs *inputs = &memory->inputs;
    const Row *input = layer_input(memory, number);
    Row *output = layer_input(memory, number + 1);
    for (int first = 0; first < fresh->count; first += TILE) {
        uint16_t rows[TILE], taps[TILE][ALL_TAPS];
        for (int i = 0; i < TILE; i++) {
            rows[i] =
                first + i < fresh->count ? fresh->rows[first + i] : (uint16_t)(inputs->count + 1);
            memcpy(taps[i], inputs->taps[layer_reach(number)][rows[i]], sizeof taps[i]);
        }
        Sums sums[TILE][PARTS];
        sum_tile(layer, layer_taps(number), taps, input, sums);
#pragma GCC unroll 8
        for (int i = 0; i < TILE; i++)
            finish_row(layer, number, sums[i], memory->trunk[rows[i]], output[rows[i]]);
    }
}
#endif

static void pool(const Inputs *inputs, int reach, Row *rows)
{
    memset(rows + first_pool_row(inputs), 0, sizeof(Row) * (size_t)inputs->pool_counts[reach]);
    for (int row = 1; row <= inputs->count; row++) {
        uint8_t *restrict largest = rows[inputs->taps[reach][row][NEAR_TAPS]];
        if (largest == rows[0])
            continue;
#pragma omp simd
        for (int channel = 0; channel < CHANNELS_WIDE; channel++)
            largest[channel] =
                rows[row][channel] > largest[channel] ? rows[row][channel] : largest[channel];
    }
}

static void run_heads(const DotsNetwork *network, const RowList *fresh, NetworkMemory *memory)
{
    for (int i = 0; i < fresh->count; i++) {
        int row = fresh->rows[i];
        int16_t values[CHANNELS_WIDE];
#pragma omp simd
        for (int channel = 0; channel < CHANNELS_WIDE; channel++)
            values[channel] = (int16_t)clamp_int(memory->trunk[row][channel], 0, MAX_TRUNK);
        for (int head = 0; head < HEADS; head++) {
            uint32_t sum = (uint32_t)network->head_bias[head];
#pragma omp simd reduction(+ : sum)
            for (int channel = 0; channel < CHANNELS_WIDE; channel++)
                sum += (uint32_t)(values[channel] * network->heads[head][channel]);
            memory->logits[row][head] = (float)(int32_t)sum / (TRUNK_UNIT * HEAD_UNIT);
        }
    }
}

/* The layer's input is complete, with its pools. */
static void keep_layer(NetworkMemory *memory, int layer, Baseline *baseline)
{
    const Inputs *inputs = &memory->inputs;
    memcpy(baseline->inputs[layer], layer_input(memory, layer),
           sizeof(Row) * (size_t)input_rows(inputs, layer));
    if (layer % 2)
        memcpy(baseline->trunks[layer / 2], memory->trunk,
               sizeof *memory->trunk * (size_t)(1 + inputs->count));
}

static void keep_results(const NetworkMemory *memory, Baseline *baseline)
{
    const Inputs *inputs = &memory->inputs;
    baseline->count = inputs->count;
    for (int row = 1; row <= inputs->count; row++) {
        baseline->points[row] = inputs->points[row];
        baseline->sensitivity[row] = sensitivity_of(memory, row);
        for (int reach = 0; reach < REACHES; reach++)
            baseline->pools[reach][row] = inputs->taps[reach][row][NEAR_TAPS];
        memcpy(baseline->logits[row], memory->logits[row], sizeof *memory->logits);
    }
}

static void run_fully(const DotsNetwork *network, NetworkMemory *memory, Baseline *baseline)
{
    RowList all;
    for (all.count = 0; all.count < memory->inputs.count; all.count++)
        all.rows[all.count] = (uint16_t)(all.count + 1);
    for (int layer = 0; layer < NETWORK_LAYERS; layer++) {
        if (layer_taps(layer) == ALL_TAPS)
            pool(&memory->inputs, layer_reach(layer), layer_input(memory, layer));
        if (baseline)
            keep_layer(memory, layer, baseline);
        convolve(&network->layers[layer], layer, &all, memory);
    }
    run_heads(network, &all, memory);
    if (baseline)
        keep_results(memory, baseline);
}

static void run_partly(const DotsNetwork *network, NetworkMemory *memory, const Baseline *baseline)
{
    const Inputs *inputs = &memory->inputs;
    Difference difference;
    compare_planes(inputs, baseline, &difference);
    for (int layer = 0; layer < NETWORK_LAYERS; layer++) {
        Row *input = layer_input(memory, layer);
        if (layer)
            compare_activations(inputs, baseline, layer, input, &difference);
        if (layer_taps(layer) == ALL_TAPS) {
            pool(inputs, layer_reach(layer), input);
            compare_pools(inputs, baseline, layer, input, &difference);
        }
        freshen_rows(baseline, layer, memory, &difference);
        convolve(&network->layers[layer], layer, &difference.fresh, memory);
    }
    run_heads(network, &difference.fresh, memory);
    for (int i = 0; i < difference.stale.count; i++) {
        int row = difference.stale.rows[i];
        memcpy(memory->logits[row], baseline->logits[difference.old[row]], sizeof *memory->logits);
    }
}

void PER_CPU(run_dots_network)(const DotsNetwork *network, NetworkMemory *memory,
                               Baseline *baseline)
{
    if (baseline && baseline->count)
        run_partly(network, memory, baseline);
    else
        run_fully(network, memory, baseline);
}
