/* Follows a position's difference from a baseline through the layers. Each CPU path has its own
 * copy, for the sake of the vector instructions. */
#pragma once

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "eval/dots/network/layers.h"

/* A point's *pressure* is the sum of the changes in the bytes that it reads. A layer works a point
 * out only under enough of it. Small changes matter less the nearer they are to the heads, and more
 * where a loss is in doubt or a move is likely. With these limits the score's error is about a
 * third of that between mirror images. */
enum { STEM_PRESSURE = 60, FIRST_PRESSURE = 130, PRESSURE_STEP = 40 };
/* A row's change is capped, so that those of all taps add up in 16 bits. */
enum { LARGEST_CHANGE = UINT16_MAX / ALL_TAPS };

typedef struct {
    PointList fresh; /* The points that this layer works out. */
    KindRuns fresh_runs;
    PointList touched; /* Those whose trunk is not the baseline's. */
    PointList gone;    /* Those that are active only in the baseline. */
    _Alignas(64) uint8_t is_fresh[CELLS], is_touched[CELLS];
    _Alignas(64) uint16_t changes[GRID], pool_changes[CELLS]; /* Of this layer's input. */
    uint16_t lenience[CELLS]; /* The baseline's, but none for a point of another kind. */
} Difference;

ALWAYS_INLINE int row_distance(const uint8_t *a, const uint8_t *b)
{
    int sum = 0;
#pragma GCC unroll 1
    for (int channel = 0; channel < SLAB; channel++)
        sum += abs(a[channel] - b[channel]);
    return sum;
}

ALWAYS_INLINE void add_change(uint16_t *change, int more)
{
    *change = (uint16_t)min_int(*change + more, LARGEST_CHANGE);
}

/* The standard deviation of the losses at a point, as far as the search heeds them. */
static float doubt_at(const NetworkMemory *memory, int point)
{
    const float on_later_dots = 0.1F; /* By Russian rules they are left out of the score. */
    int flags = memory->inputs.flags[point];
    float variance = 0;
    for (int side = 0; side < 2; side++) {
        float chance = memory->outputs[point][HEAD_OWN_LOSS + side];
        if (flags & (side ? ENEMY_AT_STAKE : OWN_AT_STAKE))
            variance += chance * (1 - chance);
    }
    bool is_later = flags & MAY_PLAY && !memory->inputs.planes[point][PLANE_POLISH];
    return sqrtf(variance) * (is_later ? on_later_dots : 1);
}

/* A point that is not active has none, so it is always worked out if it becomes so. */
static void find_lenience(NetworkMemory *memory, uint16_t lenience[CELLS])
{
    const float doubt_weight = 16, prior_weight = 72;
    const PointList *active = &memory->inputs.active;
    forecast_from(memory);
    memset(lenience, 0, sizeof *lenience * CELLS);
    for (int i = 0; i < active->count; i++) {
        int point = active->points[i];
        float care = 1 + doubt_weight * doubt_at(memory, point) +
                     prior_weight * cbrtf(prior_at(memory, point));
        lenience[point] = (uint16_t)(UINT16_MAX / care);
    }
}

static void compare_planes(Difference *difference, const Inputs *inputs, const Layers *baseline)
{
    uint16_t *changes = difference->changes + GRID_MARGIN;
    memset(difference->is_touched, 0, sizeof difference->is_touched);
    memset(difference->changes, 0, sizeof difference->changes);
    memset(difference->pool_changes, 0, sizeof difference->pool_changes);
    memcpy(difference->lenience, baseline->lenience, sizeof difference->lenience);
    difference->touched.count = difference->gone.count = 0;
    for (int i = 0; i < baseline->active.count; i++) {
        uint16_t point = baseline->active.points[i];
        if (!is_active(inputs, point)) {
            difference->gone.points[difference->gone.count++] = point;
            changes[point] = STEM_PRESSURE;
        }
    }
    const Row *before = layer_input(baseline, 0, 0);
    for (int i = 0, count = inputs->active.count; i < count; i++) {
        int point = inputs->active.points[i];
        changes[point] = (uint16_t)row_distance(inputs->planes[point], before[point]);
        if (inputs->kinds[point] != baseline->kinds[point])
            difference->lenience[point] = 0;
    }
}

/* `rows` is by point, and `before` in the order of `points`. */
static void note_changes(Difference *difference, const uint16_t *points, int count, const Row *rows,
                         const Row *before)
{
    for (int i = 0; i < count; i++)
        add_change(&difference->changes[GRID_MARGIN + points[i]],
                   row_distance(rows[points[i]], before[i]));
}

/* A pool's change counts half. Most of its members were in one pool before. */
static void compare_pools(Difference *difference, const Pools *pools, const Row *rows,
                          const uint16_t *old_pool_of, const Row *old_rows)
{
    for (int pool = 1; pool <= pools->count; pool++) {
        int compared = -1, change = 0;
        for (int i = pools->ends[pool - 1], end = pools->ends[pool]; i < end; i++) {
            int point = pools->members[i], old = old_pool_of[point];
            if (old != compared)
                change = row_distance(rows[pool], old_rows[old]) / 2;
            compared = old;
            add_change(&difference->pool_changes[point], change);
        }
    }
}

static uint16_t pressure_limit(const Layers *baseline, int layer)
{
    int wide = (FIRST_PRESSURE + PRESSURE_STEP * layer) * baseline->slabs;
    return (uint16_t)min_int(!layer ? STEM_PRESSURE : layer % 2 ? wide : wide / 2, LARGEST_CHANGE);
}

static void weigh_pressures(Difference *difference, int reach, uint16_t limit, int first, int end)
{
    const uint16_t *middle = difference->changes + GRID_MARGIN;
    const uint16_t *above = middle - reach * STRIDE, *below = middle + reach * STRIDE;
    _Alignas(64) uint16_t columns[CELLS];
    memset(columns + first - REACHES, 0, REACHES * sizeof *columns);
#pragma omp simd
    for (ptrdiff_t i = first; i < end; i++)
        columns[i] = (uint16_t)(above[i] + middle[i] + below[i]);
    memset(columns + end, 0, REACHES * sizeof *columns);
#pragma omp simd
    for (ptrdiff_t i = first; i < end; i++) {
        uint16_t pressure = (uint16_t)(columns[i - reach] + columns[i] + columns[i + reach] +
                                       difference->pool_changes[i]);
        uint16_t borne = (uint16_t)((uint32_t)limit * difference->lenience[i] >> 16);
        difference->is_fresh[i] = (pressure > borne) | !difference->lenience[i];
    }
}

/* Also takes the changes off, for the next layer. */
static void choose_fresh_points(Difference *difference, const Inputs *inputs,
                                const Layers *baseline, int layer)
{
    int first = point_of(0, ORIGIN), end = point_of(0, ORIGIN + inputs->height);
    weigh_pressures(difference, layer_reach(layer), pressure_limit(baseline, layer), first, end);
    size_t bytes = sizeof *difference->changes * (size_t)(end - first);
    memset(difference->changes + GRID_MARGIN + first, 0, bytes);
    if (layer % 2)
        memset(difference->pool_changes + first, 0, bytes);
    int count = difference->fresh_runs.starts[0] = 0;
    for (int kind = 0; kind < POINT_KINDS; kind++) {
#pragma GCC unroll 4
        for (int i = inputs->runs.starts[kind], last = inputs->runs.starts[kind + 1]; i < last;
             i++) {
            uint16_t point = difference->fresh.points[count] = inputs->active.points[i];
            count += difference->is_fresh[point];
        }
        difference->fresh_runs.starts[kind + 1] = count;
    }
    difference->fresh.count = count;
    pad_list(&difference->fresh);
}

static void touch_fresh_points(Difference *difference)
{
    int count = difference->touched.count;
    for (int i = 0, fresh = difference->fresh.count; i < fresh; i++) {
        uint16_t point = difference->touched.points[count] = difference->fresh.points[i];
        count += !difference->is_touched[point];
        difference->is_touched[point] = true;
    }
    difference->touched.count = count;
}
