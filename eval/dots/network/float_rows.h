/* Rows of floats, as each CPU path's vectors. */
#pragma once

#include "eval/dots/network/products.h"
#include "eval/dots/network/trainer.h"

typedef float Floats __attribute__((vector_size(sizeof(Sums)), may_alias));

ALWAYS_INLINE void add_scaled(Floats sums[PARTS], float factor, const float *row)
{
#pragma GCC unroll 8
    for (int part = 0; part < PARTS; part++)
        sums[part] += factor * ((const Floats *)row)[part];
}

/* `product` may be `row`. */
static inline void multiply_row(const float *row, const FloatRow *matrix, float *product)
{
    Floats sums[PARTS] = {0};
    for (int i = 0; i < CHANNELS_WIDE; i++)
        add_scaled(sums, row[i], matrix[i]);
    memcpy(product, sums, sizeof sums);
}
