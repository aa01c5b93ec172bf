/* How far a shallow search tends to miss a deep one. The logarithm of the standard deviation, in
 * discs, is linear in the terms below; `cordon train --probcut` fits the coefficients. */
#pragma once

#include <math.h>

enum { PROBCUT_TERMS = 8 };

static inline void probcut_terms(int empties, int shallow, int deep, double terms[PROBCUT_TERMS])
{
    double stage = empties / 30.0, gap = log(deep - shallow);
    terms[0] = 1;
    terms[1] = stage;
    terms[2] = stage * stage;
    terms[3] = gap;
    terms[4] = log(1 + shallow);
    terms[5] = gap * stage;
    terms[6] = deep == empties;
    terms[7] = deep == empties ? shallow / (double)empties : 0;
}

/* The depth of the search that predicts one to `deep`. Equal parity keeps it unbiased. */
int probcut_depth(int empties, int deep);

typedef struct {
    short shallow, evaluation; /* In score units, by what makes the prediction. */
} Deviations;

/* By empties and depth. Constant once main has started. */
extern Deviations probcut_deviations[65][65];

/* The side that makes a search's last move takes the best of several noisy estimates, which
 * flatters it. So the mover at a leaf gets a *tempo*, in proportion to that noise, which fades in
 * the last few squares. Without it, scores would swing by over a disc from one depth to the next,
 * and a book would prefer lines by where they end. */
static inline int leaf_tempo(int empties)
{
    enum { PERCENT_OF_DEVIATION = 28, LEAST_EMPTIES = 7 };
    return empties < LEAST_EMPTIES
               ? 0
               : probcut_deviations[empties][1].evaluation * PERCENT_OF_DEVIATION / 100;
}
