#pragma once

#include "games/dots/points.h"

static inline int points_list(const Points *points, int list[MAX_POINTS])
{
    int count = 0;
    for (int y = 0; y < ROWS; y++)
        for (uint64_t row = points->row[y]; row;)
            list[count++] = point_of(pop_bit(&row), y);
    return count;
}
