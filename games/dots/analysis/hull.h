/* Stage 2: the convex hull of a region's marks. */
#pragma once

#include "games/dots/points.h"

typedef struct {
    int count;
    int16_t corners[2 * ROWS]; /* In order round the hull. */
} Hull;

Hull convex_hull(const Points *points);
