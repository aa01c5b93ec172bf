/* The backward pass, which runs on the same 8-bit products as play. */
#include "eval/dots/network/learning/slopes.h"

static FloatRow *slab_of(FloatRow *rows, int slab)
{
    return rows + (size_t)slab * MAX_POINTS;
}

static FloatRow *input_slopes(const Backpropagation *memory, int slab)
{
    return memory->input_gradient + (size_t)slab * GRID + GRID_MARGIN;
}

static void through_heads(const FloatRow *heads, const Layers *layers, int slab,
                          Backpropagation *memory, FloatRow *gradient)
{
    FloatRow *slopes = slab_of(memory->trunk_gradient, slab);
    for (int row = 0; row < layers->active.count; row++) {
        int point = layers->active.points[row];
        const Sums *trunk = (const Sums *)trunk_after(layers, layers->blocks, slab)[point];
        for (int part = 0; part < PARTS; part++) {
            Sums is_positive = trunk[part] > 0, is_large = trunk[part] > MAX_TRUNK;
            Sums kept = (trunk[part] & is_positive & ~is_large) | (MAX_TRUNK & is_large);
            Floats value = __builtin_convertvector(kept, Floats) * (1.0F / TRUNK_UNIT), sum = {0};
            for (int head = 0; head < HEADS; head++) {
                float slope = memory->logit_gradient[point][head];
                ((Floats *)gradient[head])[part] += slope * value;
                sum += slope * ((const Floats *)heads[head])[part];
            }
            ((Sums *)slopes[row])[part] = (Sums)sum & is_positive & ~is_large;
        }
    }
}

/* Lays four rows side by side, so that a lane holds one channel of them all. */
ALWAYS_INLINE void interleave(const uint8_t *const rows[QUAD], uint8_t offset, RowQuad quad)
{
    for (int half = 0; half < 2; half++) {
        Uint8x16 bytes[QUAD];
        for (int i = 0; i < QUAD; i++)
            bytes[i] = ((const Uint8x16 *)rows[i])[half] - offset;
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

static void add_weight_gradient(const Outflow *flow, int slabs, Backpropagation *memory,
                                FloatKernel *gradient)
{
    const uint8_t *rows[QUAD];
    int quads = (flow->count + QUAD - 1) / QUAD;
    for (int quad = 0; quad < quads; quad++) {
        for (int i = 0; i < QUAD; i++)
            rows[i] = memory->rounded[QUAD * quad + i];
        interleave(rows, SLOPE_ZERO, memory->slope_quads[quad]);
    }
    for (int from = 0; from < slabs; from++) {
        for (int tap = 0; tap < NEAR_TAPS; tap++) {
            const Row *input = layer_input(flow->layers, flow->layer, from) +
                               tap_offset(layer_reach(flow->layer), tap);
            for (int quad = 0; quad < quads; quad++) {
                for (int i = 0; i < QUAD; i++)
                    rows[i] = input[flow->points[QUAD * quad + i]];
                interleave(rows, 0, memory->input_quads[quad]);
            }
            for (int first = 0; first < SLAB; first += TILE)
                add_tile_gradient(memory, quads, first, flow->unit / input_unit(flow->layer),
                                  gradient[from][tap]);
        }
    }
}

/* Hands the slopes of TILE points on to the points that one tap has read. */
static __attribute__((noinline)) void spread_tile(const MirroredKernel *mirrored, int tap,
                                                  const Row *rounded, const Floats *steps,
                                                  const uint16_t *points, FloatRow *gradient)
{
    const Sums *weights = (const Sums *)mirrored->near.weights[tap];
    Sums sums[TILE][PARTS];
#pragma GCC unroll 8
    for (int i = 0; i < TILE; i++)
#pragma GCC unroll 8
        for (int part = 0; part < PARTS; part++)
            sums[i][part] = ((const Sums *)mirrored->biases[tap])[part];
#pragma GCC unroll 1
    for (int quad = 0; quad < QUADS; quad++) {
#pragma GCC unroll 8
        for (int i = 0; i < TILE; i++)
#pragma GCC unroll 8
            for (int part = 0; part < PARTS; part++)
                sums[i][part] = add_products(sums[i][part], quad_of(rounded[i], quad),
                                             weights[quad * PARTS + part]);
    }
#pragma GCC unroll 8
    for (int i = 0; i < TILE; i++)
#pragma GCC unroll 8
        for (int part = 0; part < PARTS; part++)
            ((Floats *)gradient[points[i]])[part] +=
                steps[part] * __builtin_convertvector(sums[i][part], Floats);
}

/* Past the last point the slopes are 0, so nothing is added there. */
static void through_taps(const MirroredKernel *mirrored, const Outflow *flow, FloatRow *gradient,
                         const Backpropagation *memory)
{
    Floats steps[PARTS] = {0};
    add_scaled(steps, flow->unit, mirrored->steps);
    for (int first = 0; first < flow->count; first += TILE)
        for (int tap = 0; tap < NEAR_TAPS; tap++)
            spread_tile(mirrored, tap, memory->rounded + first, steps, flow->points + first,
                        gradient + tap_offset(layer_reach(flow->layer), tap));
}

/* Adds to the slopes of the pools, and to the gradient of the tap that reads them. */
static void through_pool_tap(const MirroredKernel *mirrored, const Outflow *flow, int from,
                             Backpropagation *memory, FloatRow *tap_gradient)
{
    const Pools *pools = layer_pools(&memory->network->inputs, flow->layer);
    const Row *largest = pool_rows(flow->layers, flow->layer / 2, from);
    FloatRow *sums = memory->pool_sums;
    bool is_read[MOST_POOLS] = {0};
    memset(sums, 0, sizeof *sums * (size_t)(1 + pools->count));
    for (int row = 0; row < flow->count; row++) {
        int pool = pools->of[flow->points[row]];
        is_read[pool] = true;
        if (pool)
            add_scaled((Floats *)sums[pool], 1, flow->slopes[row]);
    }
    for (int pool = 1; pool <= pools->count; pool++) {
        if (!is_read[pool])
            continue;
        for (int channel = 0; channel < SLAB; channel++)
            add_scaled((Floats *)tap_gradient[channel],
                       (float)largest[pool][channel] / ACTIVATION_UNIT, sums[pool]);
        multiply_row(sums[pool], mirrored->pooled, sums[pool]);
        add_scaled((Floats *)slab_of(memory->pool_gradient, from)[pool - 1], 1, sums[pool]);
    }
}

/* A maximum's slope goes to the first point that reached it. */
static void through_pools(const Layers *layers, int layer, int slab, Backpropagation *memory)
{
    const Pools *pools = layer_pools(&memory->network->inputs, layer);
    const Row *input = layer_input(layers, layer, slab),
              *largest = pool_rows(layers, layer / 2, slab);
    FloatRow *gradient = input_slopes(memory, slab);
    for (int pool = 1; pool <= pools->count; pool++) {
        float *slopes = slab_of(memory->pool_gradient, slab)[pool - 1];
        for (int i = pools->ends[pool - 1]; i < pools->ends[pool]; i++) {
            int point = pools->members[i];
#pragma omp simd
            for (int channel = 0; channel < SLAB; channel++) {
                float left = slopes[channel];
                float taken = input[point][channel] == largest[pool][channel] ? left : 0;
                gradient[point][channel] += taken;
                slopes[channel] = left - taken;
            }
        }
    }
}

/* Moves the slopes of the layer's inputs on to `before`, but for those that were clipped. */
static void through_clipping(const Layers *layers, int layer, int slab, Backpropagation *memory,
                             FloatRow *before)
{
    const Row *input = layer_input(layers, layer, slab);
    FloatRow *sums = slab_of(before, slab);
    for (int row = 0; row < layers->active.count; row++) {
        const uint8_t *activations = input[layers->active.points[row]];
        float *slopes = input_slopes(memory, slab)[layers->active.points[row]];
#pragma omp simd
        for (int i = 0; i < SLAB; i++) {
            float slope = slopes[i];
            sums[row][i] += (unsigned)(activations[i] - 1) < MAX_ACTIVATION - 1 ? slope : 0;
            slopes[i] = 0;
        }
    }
}

static void through_filter(const RoundedNetwork *network, int layer, int kind, int slab,
                           Backpropagation *memory, FloatNetwork gradient)
{
    const Architecture *architecture = gradient.architecture;
    const Inputs *inputs = &memory->network->inputs;
    int first = inputs->runs.starts[kind], filter = filter_for(architecture, kind, slab);
    Outflow flow = {own_layers(memory->network, architecture), layer,
                    inputs->runs.starts[kind + 1] - first, inputs->active.points + first,
                    .slopes =
                        slab_of(layer % 2 ? memory->inner_gradient : memory->trunk_gradient, slab) +
                        first};
    if (flow.count)
        thin_out(&flow, memory);
    if (!flow.count)
        return;
    flow.unit = round_slopes(flow.slopes, flow.count, memory);
    FloatKernel *kernels = float_kernels(gradient, layer, filter);
    add_weight_gradient(&flow, input_slabs(architecture, layer), memory, kernels);
    Floats sums[PARTS] = {0};
    for (int row = 0; row < flow.count; row++)
        add_scaled(sums, 1, flow.slopes[row]);
    add_scaled((Floats *)float_biases(gradient, layer, filter), 1, (const float *)sums);
    const MirroredKernel *mirrored =
        network->mirrored + kernels_before(architecture, layer, filter);
    for (int from = 0; layer && from < trunk_slabs(architecture); from++) {
        through_taps(mirrored + from, &flow, input_slopes(memory, from), memory);
        if (layer % 2)
            through_pool_tap(mirrored + from, &flow, from, memory, kernels[from][POOL_TAP]);
    }
}

static void through_layer(const RoundedNetwork *network, int layer, Backpropagation *memory,
                          FloatNetwork gradient)
{
    const Layers *layers = own_layers(memory->network, gradient.architecture);
    size_t pools = (size_t)layer_pools(&memory->network->inputs, layer)->count;
    for (int slab = 0; slab < layers->slabs; slab++)
        memset(slab_of(memory->pool_gradient, slab), 0, sizeof(FloatRow) * pools);
    for (int slab = 0; slab < layers->slabs; slab++)
        for (int kind = 0; kind < POINT_KINDS; kind++)
            through_filter(network, layer, kind, slab, memory, gradient);
    for (int slab = 0; layer && slab < layers->slabs; slab++) {
        if (layer % 2)
            through_pools(layers, layer, slab, memory);
        else
            memset(slab_of(memory->inner_gradient, slab), 0,
                   sizeof(FloatRow) * (size_t)layers->active.count);
        through_clipping(layers, layer, slab, memory,
                         layer % 2 ? memory->trunk_gradient : memory->inner_gradient);
    }
}

void PER_CPU(dots_backward)(const RoundedNetwork *network, Backpropagation *memory,
                            FloatNetwork gradient)
{
    const Layers *layers = own_layers(memory->network, gradient.architecture);
    const PointList *active = &layers->active;
    for (int slab = 0; slab < layers->slabs; slab++) {
        through_heads(float_heads(network->exact, slab), layers, slab, memory,
                      float_heads(gradient, slab));
        for (int row = 0; row < active->count; row++)
            memset(input_slopes(memory, slab)[active->points[row]], 0, sizeof(FloatRow));
    }
    for (int row = 0; row < active->count; row++)
        for (int head = 0; head < HEADS; head++)
            float_head_bias(gradient)[head] += memory->logit_gradient[active->points[row]][head];
    for (int layer = layer_count(gradient.architecture) - 1; layer >= 0; layer--)
        through_layer(network, layer, memory, gradient);
}
