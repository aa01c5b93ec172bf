/* Adam (Kingma and Ba, 2015), without its correction for the first steps. */
#pragma once

#include <math.h>

typedef struct {
    float momentum_memory, variance_memory; /* How much of each average stays at a step. */
    float least_variance;                   /* Slopes well below its root count for little. */
} Adam;

/* Updates a weight's two averages, and gives its slope in units of its usual size. */
static inline float adam_slope(Adam adam, float slope, float *momentum, float *variance)
{
    /* This keeps the averages of an idle weight clear of slow subnormal numbers. */
    const float tiny = 1e-20F;
    *momentum += (1 - adam.momentum_memory) * (slope - *momentum) + tiny;
    *variance += (1 - adam.variance_memory) * (slope * slope - *variance) + tiny;
    return *momentum / sqrtf(*variance + adam.least_variance);
}
