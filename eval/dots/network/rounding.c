/* Between the weights that are trained and the integers that are computed with. */
#include <math.h>
#include <string.h>

#include "eval/dots/network/trainer.h"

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
    for (int output = 0; output < CHANNELS_WIDE; output++)
        largest[output] = 0.01F;
    for (int input = 0; input < inputs; input++) {
#pragma omp simd
        for (int output = 0; output < CHANNELS_WIDE; output++) {
            float size = fabsf(weights[input][output]);
            largest[output] = size > largest[output] ? size : largest[output];
        }
    }
    for (int output = 0; output < CHANNELS_WIDE; output++)
        steps[output] = largest[output] / INT8_MAX;
}

/* `inputs` counts those of all taps. */
static void round_weights(const FloatRow *weights, int inputs, const FloatRow steps,
                          NetworkLayer *layer)
{
    for (int quad = 0; quad < inputs / QUAD; quad++) {
        uint32_t bytes[CHANNELS_WIDE] = {0};
        for (int i = 0; i < QUAD; i++) {
#pragma omp simd
            for (int output = 0; output < CHANNELS_WIDE; output++) {
                /* Truncation rounds a positive number down. */
                int32_t raised =
                    (int32_t)(weights[QUAD * quad + i][output] / steps[output] + 256.5F);
                bytes[output] |= (uint32_t)(raised & UINT8_MAX) << 8 * i;
            }
        }
        memcpy(layer->weights[quad / QUADS][quad % QUADS], bytes, sizeof bytes);
    }
}

static void export_layer(const FloatNetwork *from, int layer, NetworkLayer *to)
{
    const FloatRow *weights = (const FloatRow *)from->weights[layer];
    FloatRow steps;
    find_steps(weights, layer_taps(layer) * CHANNELS_WIDE, steps);
    for (int output = 0; output < CHANNELS_WIDE; output++) {
        to->scale[output] = rounded(ceilf(steps[output] / finest_step(layer)), 1e6F);
        steps[output] = (float)to->scale[output] * finest_step(layer);
        /* Half a trunk unit turns the shift's truncation into rounding. */
        to->bias[output] = rounded((from->biases[layer][output] + 0.5F / TRUNK_UNIT) *
                                       input_unit(layer) / steps[output],
                                   1e9F);
    }
    round_weights(weights, layer_taps(layer) * CHANNELS_WIDE, steps, to);
}

void export_network(const FloatNetwork *from, DotsNetwork *to)
{
    memset(to, 0, sizeof *to);
    for (int layer = 0; layer < NETWORK_LAYERS; layer++)
        export_layer(from, layer, &to->layers[layer]);
    for (int head = 0; head < HEADS; head++) {
        for (int channel = 0; channel < CHANNELS_WIDE; channel++)
            to->heads[head][channel] =
                (int16_t)rounded(from->heads[head][channel] * HEAD_UNIT, INT16_MAX);
        to->head_bias[head] = rounded(from->head_bias[head] * HEAD_UNIT * TRUNK_UNIT, 1e9F);
    }
}

static void mirror_layer(const FloatNetwork *from, int layer, MirroredLayer *to)
{
    FloatRow near[NEAR_TAPS][CHANNELS_WIDE];
    for (int tap = 0; tap < layer_taps(layer); tap++) {
        FloatRow *turned = tap < NEAR_TAPS ? near[NEAR_TAPS - 1 - tap] : to->pooled;
        for (int input = 0; input < CHANNELS_WIDE; input++)
            for (int output = 0; output < CHANNELS_WIDE; output++)
                turned[output][input] = from->weights[layer][tap][input][output];
    }
    find_steps((const FloatRow *)near, NEAR_TAPS * CHANNELS_WIDE, to->steps);
    round_weights((const FloatRow *)near, NEAR_TAPS * CHANNELS_WIDE, to->steps, &to->near);
    memset(to->near.bias, 0, sizeof to->near.bias);
    for (int quad = 0; quad < NEAR_TAPS * QUADS; quad++)
        for (int output = 0; output < CHANNELS_WIDE; output++)
            for (int i = 0; i < QUAD; i++)
                to->near.bias[output] -=
                    SLOPE_ZERO * to->near.weights[quad / QUADS][quad % QUADS][output][i];
}

void round_network(const FloatNetwork *from, RoundedNetwork *to)
{
    to->exact = from;
    export_network(from, &to->forward);
    for (int layer = 1; layer < NETWORK_LAYERS; layer++)
        mirror_layer(from, layer, &to->mirrored[layer]);
}

static float stored_weight(const NetworkLayer *layer, int tap, int input, int output)
{
    int quad = input / QUAD;
    return layer->weights[tap][quad][output][input % QUAD];
}

void import_network(const DotsNetwork *from, FloatNetwork *to)
{
    for (int layer = 0; layer < NETWORK_LAYERS; layer++) {
        for (int output = 0; output < CHANNELS_WIDE; output++) {
            float step = (float)from->layers[layer].scale[output] * finest_step(layer);
            for (int tap = 0; tap < layer_taps(layer); tap++)
                for (int input = 0; input < CHANNELS_WIDE; input++)
                    to->weights[layer][tap][input][output] =
                        step * stored_weight(&from->layers[layer], tap, input, output);
            to->biases[layer][output] =
                step * (float)from->layers[layer].bias[output] / input_unit(layer) -
                0.5F / TRUNK_UNIT;
        }
    }
    for (int head = 0; head < HEADS; head++) {
        for (int channel = 0; channel < CHANNELS_WIDE; channel++)
            to->heads[head][channel] = (float)from->heads[head][channel] / HEAD_UNIT;
        to->head_bias[head] = (float)from->head_bias[head] / (HEAD_UNIT * TRUNK_UNIT);
    }
}
