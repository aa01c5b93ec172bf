/* Elo and the sequential probability ratio test, from pairs of games. The two games of a pair share
 * an opening, so it is the pairs that are independent. */
#pragma once

#include <stdbool.h>

/* Pairs by the half points won in them, 0 to 4. */
typedef struct {
    long pairs[5];
} Pentanomial;

typedef struct {
    double score, score_error;     /* The error is the longer arm of the 95% interval. */
    double elo, elo_low, elo_high; /* Infinite where the score or a bound reaches 0 or 1. */
} Rating;

Rating rate_pairs(const Pentanomial *results);

typedef struct {
    bool wanted;
    double elo0, elo1, alpha, beta;
} Sprt;

typedef enum { SPRT_UNDECIDED, SPRT_H0, SPRT_H1 } SprtVerdict;

double sprt_log_ratio(const Sprt *sprt, const Pentanomial *results);
double sprt_lower_bound(const Sprt *sprt);
double sprt_upper_bound(const Sprt *sprt);
SprtVerdict sprt_verdict(const Sprt *sprt, const Pentanomial *results);
