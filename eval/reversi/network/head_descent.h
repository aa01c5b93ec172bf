/* One step of gradient descent for a head: its score, and its uncertainty. */
#pragma once

#include <math.h>

#include "eval/reversi/network/network_state.h"

/* Chosen by held-out error on self-play games. */
static const float LARGEST_ERROR = 0.5F;      /* Beyond it the loss is linear (Huber). */
static const float LOPSIDED = 1.5F;           /* A position judged this uneven counts half. */
static const float UNCERTAINTY_SHARE = 0.15F; /* Its say in the rows. More harms the score. */
static const float LARGEST_SURPRISE = 5, REMEMBERED_MISSES = 10000;

/* A head's running mean. */
typedef struct {
    float mean, count;
} UsualMiss;

ALWAYS_INLINE float dot(const float *a, const float *b)
{
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int unit = 0; unit < NETWORK_WIDTH; unit++)
        sum += a[unit] * b[unit];
    return sum;
}

/* Gives up the hidden unit with the least say in the score, to make room for the uncertainty. */
static inline void set_aside_unit(HeadState head)
{
    TopState *top = head.top;
    if (top->has_uncertainty)
        return;
    int weakest = 0;
    float least = INFINITY;
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        const float *weights = head.hidden + (ptrdiff_t)i * NETWORK_WIDTH;
        float say = top->output[i] * top->output[i] * dot(weights, weights);
        weakest = say < least ? i : weakest;
        least = fminf(least, say);
    }
    memmove(head.hidden + (ptrdiff_t)weakest * NETWORK_WIDTH, head.hidden,
            NETWORK_WIDTH * sizeof(float));
    top->hidden_bias[weakest] = top->hidden_bias[0];
    top->output[weakest] = top->output[0];
    memset(head.hidden, 0, NETWORK_WIDTH * sizeof(float));
    top->hidden_bias[0] = top->output[0] = 0;
    top->has_uncertainty = true;
}

/* The uncertainty is fitted as the logarithm of a Laplace distribution's scale. */
ALWAYS_INLINE float uncertainty_error(float uncertainty, float miss, UsualMiss *usual)
{
    usual->count += usual->count < REMEMBERED_MISSES ? 1.F : 0;
    usual->mean += (miss - usual->mean) / usual->count;
    float expected = usual->mean * expf(uncertainty);
    return 1 - (miss < LARGEST_SURPRISE * expected ? miss / expected : LARGEST_SURPRISE);
}

/* Corrects the head, and gives the loss's slope by each unit of the rows' sum. */
ALWAYS_INLINE void correct_head(HeadState head, const float *restrict units, float target,
                                UsualMiss *usual, float rate, float *restrict slope)
{
    TopState *top = head.top;
    float active[NETWORK_WIDTH], hidden[NETWORK_HIDDEN], back[NETWORK_WIDTH];
    for (int unit = 0; unit < NETWORK_WIDTH; unit++)
        active[unit] = units[unit] > 0 ? units[unit] : 0;
    float estimate = top->output_bias + dot(head.linear, units);
    uint64_t firing = 0;
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        hidden[i] = top->hidden_bias[i] + dot(head.hidden + (ptrdiff_t)i * NETWORK_WIDTH, active);
        firing |= (uint64_t)(i && hidden[i] > 0) << i;
    }
    float uncertainty = hidden[0];
    for (int i = 0; i < NETWORK_HIDDEN; i++)
        hidden[i] = hidden[i] > 0 ? hidden[i] : 0;
    for (int i = 0; i < NETWORK_HIDDEN; i++)
        estimate += hidden[i] * top->output[i];
    float error = estimate - target;
    float second_error = uncertainty_error(uncertainty, fabsf(error), usual);
    error = error > LARGEST_ERROR ? LARGEST_ERROR : error < -LARGEST_ERROR ? -LARGEST_ERROR : error;
    error /= 1 + estimate * estimate / (LOPSIDED * LOPSIDED);

    float second_blame = UNCERTAINTY_SHARE * usual->mean * second_error;
#pragma omp simd
    for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
        back[unit] = second_blame * head.hidden[unit];
        head.hidden[unit] -= rate * second_error * active[unit];
    }
    top->hidden_bias[0] -= rate * second_error;

    while (firing) {
        int i = pop_bit(&firing);
        float blame = error * top->output[i], *weights = head.hidden + (ptrdiff_t)i * NETWORK_WIDTH;
#pragma omp simd
        for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
            back[unit] += blame * weights[unit];
            weights[unit] -= rate * blame * active[unit];
        }
        top->hidden_bias[i] -= rate * blame;
        top->output[i] -= rate * error * hidden[i];
    }
#pragma omp simd
    for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
        float through = back[unit];
        slope[unit] = (units[unit] > 0 ? through : 0) + error * head.linear[unit];
        head.linear[unit] -= rate * error * units[unit];
        head.bias[unit] -= rate * slope[unit];
    }
    top->output_bias -= rate * error;
}
