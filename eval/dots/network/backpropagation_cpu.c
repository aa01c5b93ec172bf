#include <math.h>
#include <string.h>

#include "eval/dots/network/trainer.h"

/* TILE rows of sums fit the path's registers. */
#if defined(CPU_PATH_AVX512)
#include <immintrin.h>
typedef float Floats __attribute__((vector_size(64), may_alias));
enum { TILE = 8 };
#define MULTIPLY_ADD(sums, factor, values) _mm512_fmadd_ps(_mm512_set1_ps(factor), values, sums)
#elif defined(CPU_PATH_AVX2)
#include <immintrin.h>
typedef float Floats __attribute__((vector_size(32), may_alias));
enum { TILE = 2 };
#define MULTIPLY_ADD(sums, factor, values) _mm256_fmadd_ps(_mm256_set1_ps(factor), values, sums)
#else
typedef float Floats __attribute__((vector_size(16), may_alias));
enum { TILE = 1 };
#define MULTIPLY_ADD(sums, factor, values) ((sums) + (factor) * (values))
#endif

enum { PARTS = CHANNELS_WIDE * sizeof(float) / sizeof(Floats) };
static const float CEILING = (float)MAX_ACTIVATION / ACTIVATION_UNIT,
                   TRUNK_CEILING = (float)MAX_TRUNK / TRUNK_UNIT;

#define UNROLLED _Pragma("GCC unroll 8") for

ALWAYS_INLINE void add_scaled(Floats sums[PARTS], float factor, const float *row)
{
    UNROLLED(int part = 0; part < PARTS; part++)
    sums[part] = MULTIPLY_ADD(sums[part], factor, ((const Floats *)row)[part]);
}

ALWAYS_INLINE float clipped(float value, float ceiling)
{
    value = value > 0 ? value : 0;
    return value < ceiling ? value : ceiling;
}

static void convolve(const FloatRow (*weights)[CHANNELS_WIDE], int tap_count,
                     const uint16_t (*taps)[ALL_TAPS], int count, const FloatRow *input,
                     FloatRow *output)
{
    for (int first = 1; first <= count; first += TILE) {
        Floats sums[TILE][PARTS] = {0};
        for (int tap = 0; tap < tap_count; tap++) {
            const float *rows[TILE];
            UNROLLED(int i = 0; i < TILE; i++)
            rows[i] = input[taps[first + i][tap]];
            for (int channel = 0; channel < CHANNELS_WIDE; channel++)
                UNROLLED(int i = 0; i < TILE; i++)
            add_scaled(sums[i], rows[i][channel], weights[tap][channel]);
        }
        UNROLLED(int i = 0; i < TILE; i++)
        UNROLLED(int part = 0; part < PARTS; part++)
        ((Floats *)output[first + i])[part] = sums[i][part];
    }
}

static void pool(const Inputs *inputs, int reach, FloatRow *rows)
{
    memset(rows + first_pool_row(inputs), 0, sizeof *rows * (size_t)inputs->pool_counts[reach]);
    for (int row = 1; row <= inputs->count; row++) {
        float *largest = rows[inputs->taps[reach][row][NEAR_TAPS]];
        if (largest == rows[0])
            continue;
#pragma omp simd
        for (int channel = 0; channel < CHANNELS_WIDE; channel++)
            largest[channel] =
                rows[row][channel] > largest[channel] ? rows[row][channel] : largest[channel];
    }
}

static void run_layer(const FloatNetwork *network, int layer, Backpropagation *memory)
{
    const Inputs *inputs = &memory->inputs;
    if (layer_taps(layer) == ALL_TAPS)
        pool(inputs, layer_reach(layer), memory->activations[layer]);
    convolve(network->weights[layer], layer_taps(layer), inputs->taps[layer_reach(layer)],
             inputs->count, memory->activations[layer], memory->output);
    for (int row = 1; row <= inputs->count; row++) {
        Floats *values = (Floats *)memory->output[row], *trunk = (Floats *)memory->trunk[row];
        UNROLLED(int part = 0; part < PARTS; part++)
        {
            values[part] += ((const Floats *)network->biases[layer])[part];
            if (layer % 2 == 0 && layer)
                values[part] += trunk[part];
            if (layer % 2 == 0)
                trunk[part] = values[part];
        }
        if (layer + 1 == NETWORK_LAYERS)
            continue;
#pragma omp simd
        for (int channel = 0; channel < CHANNELS_WIDE; channel++)
            memory->activations[layer + 1][row][channel] =
                clipped(memory->output[row][channel], CEILING);
    }
}

void PER_CPU(dots_forward)(const FloatNetwork *network, Backpropagation *memory)
{
    const Inputs *inputs = &memory->inputs;
    for (int row = 1; row <= inputs->count; row++)
        for (int channel = 0; channel < CHANNELS_WIDE; channel++)
            memory->activations[0][row][channel] = (float)inputs->planes[row][channel] / PLANE_UNIT;
    for (int layer = 0; layer < NETWORK_LAYERS; layer++)
        run_layer(network, layer, memory);
    for (int row = 1; row <= inputs->count; row++) {
        for (int head = 0; head < HEADS; head++) {
            float sum = network->head_bias[head];
#pragma omp simd reduction(+ : sum)
            for (int channel = 0; channel < CHANNELS_WIDE; channel++)
                sum += clipped(memory->trunk[row][channel], TRUNK_CEILING) *
                       network->heads[head][channel];
            memory->logits[row][head] = sum;
        }
    }
}

static void through_heads(const FloatNetwork *network, Backpropagation *memory,
                          FloatNetwork *gradient)
{
    for (int row = 1; row <= memory->inputs.count; row++) {
        float *slopes = memory->trunk_gradient[row];
        memset(slopes, 0, sizeof(FloatRow));
        for (int head = 0; head < HEADS; head++) {
            float slope = memory->logit_gradient[row][head];
            gradient->head_bias[head] += slope;
#pragma omp simd
            for (int channel = 0; channel < CHANNELS_WIDE; channel++) {
                float value = memory->trunk[row][channel], kept = clipped(value, TRUNK_CEILING),
                      through = slope * network->heads[head][channel];
                gradient->heads[head][channel] += slope * kept;
                slopes[channel] += kept == value ? through : 0;
            }
        }
    }
}

static void add_weight_gradient(const Backpropagation *memory, int layer, const FloatRow *slopes,
                                FloatNetwork *gradient)
{
    const Inputs *inputs = &memory->inputs;
    const uint16_t(*taps)[ALL_TAPS] = inputs->taps[layer_reach(layer)];
    /* A stretch of rows that stays in the first cache while all the taps use it. */
    enum { STRETCH = 64 };
    for (int start = 1; start <= inputs->count; start += STRETCH) {
        int end = min_int(start + STRETCH, inputs->count + 1);
        for (int tap = 0; tap < layer_taps(layer); tap++) {
            for (int first = 0; first < CHANNELS_WIDE; first += TILE) {
                Floats sums[TILE][PARTS] = {0};
                for (int row = start; row < end; row++) {
                    const float *input = memory->activations[layer][taps[row][tap]] + first;
                    UNROLLED(int i = 0; i < TILE; i++)
                    add_scaled(sums[i], input[i], slopes[row]);
                }
                UNROLLED(int i = 0; i < TILE; i++)
                UNROLLED(int part = 0; part < PARTS; part++)
                ((Floats *)gradient->weights[layer][tap][first + i])[part] += sums[i][part];
            }
        }
    }
    for (int row = 1; row <= inputs->count; row++)
        add_scaled((Floats *)gradient->biases[layer], 1, slopes[row]);
}

/* A maximum's slope goes to the first point that reached it. */
static void through_pools(const FloatRow *mirrored, int layer, const FloatRow *slopes,
                          Backpropagation *memory)
{
    const Inputs *inputs = &memory->inputs;
    int reach = layer_reach(layer), first = first_pool_row(inputs);
    memset(memory->pool_gradient, 0, sizeof(FloatRow) * (size_t)inputs->pool_counts[reach]);
    for (int row = 1; row <= inputs->count; row++)
        if (inputs->taps[reach][row][NEAR_TAPS])
            add_scaled((Floats *)memory->pool_gradient[inputs->taps[reach][row][NEAR_TAPS] - first],
                       1, slopes[row]);
    for (int each = 0; each < inputs->pool_counts[reach]; each++) {
        Floats sums[PARTS] = {0};
        for (int channel = 0; channel < CHANNELS_WIDE; channel++)
            add_scaled(sums, memory->pool_gradient[each][channel], mirrored[channel]);
        memcpy(memory->pool_gradient[each], sums, sizeof sums);
    }
    for (int row = 1; row <= inputs->count; row++) {
        int pooled = inputs->taps[reach][row][NEAR_TAPS];
        if (!pooled)
            continue;
#pragma omp simd
        for (int channel = 0; channel < CHANNELS_WIDE; channel++) {
            float left = memory->pool_gradient[pooled - first][channel];
            float taken = memory->activations[layer][row][channel] ==
                                  memory->activations[layer][pooled][channel]
                              ? left
                              : 0;
            memory->output[row][channel] += taken;
            memory->pool_gradient[pooled - first][channel] = left - taken;
        }
    }
}

void PER_CPU(dots_backward)(const FloatNetwork *network, const FloatNetwork *mirrored,
                            Backpropagation *memory, FloatNetwork *gradient)
{
    const Inputs *inputs = &memory->inputs;
    through_heads(network, memory, gradient);
    for (int layer = NETWORK_LAYERS - 1; layer > 0; layer--) {
        const FloatRow *slopes = layer % 2 ? memory->inner_gradient : memory->trunk_gradient;
        FloatRow *before = layer % 2 ? memory->trunk_gradient : memory->inner_gradient;
        add_weight_gradient(memory, layer, slopes, gradient);
        convolve(mirrored->weights[layer], NEAR_TAPS, inputs->taps[layer_reach(layer)],
                 inputs->count, slopes, memory->output);
        if (layer % 2)
            through_pools(mirrored->weights[layer][NEAR_TAPS], layer, slopes, memory);
        else
            memset(before + 1, 0, sizeof *before * (size_t)inputs->count);
        for (int row = 1; row <= inputs->count; row++) {
#pragma omp simd
            for (int channel = 0; channel < CHANNELS_WIDE; channel++) {
                float value = memory->activations[layer][row][channel],
                      slope = memory->output[row][channel];
                before[row][channel] += ((value > 0) & (value < CEILING)) ? slope : 0;
            }
        }
    }
    add_weight_gradient(memory, 0, memory->trunk_gradient, gradient);
}

static void multiply(const float *row, const FloatRow *matrix, float *product)
{
    Floats sums[PARTS] = {0};
    for (int i = 0; i < CHANNELS_WIDE; i++)
        add_scaled(sums, row[i], matrix[i]);
    memcpy(product, sums, sizeof sums);
}

/* Newton-Schulz steps, with the coefficients of the Muon optimiser (Jordan and others, 2024). */
void PER_CPU(orthogonalise)(FloatRow *matrix, int rows)
{
    float *values = (float *)matrix, squares = 1e-20F;
#pragma omp simd reduction(+ : squares)
    for (int i = 0; i < rows * CHANNELS_WIDE; i++)
        squares += values[i] * values[i];
    for (int i = 0; i < rows * CHANNELS_WIDE; i++)
        values[i] /= sqrtf(squares);
    for (int step = 0; step < 5; step++) {
        _Alignas(64) FloatRow gram[CHANNELS_WIDE] = {0}, factor[CHANNELS_WIDE];
        for (int row = 0; row < rows; row++)
            for (int i = 0; i < CHANNELS_WIDE; i++)
                add_scaled((Floats *)gram[i], matrix[row][i], matrix[row]);
        for (int i = 0; i < CHANNELS_WIDE; i++) {
            multiply(gram[i], gram, factor[i]);
            for (int j = 0; j < CHANNELS_WIDE; j++)
                factor[i][j] = 2.0315F * factor[i][j] - 4.775F * gram[i][j];
            factor[i][i] += 3.4445F;
        }
        for (int row = 0; row < rows; row++)
            multiply(matrix[row], factor, matrix[row]);
    }
}
