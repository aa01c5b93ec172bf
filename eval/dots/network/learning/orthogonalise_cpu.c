#include <math.h>

#include "eval/dots/network/learning/float_rows.h"

/* Newton-Schulz steps, with the coefficients of the Muon optimiser (Jordan and others, 2024). */
void PER_CPU(orthogonalise)(FloatRow *matrix, int rows)
{
    float *values = (float *)matrix, squares = 1e-20F;
#pragma omp simd reduction(+ : squares)
    for (int i = 0; i < rows * SLAB; i++)
        squares += values[i] * values[i];
    float factor_to_one = 1 / sqrtf(squares);
    for (int i = 0; i < rows * SLAB; i++)
        values[i] *= factor_to_one;
    for (int step = 0; step < 5; step++) {
        _Alignas(64) FloatRow gram[SLAB] = {0}, factor[SLAB];
        for (int row = 0; row < rows; row++)
            for (int i = 0; i < SLAB; i++)
                add_scaled((Floats *)gram[i], matrix[row][i], matrix[row]);
        for (int i = 0; i < SLAB; i++) {
            multiply_row(gram[i], gram, factor[i]);
            for (int j = 0; j < SLAB; j++)
                factor[i][j] = 2.0315F * factor[i][j] - 4.775F * gram[i][j];
            factor[i][i] += 3.4445F;
        }
        for (int row = 0; row < rows; row++)
            multiply_row(matrix[row], factor, matrix[row]);
    }
}
