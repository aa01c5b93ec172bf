/* The 3x3 convolution that both running and training the network are made of. */
#pragma once

#include "eval/dots/connection/network.h"

#ifdef CPU_PATH_AVX2
typedef float Lanes __attribute__((vector_size(32), may_alias));
#else
typedef float Lanes __attribute__((vector_size(16), may_alias));
#endif

enum { LANE_COUNT = sizeof(Lanes) / sizeof(float), PARTS = CHANNELS / LANE_COUNT };

/* Adds to `output`. Both are framed, and `input` has `depth` values a cell, so the three taps of a
 * row lie side by side. A row of the window stays in registers. */
ALWAYS_INLINE void convolve(const float *input, size_t depth, const void *kernel, void *output)
{
    for (size_t y = 0; y < WINDOW_SIDE; y++) {
        for (size_t part = 0; part < PARTS; part++) {
            Lanes *row = (Lanes *)output + ((y + 1) * FRAMED_SIDE + 1) * PARTS + part;
            Lanes sums[WINDOW_SIDE];
#pragma GCC unroll 7
            for (size_t x = 0; x < WINDOW_SIDE; x++)
                sums[x] = row[x * PARTS];
            for (size_t down = 0; down < 3; down++) {
                const float *values = input + (y + down) * FRAMED_SIDE * depth;
                const Lanes *weights = (const Lanes *)kernel + down * 3 * depth * PARTS + part;
#pragma GCC unroll 2
                for (size_t i = 0; i < 3 * depth; i++)
#pragma GCC unroll 7
                    for (size_t x = 0; x < WINDOW_SIDE; x++)
                        sums[x] += weights[i * PARTS] * values[x * depth + i];
            }
#pragma GCC unroll 7
            for (size_t x = 0; x < WINDOW_SIDE; x++)
                row[x * PARTS] = sums[x];
        }
    }
}
