#include "search/reversi/probcut.h"

#include "eval/reversi/sample.h"

/* The output of `cordon train --probcut --games 120` for fit 6 of the default network. */
static const double COEFFICIENTS[PROBCUT_TERMS] = {1.203,  0.113,  -0.398, 0.322,
                                                   -0.242, -0.093, -0.073, 0.075};

Deviations probcut_deviations[65][65];

int probcut_depth(int empties, int deep)
{
    int shallow = deep == empties ? deep / 5 : deep / 4;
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
    for (int empties = 2; empties <= 64; empties++)
        for (int deep = 1; deep <= empties; deep++)
            probcut_deviations[empties][deep] =
                (Deviations){deviation(empties, probcut_depth(empties, deep), deep),
                             deviation(empties, 0, deep)};
}
