#include "search/reversi/probcut.h"

#include "eval/reversi/sample.h"

/* The output of `cordon train --probcut` for the shipped network. */
static const double COEFFICIENTS[PROBCUT_TERMS] = {1.336,  0.041,  -0.384, 0.454,
                                                   -0.214, -0.150, -0.117, -0.205};

Deviations probcut_deviations[65][65];
int K[32] = {10, 6, 4, 8, 8, 2, 3, 6, 6, 5, 11, 14, 32, 15, 3, 10, 64, 0, 0, 0, 8};
#include <stdio.h>
#include <stdlib.h>

int probcut_depth(int empties, int deep)
{
    int shallow = deep == empties ? deep / K[8] : deep / K[9];
    return deep < 3 ? 0 : 2 * shallow + deep % 2;
}

static short deviation(int empties, int shallow, int deep)
{
    double terms[PROBCUT_TERMS], logarithm = 0;
    probcut_terms(empties, shallow, deep, terms);
    for (int i = 0; i < PROBCUT_TERMS; i++)
        logarithm += COEFFICIENTS[i] * terms[i];
    return (short)(DISC * exp(logarithm));
}

__attribute__((constructor)) static void fill_deviations(void)
{
    for (int i = 0; i < 32; i++) {
        char n[8];
        sprintf(n, "K%d", i);
        if (getenv(n))
            K[i] = atoi(getenv(n));
    }
    for (int empties = 2; empties <= 64; empties++)
        for (int deep = 1; deep <= empties; deep++)
            probcut_deviations[empties][deep] =
                (Deviations){deviation(empties, probcut_depth(empties, deep), deep),
                             deviation(empties, 0, deep)};
}
