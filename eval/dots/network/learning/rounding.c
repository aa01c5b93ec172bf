/* Between the weights that are trained and the integers that are computed with. */
#include <math.h>
#include <string.h>

#include "eval/dots/network/learning/trainer.h"
#include "support/system.h"

static int rounded(float value, float limit)
{
    return (int)lrintf(fminf(fmaxf(value, -limit), limit));
}

/* What a weight of 1 stands for, under a scale of 1. */
static float finest_step(int layer)
{
    return input_unit(layer) / TRUNK_UNIT / (1 << SCALE_SHIFT);
}

/* By output: the step at which its largest weight just fits a byte. */
static void find_steps(const FloatRow *weights, int inputs, FloatRow steps)
{
    FloatRow largest;
    for (int output = 0; output < SLAB; output++)
        largest[output] = 0.01F;
    for (int input = 0; input < inputs; input++) {
#pragma omp simd
        for (int output = 0; output < SLAB; output++) {
            float size = fabsf(weights[input][output]);
            largest[output] = size > largest[output] ? size : largest[output];
        }
    }
    for (int output = 0; output < SLAB; output++)
        steps[output] = largest[output] / INT8_MAX;
}

/* `inputs` counts those of all taps. */
static void round_weights(const FloatRow *weights, int inputs, const FloatRow steps, Kernel *kernel)
{
    for (int quad = 0; quad < inputs / QUAD; quad++) {
        uint32_t bytes[SLAB] = {0};
        for (int i = 0; i < QUAD; i++) {
#pragma omp simd
            for (int output = 0; output < SLAB; output++) {
                /* Truncation rounds a positive number down. */
                int32_t raised =
                    (int32_t)(weights[QUAD * quad + i][output] / steps[output] + 256.5F);
                bytes[output] |= (uint32_t)(raised & UINT8_MAX) << 8 * i;
            }
        }
        memcpy(kernel->weights[quad / QUADS][quad % QUADS], bytes, sizeof bytes);
    }
}

static void export_filter(FloatNetwork from, int layer, int filter, Filter to)
{
    const FloatKernel *kernels = float_kernels(from, layer, filter);
    int slabs = input_slabs(from.architecture, layer);
    FloatRow steps;
    find_steps((const FloatRow *)kernels, slabs * ALL_TAPS * SLAB, steps);
    for (int output = 0; output < SLAB; output++) {
        to.finish->scale[output] = rounded(ceilf(steps[output] / finest_step(layer)), 1e6F);
        steps[output] = (float)to.finish->scale[output] * finest_step(layer);
        /* Half a trunk unit turns the shift's truncation into rounding. */
        to.finish->bias[output] =
            rounded((float_biases(from, layer, filter)[output] + 0.5F / TRUNK_UNIT) *
                        input_unit(layer) / steps[output],
                    1e9F);
    }
    for (int i = 0; i < slabs; i++)
        round_weights((const FloatRow *)kernels[i], layer_taps(layer) * SLAB, steps,
                      &to.kernels[i]);
}

void export_network(FloatNetwork from, DotsNetwork *to)
{
    memset(to, 0, dots_network_size(from.architecture));
    memcpy(to, from.architecture, sizeof *to);
    for (int layer = 0; layer < layer_count(to); layer++)
        for (int filter = 0; filter < layer_filters(to); filter++)
            export_filter(from, layer, filter, filter_of(to, layer, filter));
    for (int slab = 0; slab < trunk_slabs(to); slab++) {
        for (int head = 0; head < HEADS; head++)
            for (int channel = 0; channel < SLAB; channel++)
                heads_of(to)[slab].weights[head][channel] =
                    (int16_t)rounded(float_heads(from, slab)[head][channel] * HEAD_UNIT, INT16_MAX);
    }
    for (int head = 0; head < HEADS; head++)
        head_bias_of(to)->bias[head] =
            rounded(float_head_bias(from)[head] * HEAD_UNIT * TRUNK_UNIT, 1e9F);
}

static void mirror_kernel(FloatKernel from, int taps, MirroredKernel *to)
{
    FloatRow near[NEAR_TAPS][SLAB];
    for (int tap = 0; tap < taps; tap++) {
        FloatRow *turned = tap < NEAR_TAPS ? near[tap] : to->pooled;
        for (int input = 0; input < SLAB; input++)
            for (int output = 0; output < SLAB; output++)
                turned[output][input] = from[tap][input][output];
    }
    find_steps((const FloatRow *)near, NEAR_TAPS * SLAB, to->steps);
    round_weights((const FloatRow *)near, NEAR_TAPS * SLAB, to->steps, &to->near);
    memset(to->biases, 0, sizeof to->biases);
    for (int quad = 0; quad < NEAR_TAPS * QUADS; quad++)
        for (int output = 0; output < SLAB; output++)
            for (int i = 0; i < QUAD; i++)
                to->biases[quad / QUADS][output] -=
                    SLOPE_ZERO * to->near.weights[quad / QUADS][quad % QUADS][output][i];
}

static size_t mirrored_size(const Architecture *architecture)
{
    return sizeof(MirroredKernel) * kernels_before(architecture, layer_count(architecture), 0);
}

bool rounded_allocate(RoundedNetwork *rounded, FloatNetwork exact)
{
    *rounded = (RoundedNetwork){exact, system_allocate(dots_network_size(exact.architecture)),
                                system_allocate(mirrored_size(exact.architecture))};
    return rounded->forward && rounded->mirrored;
}

void rounded_free(RoundedNetwork *rounded)
{
    system_release(rounded->forward, dots_network_size(rounded->exact.architecture));
    system_release(rounded->mirrored, mirrored_size(rounded->exact.architecture));
}

void round_network(RoundedNetwork *rounded)
{
    const Architecture *architecture = rounded->exact.architecture;
    FloatKernel *kernels = float_kernels(rounded->exact, 0, 0);
    export_network(rounded->exact, rounded->forward);
    for (int layer = 1; layer < layer_count(architecture); layer++)
        for (size_t i = kernels_before(architecture, layer, 0);
             i < kernels_before(architecture, layer + 1, 0); i++)
            mirror_kernel(kernels[i], layer_taps(layer), &rounded->mirrored[i]);
}

static void import_filter(Filter from, int layer, int slabs, FloatKernel *kernels, float *biases)
{
    for (int output = 0; output < SLAB; output++) {
        float step = (float)from.finish->scale[output] * finest_step(layer);
        for (int slab = 0; slab < slabs; slab++)
            for (int tap = 0; tap < layer_taps(layer); tap++)
                for (int input = 0, quad = 0; input < SLAB; input++, quad = input / QUAD)
                    kernels[slab][tap][input][output] =
                        step * (float)from.kernels[slab].weights[tap][quad][output][input % QUAD];
        biases[output] =
            step * (float)from.finish->bias[output] / input_unit(layer) - 0.5F / TRUNK_UNIT;
    }
}

void import_network(const DotsNetwork *from, FloatNetwork to)
{
    const Architecture *larger = to.architecture;
    memset(float_heads(to, 0), 0, sizeof(FloatRow) * HEADS * (size_t)trunk_slabs(larger));
    for (int slab = 0; slab < trunk_slabs(from); slab++) {
        for (int layer = 0; layer < layer_count(larger); layer++) {
            for (int kind = 0; kind < POINT_KINDS; kind++) {
                int filter = filter_for(larger, kind, slab);
                FloatKernel *kernels = float_kernels(to, layer, filter);
                bool is_known = layer < layer_count(from);
                /* A new block's first layer keeps its random weights, so that its second can learn.
                 */
                if (is_known || layer % 2 == 0)
                    memset(kernels, 0, sizeof *kernels * (size_t)input_slabs(larger, layer));
                if (is_known)
                    import_filter(filter_of(from, layer, filter_for(from, kind, slab)), layer,
                                  input_slabs(from, layer), kernels,
                                  float_biases(to, layer, filter));
            }
        }
        for (int head = 0; head < HEADS; head++)
            for (int channel = 0; channel < SLAB; channel++)
                float_heads(to, slab)[head][channel] =
                    (float)heads_of(from)[slab].weights[head][channel] / HEAD_UNIT;
    }
    for (int head = 0; head < HEADS; head++)
        float_head_bias(to)[head] =
            (float)head_bias_of(from)->bias[head] / (HEAD_UNIT * TRUNK_UNIT);
}
