/* The backward pass runs on the same 8-bit products as play. Each layer's slopes are rounded to 7
 * bits at random, which adds a little noise and no bias. */
#include <math.h>

#include "eval/dots/network/float_rows.h"

enum { LARGEST_SLOPE = 63 };
_Static_assert(SLOPE_ZERO + LARGEST_SLOPE <= MAX_ACTIVATION, "slopes pass for activations");

static void through_heads(const FloatNetwork *network, Backpropagation *memory,
                          FloatNetwork *gradient)
{
    for (int row = 1; row <= memory->network.inputs.count; row++) {
        const Sums *trunk = (const Sums *)memory->network.trunk[row];
        for (int part = 0; part < PARTS; part++) {
            Sums is_positive = trunk[part] > 0, is_large = trunk[part] > MAX_TRUNK;
            Sums kept = (trunk[part] & is_positive & ~is_large) | (MAX_TRUNK & is_large);
            Floats value = __builtin_convertvector(kept, Floats) * (1.0F / TRUNK_UNIT), sum = {0};
            for (int head = 0; head < HEADS; head++) {
                float slope = memory->logit_gradient[row][head];
                ((Floats *)gradient->heads[head])[part] += slope * value;
                sum += slope * ((const Floats *)network->heads[head])[part];
            }
            ((Sums *)memory->trunk_gradient[row])[part] = (Sums)sum & is_positive & ~is_large;
        }
        for (int head = 0; head < HEADS; head++)
            gradient->head_bias[head] += memory->logit_gradient[row][head];
    }
}

/* Fills memory->rounded, and returns what 1 stands for there. */
static float round_slopes(const FloatRow *slopes, Backpropagation *memory)
{
    int count = memory->network.inputs.count;
    const float *values = slopes[1];
    int32_t largest_bits = 0; /* Floats without their signs are ordered as integers are. */
    for (int i = 0; i < count * CHANNELS_WIDE; i++) {
        int32_t bits;
        memcpy(&bits, values + i, sizeof bits);
        largest_bits = max_int(largest_bits, bits & INT32_MAX);
    }
    float largest;
    memcpy(&largest, &largest_bits, sizeof largest);
    float unit = fmaxf(largest, 1e-12F) / (LARGEST_SLOPE - 0.01F), scale = 1 / unit;

    memset(memory->rounded[0], SLOPE_ZERO, sizeof(Row));
    memset(memory->rounded[count + 1], SLOPE_ZERO, QUAD * sizeof(Row));
    uint8_t *restrict rounded = memory->rounded[1];
    /* Multiples of the golden ratio, from a random start, are spread evenly between 0 and 1. */
    uint32_t start = (uint32_t)random_next(&memory->random);
#pragma omp simd
    for (int i = 0; i < count * CHANNELS_WIDE; i++) {
        float dither = (float)(int32_t)((start + (uint32_t)i * 0x9E3779B9U) >> 16) * 0x1p-16F;
        rounded[i] = (uint8_t)(int32_t)(values[i] * scale + SLOPE_ZERO + dither);
    }
    return unit;
}

/* Lays four rows side by side, so that a lane holds one channel of them all. */
ALWAYS_INLINE void interleave(const uint8_t *const rows[QUAD], uint8_t offset, RowQuad quad)
{
    typedef uint8_t Bytes __attribute__((vector_size(16), may_alias));
    for (int half = 0; half < 2; half++) {
        Bytes bytes[QUAD];
        for (int i = 0; i < QUAD; i++)
            bytes[i] = ((const Bytes *)rows[i])[half] - offset;
        Uint16x8 pairs[2][2];
        for (int i = 0; i < 2; i++) {
            pairs[0][i] =
                (Uint16x8)__builtin_shufflevector(bytes[2 * i], bytes[2 * i + 1], 0, 16, 1, 17, 2,
                                                  18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            pairs[1][i] =
                (Uint16x8)__builtin_shufflevector(bytes[2 * i], bytes[2 * i + 1], 8, 24, 9, 25, 10,
                                                  26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31);
        }
        Uint16x8 *out = (Uint16x8 *)quad + 4 * half;
        for (int i = 0; i < 2; i++) {
            out[2 * i] =
                __builtin_shufflevector(pairs[i][0], pairs[i][1], 0, 8, 1, 9, 2, 10, 3, 11);
            out[2 * i + 1] =
                __builtin_shufflevector(pairs[i][0], pairs[i][1], 4, 12, 5, 13, 6, 14, 7, 15);
        }
    }
}

/* For TILE input channels from `first`: adds their products with the slopes, over all points. */
static __attribute__((noinline)) void add_tile_gradient(const Backpropagation *memory, int quads,
                                                        int first, float unit, FloatRow *gradient)
{
    Sums sums[TILE][PARTS] = {0};
    for (int quad = 0; quad < quads; quad++) {
#pragma GCC unroll 8
        for (int i = 0; i < TILE; i++)
#pragma GCC unroll 8
            for (int part = 0; part < PARTS; part++)
                sums[i][part] = add_products(sums[i][part], memory->input_quads[quad][first + i],
                                             ((const Sums *)memory->slope_quads[quad])[part]);
    }
#pragma GCC unroll 8
    for (int i = 0; i < TILE; i++)
#pragma GCC unroll 8
        for (int part = 0; part < PARTS; part++)
            ((Floats *)gradient[first + i])[part] +=
                unit * __builtin_convertvector(sums[i][part], Floats);
}

static void add_weight_gradient(Backpropagation *memory, int layer, float unit,
                                FloatRow (*gradient)[CHANNELS_WIDE])
{
    const Inputs *inputs = &memory->network.inputs;
    const uint16_t(*taps)[ALL_TAPS] = inputs->taps[layer_reach(layer)];
    const Row *input = layer_input(&memory->network, layer);
    const uint8_t *rows[QUAD];
    int quads = (inputs->count + QUAD - 1) / QUAD;
    for (int quad = 0; quad < quads; quad++) {
        for (int i = 0; i < QUAD; i++)
            rows[i] = memory->rounded[1 + QUAD * quad + i];
        interleave(rows, SLOPE_ZERO, memory->slope_quads[quad]);
    }
    for (int tap = 0; tap < layer_taps(layer); tap++) {
        for (int quad = 0; quad < quads; quad++) {
            for (int i = 0; i < QUAD; i++)
                rows[i] = input[taps[1 + QUAD * quad + i][tap]];
            interleave(rows, 0, memory->input_quads[quad]);
        }
        for (int first = 0; first < CHANNELS_WIDE; first += TILE)
            add_tile_gradient(memory, quads, first, unit / input_unit(layer), gradient[tap]);
    }
}

static void through_taps(const MirroredLayer *mirrored, int layer, float unit,
                         Backpropagation *memory)
{
    const Inputs *inputs = &memory->network.inputs;
    for (int first = 1; first <= inputs->count; first += TILE) {
        Sums sums[TILE][PARTS];
        sum_tile(&mirrored->near, NEAR_TAPS, inputs->taps[layer_reach(layer)] + first,
                 memory->rounded, sums);
        for (int i = 0; i < TILE; i++)
            for (int part = 0; part < PARTS; part++)
                ((Floats *)memory->input_gradient[first + i])[part] =
                    unit * ((const Floats *)mirrored->steps)[part] *
                    __builtin_convertvector(
                        sums[i][part] + ((const Sums *)mirrored->near.bias)[part], Floats);
    }
}

/* A maximum's slope goes to the first point that reached it. */
static void through_pools(const MirroredLayer *mirrored, int layer, const FloatRow *slopes,
                          Backpropagation *memory)
{
    const Inputs *inputs = &memory->network.inputs;
    const Row *input = layer_input(&memory->network, layer);
    int reach = layer_reach(layer), first = first_pool_row(inputs);
    memset(memory->pool_gradient, 0, sizeof(FloatRow) * (size_t)inputs->pool_counts[reach]);
    for (int row = 1; row <= inputs->count; row++)
        if (inputs->taps[reach][row][NEAR_TAPS])
            add_scaled((Floats *)memory->pool_gradient[inputs->taps[reach][row][NEAR_TAPS] - first],
                       1, slopes[row]);
    for (int each = 0; each < inputs->pool_counts[reach]; each++)
        multiply_row(memory->pool_gradient[each], mirrored->pooled, memory->pool_gradient[each]);
    for (int row = 1; row <= inputs->count; row++) {
        int pooled = inputs->taps[reach][row][NEAR_TAPS];
        if (!pooled)
            continue;
#pragma omp simd
        for (int channel = 0; channel < CHANNELS_WIDE; channel++) {
            float left = memory->pool_gradient[pooled - first][channel];
            float taken = input[row][channel] == input[pooled][channel] ? left : 0;
            memory->input_gradient[row][channel] += taken;
            memory->pool_gradient[pooled - first][channel] = left - taken;
        }
    }
}

/* Adds the slopes of the layer's inputs, but for those that were clipped. */
static void through_clipping(int layer, Backpropagation *memory, FloatRow *before)
{
    const uint8_t *activations = layer_input(&memory->network, layer)[1];
    const float *slopes = memory->input_gradient[1];
    float *sums = before[1];
    int count = memory->network.inputs.count * CHANNELS_WIDE;
#pragma omp simd
    for (int i = 0; i < count; i++) {
        float slope = slopes[i];
        sums[i] += (unsigned)(activations[i] - 1) < MAX_ACTIVATION - 1 ? slope : 0;
    }
}

void PER_CPU(dots_backward)(const RoundedNetwork *network, Backpropagation *memory,
                            FloatNetwork *gradient)
{
    int count = memory->network.inputs.count;
    through_heads(network->exact, memory, gradient);
    for (int layer = NETWORK_LAYERS - 1; layer >= 0; layer--) {
        const FloatRow *slopes = layer % 2 ? memory->inner_gradient : memory->trunk_gradient;
        float unit = round_slopes(slopes, memory);
        add_weight_gradient(memory, layer, unit, gradient->weights[layer]);
        Floats sums[PARTS] = {0};
        for (int row = 1; row <= count; row++)
            add_scaled(sums, 1, slopes[row]);
        add_scaled((Floats *)gradient->biases[layer], 1, (const float *)sums);
        if (!layer)
            break;
        through_taps(&network->mirrored[layer], layer, unit, memory);
        if (layer % 2)
            through_pools(&network->mirrored[layer], layer, slopes, memory);
        else
            memset(memory->inner_gradient[1], 0, sizeof(FloatRow) * (size_t)count);
        through_clipping(layer, memory,
                         layer % 2 ? memory->trunk_gradient : memory->inner_gradient);
    }
}
