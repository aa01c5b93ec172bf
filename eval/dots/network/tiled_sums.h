/* A layer's sums where one instruction adds products of bytes: several points share each load of
 * the weights. */
#pragma once

#include "eval/dots/network/products.h"

typedef struct {
    InputSlab input;
    const Kernel *kernel;
} Convolver;

enum { POINTS_AT_ONCE = TILE };

static void take_input(Convolver *convolver, InputSlab input)
{
    convolver->input = input;
}

static void take_kernel(Convolver *convolver, const Kernel *kernel)
{
    convolver->kernel = kernel;
}

ALWAYS_INLINE void sum_points(const Convolver *convolver, const uint16_t *points, RowSums *sums)
{
    sum_tile(convolver->kernel, convolver->input.reach, points, convolver->input.rows, sums);
}
