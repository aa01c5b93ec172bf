/* Seeded random numbers (SplitMix64): the same on every machine. */
#pragma once

#include <stdint.h>

typedef struct {
    uint64_t state;
} Random;

/* A one-to-one scramble, also used for hash keys. */
static inline uint64_t scramble(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
}

/* Streams of one seed are unrelated, so game N is the same in whichever shard it is played. */
static inline Random random_stream(uint64_t seed, uint64_t stream)
{
    return (Random){scramble(scramble(seed + 1) + stream)};
}

static inline uint64_t random_next(Random *random)
{
    return scramble(random->state += 0x9E3779B97F4A7C15);
}

static inline int random_below(Random *random, int limit)
{
    return (int)((random_next(random) >> 32) * (uint64_t)limit >> 32);
}

/* From 0 up to, but never, 1. */
static inline float random_unit(Random *random)
{
    return (float)(random_next(random) >> 40) * 0x1p-24F;
}

/* Bell-shaped, with mean 0 and deviation 1. */
static inline float random_bell(Random *random)
{
    float sum = 0;
    for (int i = 0; i < 3; i++)
        sum += random_unit(random);
    return 2 * sum - 3;
}
