#include "eval/least_squares.h"

void least_squares_add(LeastSquares *fit, const double *terms, double target)
{
    for (int i = 0; i < fit->count; i++) {
        for (int j = 0; j < fit->count; j++)
            fit->rows[i][j] += terms[i] * terms[j];
        fit->rows[i][fit->count] += terms[i] * target;
    }
}

/* Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting. */
void least_squares_solve(LeastSquares *fit, double ridge, double *weights)
{
    for (int i = 0; i < fit->count; i++)
        fit->rows[i][i] += ridge;
    for (int pivot = 0; pivot < fit->count; pivot++) {
        for (int i = 0; i < fit->count; i++) {
            double factor = i == pivot ? 0 : fit->rows[i][pivot] / fit->rows[pivot][pivot];
            for (int j = 0; j <= fit->count; j++)
                fit->rows[i][j] -= factor * fit->rows[pivot][j];
        }
    }
    for (int i = 0; i < fit->count; i++)
        weights[i] = fit->rows[i][fit->count] / fit->rows[i][i];
}
