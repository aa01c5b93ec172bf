/* Binary logarithms and powers in integers, so that every machine searches the same nodes. Both are
 * straight between the powers of two. */
#pragma once

#include "support/bits.h"

enum { OCTAVE = 256 }; /* 1.0 in a logarithm. */

/* In 256ths, for a logarithm of 0 or more. */
ALWAYS_INLINE uint64_t rough_exp2(int logarithm)
{
    return (uint64_t)(OCTAVE + logarithm % OCTAVE) << logarithm / OCTAVE;
}

ALWAYS_INLINE int rough_log2(uint64_t value)
{
    int octaves = highest_bit(value | 1);
    return OCTAVE * octaves + (int)(value * OCTAVE >> octaves) - OCTAVE;
}
