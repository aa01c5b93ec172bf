/* A layer's sums where products need 16-bit lanes, as with SSE2 and WebAssembly. A lane then takes
 * a pair of channels at a time. Nearly half of all pairs are zero, and those are skipped. */
#pragma once

#include "eval/dots/network/products.h"

/* Pairs 0 to 7 are the even channels of each quad, and 8 to 15 the odd ones. */
enum { PAIRS = SLAB / 2, TAPS_A_MASK = 64 / PAIRS };

typedef struct {
    Int16x8 weights[NEAR_TAPS * PAIRS][PARTS];
    InputSlab input;
} Convolver;

enum { POINTS_AT_ONCE = 1 };

static void take_input(Convolver *convolver, InputSlab input)
{
    convolver->input = input;
}

static void take_kernel(Convolver *convolver, const Kernel *kernel)
{
    for (int tap = 0; tap < NEAR_TAPS; tap++) {
        for (int quad = 0; quad < QUADS; quad++) {
            for (int part = 0; part < PARTS; part++) {
                Uint16x8 bytes = ((const Uint16x8 *)kernel->weights[tap][quad])[part];
                convolver->weights[tap * PAIRS + quad][part] = (Int16x8)(bytes << 8) >> 8;
                convolver->weights[tap * PAIRS + QUADS + quad][part] = (Int16x8)bytes >> 8;
            }
        }
    }
}

/* Returns a bit for each pair that is not zero. */
ALWAYS_INLINE uint64_t split_row(const uint8_t *row, Int32x4 pairs[PAIRS / 4])
{
    for (int half = 0; half < 2; half++) {
        pairs[half] = (Int32x4)(((const Uint16x8 *)row)[half] & 0xFF);
        pairs[2 + half] = (Int32x4)(((const Uint16x8 *)row)[half] >> 8);
    }
    return positive_lanes(pairs);
}

/* The V8 of Node 20 loads all of a pair's weights before it uses any, and then keeps a sum in
 * memory for want of registers. Storing the first sums makes it work those out at once, which takes
 * a third off the search's time. */
ALWAYS_INLINE void finish_early(const Sums *sums, int part)
{
#ifdef __wasm__
    if (part < 2) {
        volatile Sums stored __attribute__((unused)) = sums[part];
    }
#else
    (void)sums, (void)part;
#endif
}

ALWAYS_INLINE void sum_points(const Convolver *convolver, const uint16_t *points, RowSums *sums)
{
    _Alignas(16) uint32_t pairs[NEAR_TAPS * PAIRS];
    uint64_t masks[(NEAR_TAPS + TAPS_A_MASK - 1) / TAPS_A_MASK] = {0};
#pragma GCC unroll 9
    for (int tap = 0; tap < NEAR_TAPS; tap++) {
        const uint8_t *row = row_at_tap(&convolver->input, *points, tap);
        masks[tap / TAPS_A_MASK] |= split_row(row, (Int32x4 *)(pairs + tap * PAIRS))
                                    << tap % TAPS_A_MASK * PAIRS;
    }
    for (int word = 0; word < COUNT_OF(masks); word++) {
        for (uint64_t mask = masks[word]; mask;) {
            int pair = 64 * word + pop_bit(&mask);
            Int16x8 values = (Int16x8)((Uint32x4){0} + pairs[pair]);
#pragma GCC unroll 8
            for (int part = 0; part < PARTS; part++) {
                (*sums)[part] += (Sums)dot_pairs(values, convolver->weights[pair][part]);
                finish_early(*sums, part);
            }
        }
    }
}
