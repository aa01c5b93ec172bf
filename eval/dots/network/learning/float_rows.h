/* Rows of floats, as each CPU path's vectors. */
#pragma once

#include "eval/dots/network/learning/trainer.h"
#include "eval/dots/network/products.h"

typedef float Floats __attribute__((vector_size(sizeof(Sums)), may_alias));

ALWAYS_INLINE void add_scaled(Floats sums[PARTS], float factor, const float *row)
{
#pragma GCC unroll 8
    for (int part = 0; part < PARTS; part++)
        sums[part] += factor * ((const Floats *)row)[part];
}

ALWAYS_INLINE float squared_length(const float *row)
{
    const Float32x4 *quads = (const Float32x4 *)row;
    Float32x4 sums = {0};
#pragma GCC unroll 8
    for (int i = 0; i < SLAB / 4; i++)
        sums += quads[i] * quads[i];
    return (sums[0] + sums[1]) + (sums[2] + sums[3]);
}

/* `product` may be `row`. */
static inline void multiply_row(const float *row, const FloatRow *matrix, float *product)
{
    Floats sums[PARTS] = {0};
    for (int i = 0; i < SLAB; i++)
        add_scaled(sums, row[i], matrix[i]);
    memcpy(product, sums, sizeof sums);
}
