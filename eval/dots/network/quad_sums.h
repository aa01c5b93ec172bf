/* A layer's sums where one instruction adds products of bytes, but the registers hold the sums of
 * only one point, as in WebAssembly. Quads of zeros are skipped. */
#pragma once

#include "eval/dots/network/products.h"

typedef struct {
    InputSlab input;
    const Kernel *kernel;
    bool in_two_steps;
} Convolver;

enum { POINTS_AT_ONCE = 1, TAPS_A_MASK = 64 / QUADS };

/* An x86 processor without VNNI has no such instruction, and makes the sum by way of 16 bits. That
 * shows in what becomes of inputs above 127, which saturate there and nowhere else. */
static bool sums_pass_through_16_bits(void)
{
    volatile int32_t too_large = -1;
    Sums sums = add_products((Sums){0}, too_large, (Sums)wasm_i8x16_splat(INT8_MAX));
    return sums[0] == 2 * INT16_MAX;
}

static void take_input(Convolver *convolver, InputSlab input)
{
    convolver->input = input;
    convolver->in_two_steps = sums_pass_through_16_bits();
}

static void take_kernel(Convolver *convolver, const Kernel *kernel)
{
    convolver->kernel = kernel;
}

/* These two give the same sums, for the quads in `mask`. */
ALWAYS_INLINE void add_in_one_step(const RowSums *weights, const int32_t *quads, uint64_t mask,
                                   Sums *sums)
{
    while (mask) {
        int quad = pop_bit(&mask);
#pragma GCC unroll 8
        for (int part = 0; part < PARTS; part++)
            sums[part] = add_products(sums[part], quads[quad], weights[quad][part]);
    }
}

/* Where the processor takes two steps anyway, V8 makes the second one's vector of ones anew for
 * every product. Keeping it in a register takes a seventh off the search's time. */
ALWAYS_INLINE void add_in_two_steps(const RowSums *weights, const int32_t *quads, uint64_t mask,
                                    Sums *sums)
{
    volatile v128_t stored_ones = wasm_i16x8_splat(1);
    v128_t ones = stored_ones;
    while (mask) {
        int quad = pop_bit(&mask);
        v128_t inputs = wasm_i32x4_splat(quads[quad]);
#pragma GCC unroll 8
        for (int part = 0; part < PARTS; part++)
            sums[part] += wasm_i32x4_dot_i16x8(
                wasm_i16x8_relaxed_dot_i8x16_i7x16(weights[quad][part], inputs), ones);
    }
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
        const RowSums *weights = (const RowSums *)convolver->kernel->weights + 64 * word;
        if (convolver->in_two_steps)
            add_in_two_steps(weights, quads + 64 * word, masks[word], *sums);
        else
            add_in_one_step(weights, quads + 64 * word, masks[word], *sums);
    }
}
