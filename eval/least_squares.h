/* Linear regression by the normal equations. */
#pragma once

enum { MAX_TERMS = 48 };

/* Start from a zeroed one with its count set. */
typedef struct {
    int count;
    double rows[MAX_TERMS][MAX_TERMS + 1];
} LeastSquares;

void least_squares_add(LeastSquares *fit, const double *terms, double target);
/* `ridge`, which must be positive, pulls the weights towards 0. This uses the fit up. */
void least_squares_solve(LeastSquares *fit, double ridge, double *weights);
