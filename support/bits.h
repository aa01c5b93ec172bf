#pragma once

#include <stdint.h>

#define ALWAYS_INLINE static inline __attribute__((always_inline))

static inline uint64_t bit_at(int index)
{
    return (uint64_t)1 << index;
}

static inline int count_bits(uint64_t bits)
{
#if defined(__x86_64__) && !defined(__POPCNT__) /* The built-in would be a call. */
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (int)(((bits + (bits >> 4)) & 0x0F0F0F0F0F0F0F0F) * 0x0101010101010101 >> 56);
#else
    return __builtin_popcountll(bits);
#endif
}

/* These three need at least one bit set. */
static inline int lowest_bit(uint64_t bits)
{
    return __builtin_ctzll(bits);
}

static inline int highest_bit(uint64_t bits)
{
    return 63 - __builtin_clzll(bits);
}

static inline int pop_bit(uint64_t *bits)
{
    int index = lowest_bit(*bits);
    *bits &= *bits - 1;
    return index;
}

static inline int min_int(int a, int b)
{
    return a < b ? a : b;
}

static inline int max_int(int a, int b)
{
    return a > b ? a : b;
}

static inline int clamp_int(int value, int low, int high)
{
    return max_int(low, min_int(value, high));
}

/* Makes the compiler store an array, and load from it afterwards. */
#ifdef __wasm__
#define KEEP_IN_MEMORY(array) ((void)0)
#else
#define KEEP_IN_MEMORY(array) __asm__("" : "+m"(array))
#endif
