/* The learned evaluation: the lead so far, plus a weighted sum of what each side has at stake. */
#pragma once

#include "eval/dots/classic/model.h"
#include "games/dots/analysis/cut_memory.h"

enum { COST_CLASSES = 6 };

/* For one side. A group's class is the moves that its cheapest enclosure needs, from 1; the last
 * class also holds the groups that no enemy dot touches. */
enum {
    TERM_GROUPS = 0,
    TERM_DOTS = TERM_GROUPS + COST_CLASSES,
    TERM_GROUNDED = TERM_DOTS + COST_CLASSES,
    TERM_STRAIGHT_LINKS,
    TERM_SLANT_LINKS,
    TERM_JUNCTIONS,
    TERM_ROOM,      /* Open points that it reaches first, within two steps. */
    TERM_BEST_GAIN, /* Of a capture that it could make now. */
    SIDE_TERMS,
    VALUE_TERMS = 2 * SIDE_TERMS + 1, /* The mover's, the opponent's, and having the move. */
};

typedef struct {
    float weight[VALUE_TERMS];
} ValueWeights;

void value_terms(const Model *model, CutMemory *cuts, int16_t terms[VALUE_TERMS]);
float weigh_terms(const ValueWeights *weights, const int16_t terms[VALUE_TERMS]);

/* For the mover, in dots. */
float estimate_value(const ValueWeights *weights, const Model *model, CutMemory *cuts);
