/* A layer's sums where one instruction adds products of bytes, but the registers hold the sums of
 * only one point, as in WebAssembly. Quads of zeros are skipped. */
#pragma once

#include "eval/dots/network/products.h"

typedef struct {
    InputSlab input;
    const Kernel *kernel;
} Convolver;

enum { POINTS_AT_ONCE = 1, TAPS_A_MASK = 64 / QUADS };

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
    _Alignas(16) int32_t quads[NEAR_TAPS * QUADS];
    uint64_t masks[(NEAR_TAPS + TAPS_A_MASK - 1) / TAPS_A_MASK] = {0};
#pragma GCC unroll 9
    for (int tap = 0; tap < NEAR_TAPS; tap++) {
        const Int32x4 *row = (const Int32x4 *)row_at_tap(&convolver->input, *points, tap);
        for (int half = 0; half < 2; half++)
            ((Int32x4 *)quads)[2 * tap + half] = row[half];
        v128_t in_use = wasm_i16x8_narrow_i32x4(row[0] > 0, row[1] > 0);
        masks[tap / TAPS_A_MASK] |= (uint64_t)wasm_i16x8_bitmask(in_use)
                                    << tap % TAPS_A_MASK * QUADS;
    }
    for (int word = 0; word < COUNT_OF(masks); word++) {
        for (uint64_t mask = masks[word]; mask;) {
            int quad = 64 * word + pop_bit(&mask);
            const Sums *weights = (const Sums *)convolver->kernel->weights + quad * PARTS;
#pragma GCC unroll 8
            for (int part = 0; part < PARTS; part++)
                (*sums)[part] = add_products((*sums)[part], quads[quad], weights[part]);
        }
    }
}
