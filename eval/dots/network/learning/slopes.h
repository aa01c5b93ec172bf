/* Makes a filter's slopes cheap to multiply: they are thinned out, and rounded to 7 bits. Both are
 * done at random, which adds a little noise and no bias. */
#pragma once

#include <math.h>

#include "eval/dots/network/learning/float_rows.h"

enum { LARGEST_SLOPE = 63 };
/* Over the root mean square. It keeps half the points, and adds a twentieth to the gradient's
 * variance. */
static const float SURE_SIZE = 0.7F;
_Static_assert(SLOPE_ZERO + LARGEST_SLOPE <= MAX_ACTIVATION, "slopes pass for activations");

/* What one filter has worked out. */
typedef struct {
    const Layers *layers;
    int layer, count;
    const uint16_t *points;
    const FloatRow *slopes; /* In the order of the points. */
    float unit;             /* What 1 stands for among the rounded slopes. */
} Outflow;

/* Most points have tiny slopes. Each of those is kept only by a chance in step with its size, and
 * then counts for the others too. */
static void thin_out(Outflow *flow, Backpropagation *memory)
{
    float chances[MAX_POINTS], squares = 0;
    for (int row = 0; row < flow->count; row++)
        squares += chances[row] = squared_length(flow->slopes[row]);
    float sure = SURE_SIZE * SURE_SIZE * squares / (float)flow->count + 1e-30F;
#pragma omp simd
    for (int row = 0; row < flow->count; row++)
        chances[row] = sqrtf((chances[row] < sure ? chances[row] : sure) / sure);
    /* Neighbours have like slopes, so those that are kept are spread evenly. */
    enum { WHOLE = 1 << 16 };
    uint16_t rows[MAX_POINTS];
    int count = 0, due = random_below(&memory->random, WHOLE);
    for (int row = 0; row < flow->count; row++) {
        rows[count] = (uint16_t)row;
        due += (int)(chances[row] * WHOLE);
        count = due / WHOLE;
    }
    PointList *kept = &memory->kept;
    for (int i = 0; i < count; i++) {
        Floats scaled[PARTS] = {0};
        add_scaled(scaled, 1 / chances[rows[i]], flow->slopes[rows[i]]);
        memcpy(memory->kept_slopes[i], scaled, sizeof scaled);
        kept->points[i] = flow->points[rows[i]];
    }
    flow->count = kept->count = count;
    pad_list(kept);
    flow->points = kept->points;
    flow->slopes = memory->kept_slopes;
}

/* Fills memory->rounded, and returns what 1 stands for there. */
static float round_slopes(const FloatRow *slopes, int count, Backpropagation *memory)
{
    const float *values = slopes[0];
    int32_t largest_bits = 0; /* Floats without their signs are ordered as integers are. */
    for (int i = 0; i < count * SLAB; i++) {
        int32_t bits;
        memcpy(&bits, values + i, sizeof bits);
        largest_bits = max_int(largest_bits, bits & INT32_MAX);
    }
    float largest;
    memcpy(&largest, &largest_bits, sizeof largest);
    float unit = fmaxf(largest, 1e-12F) / (LARGEST_SLOPE - 0.01F), scale = 1 / unit;

    memset(memory->rounded[count], SLOPE_ZERO, LIST_PADDING * sizeof(Row));
    uint8_t *restrict rounded = memory->rounded[0];
    /* Multiples of the golden ratio, from a random start, are spread evenly between 0 and 1. */
    uint32_t start = (uint32_t)random_next(&memory->random);
#pragma omp simd
    for (int i = 0; i < count * SLAB; i++) {
        float dither = (float)(int32_t)((start + (uint32_t)i * 0x9E3779B9U) >> 16) * 0x1p-16F;
        rounded[i] = (uint8_t)(int32_t)(values[i] * scale + SLOPE_ZERO + dither);
    }
    return unit;
}
