/* Backpropagation through the convolutions. */
#include <string.h>

#include "eval/dots/connection/convolution.h"
#include "eval/dots/connection/learning.h"
#include "support/cpu.h"

enum { BLOCK = 8 }; /* The inputs whose sums stay in registers. */

ALWAYS_INLINE void add_block_slope(const float *input, size_t depth, const Lanes *blame,
                                   Lanes *slope)
{
    Lanes sums[BLOCK] = {0};
    for (size_t y = 0; y < WINDOW_SIDE; y++) {
#pragma GCC unroll 1
        for (size_t at = y * FRAMED_SIDE; at < y * FRAMED_SIDE + WINDOW_SIDE; at++) {
#pragma GCC unroll 8
            for (size_t i = 0; i < BLOCK; i++)
                sums[i] += blame[(at + FRAMED_SIDE + 1) * PARTS] * input[at * depth + i];
        }
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < BLOCK; i++)
        slope[i * PARTS] += sums[i];
}

ALWAYS_INLINE void add_kernel_slope(const float *input, size_t depth, const void *blame,
                                    void *slope)
{
    for (size_t tap = 0; tap < TAPS; tap++)
        for (size_t first = 0; first < depth; first += BLOCK)
            for (size_t part = 0; part < PARTS; part++)
                add_block_slope(input + (tap / 3 * FRAMED_SIDE + tap % 3) * depth + first, depth,
                                (const Lanes *)blame + part,
                                (Lanes *)slope + (tap * depth + first) * PARTS + part);
}

void PER_CPU(add_layer_slopes)(const Mirrored *mirrored, const Activations *activations,
                               float (*blame)[CHANNELS], ConnectionWeights *slope)
{
    _Alignas(32) float rectified[FRAMED_CELLS][CHANNELS];
    for (int layer = LAYERS; layer >= 0; layer--) {
        float bias[CHANNELS] = {0};
        for (int at = 0; at < FRAMED_CELLS; at++) {
            for (int channel = 0; channel < CHANNELS; channel++) {
                float value = blame[at][channel];
                rectified[at][channel] = activations->layers[layer][at][channel] > 0 ? value : 0;
                bias[channel] += rectified[at][channel];
            }
        }
        for (int channel = 0; channel < CHANNELS; channel++)
            slope->biases[layer][channel] += bias[channel];
        if (!layer)
            break;
        add_kernel_slope((const float *)&activations->layers[layer - 1], CHANNELS, rectified,
                         slope->kernels[layer - 1]);
        memcpy(blame, rectified, sizeof rectified);
        convolve((const float *)&rectified, CHANNELS, mirrored->kernels[layer - 1], blame);
    }
    add_kernel_slope((const float *)&activations->planes, PLANES, rectified, slope->stem);
}
