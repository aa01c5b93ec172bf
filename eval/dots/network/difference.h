/* Follows a position's difference from a baseline through the layers. Each CPU path has its own
 * copy, for the sake of the vector instructions. */
#pragma once

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "eval/dots/network/baseline.h"

/* A row's *pressure* is the sum of the changes in the bytes that it reads. Small changes matter
 * less the nearer they are to the heads, and more where a loss is in doubt. With these limits a
 * third of the rows are worked out, and the error is a quarter of that between mirror images. */
enum { STEM_PRESSURE = 25, FIRST_PRESSURE = 100, PRESSURE_STEP = 30 };

typedef struct {
    int count;
    uint16_t rows[MAX_ACTIVE];
} RowList;

typedef struct {
    RowList fresh, stale;     /* A fresh row is worked out, in this layer and all later ones. */
    uint16_t old[MAX_ACTIVE]; /* The same point's row in the baseline, or 0. */
    int pressure[MAX_ACTIVE];
} Difference;

ALWAYS_INLINE int row_distance(const uint8_t *a, const uint8_t *b)
{
    int sum = 0;
#pragma GCC unroll 1
    for (int channel = 0; channel < CHANNELS_WIDE; channel++)
        sum += abs(a[channel] - b[channel]);
    return sum;
}

/* Taps are mutual, so a row presses on the rows that it reads. */
ALWAYS_INLINE void press(Difference *difference, const uint16_t *taps, int change)
{
#pragma GCC unroll 9
    for (int tap = 0; tap < NEAR_TAPS; tap++)
        difference->pressure[taps[tap]] += change;
}

static float sensitivity_of(const NetworkMemory *memory, int row)
{
    const float doubt_weight = 16;
    float variance = 0;
    for (int side = 0; side < 2; side++) {
        float chance = sigmoid(memory->logits[row][HEAD_OWN_LOSS + side]);
        if (memory->inputs.flags[row] & (side ? ENEMY_AT_STAKE : OWN_AT_STAKE))
            variance += chance * (1 - chance);
    }
    return 1 + doubt_weight * sqrtf(variance);
}

static void compare_planes(const Inputs *inputs, const Baseline *baseline, Difference *difference)
{
    memset(difference->old, 0, sizeof *difference->old * (size_t)(1 + inputs->count));
    memset(difference->pressure, 0, sizeof *difference->pressure * (size_t)(1 + inputs->count));
    for (int old = 1; old <= baseline->count; old++) {
        int point = baseline->points[old], row = row_of(inputs, point);
        difference->old[row] = (uint16_t)old;
        for (int direction = 0; !row && direction < 8; direction++)
            difference->pressure[row_of(inputs, point + RING[direction])] += STEM_PRESSURE + 1;
    }
    difference->fresh.count = difference->stale.count = 0;
    for (int row = 1; row <= inputs->count; row++) {
        int change = row_distance(inputs->planes[row], baseline->inputs[0][difference->old[row]]);
        if (change)
            press(difference, inputs->taps[0][row], change);
        RowList *list = difference->old[row] ? &difference->stale : &difference->fresh;
        list->rows[list->count++] = (uint16_t)row;
    }
}

/* Completes a layer's input from the baseline. */
static void compare_activations(const Inputs *inputs, const Baseline *baseline, int layer,
                                Row *input, Difference *difference)
{
    const Row *before = baseline->inputs[layer];
    for (int i = 0, count = difference->stale.count; i < count; i++) {
        int row = difference->stale.rows[i];
        memcpy(input[row], before[difference->old[row]], sizeof(Row));
    }
    memset(difference->pressure, 0, sizeof *difference->pressure * (size_t)(1 + inputs->count));
    for (int i = 0, count = difference->fresh.count; i < count; i++) {
        int row = difference->fresh.rows[i];
        press(difference, inputs->taps[layer_reach(layer)][row],
              row_distance(input[row], before[difference->old[row]]));
    }
}

/* The pool over all points is left out: it would make every row fresh, and to little effect. */
static void compare_pools(const Inputs *inputs, const Baseline *baseline, int layer,
                          const Row *input, Difference *difference)
{
    int reach = layer_reach(layer);
    for (int i = 0; reach < REACHES - 1 && i < difference->stale.count; i++) {
        int row = difference->stale.rows[i];
        difference->pressure[row] +=
            row_distance(input[inputs->taps[reach][row][NEAR_TAPS]],
                         baseline->inputs[layer][baseline->pools[reach][difference->old[row]]]);
    }
}

static void freshen_rows(const Baseline *baseline, int layer, NetworkMemory *memory,
                         Difference *difference)
{
    RowList *fresh = &difference->fresh, *stale = &difference->stale;
    float limit = (float)(layer ? FIRST_PRESSURE + PRESSURE_STEP * layer : STEM_PRESSURE);
    int kept = 0;
    for (int i = 0, count = stale->count; i < count; i++) {
        uint16_t row = stale->rows[i], old = difference->old[row];
        if ((float)difference->pressure[row] * baseline->sensitivity[old] <= limit) {
            stale->rows[kept++] = row;
            continue;
        }
        fresh->rows[fresh->count++] = row;
        if (layer)
            memcpy(memory->trunk[row], baseline->trunks[(layer - 1) / 2][old],
                   sizeof *memory->trunk);
    }
    stale->count = kept;
}
