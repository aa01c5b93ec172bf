/* How far a shallow search tends to miss a deep one. The logarithm of the standard deviation, in
 * discs, is linear in the terms below; `cordon train --probcut` fits the coefficients. */
#pragma once

#include <math.h>

#include "search/alphabeta/transposition_table.h"

/* By selectivity: how many hundredths of a standard deviation a margin is. */
static const int CONFIDENCE[FULL_WIDTH] = {60, 105, 130, 160, 200, 260, 330};

/* A search to a given depth is a careful one. Otherwise depth is worth more than care. The numbers
 * for the bold search were tuned by matches. */
enum { BOLD = 1, CAREFUL = 3 };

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
