/* The whole cycle analysis: the six stages, with the exact cheapest enclosures merged in. */
#pragma once

#include "games/dots/analysis/hull.h"
#include "games/dots/analysis/ranking.h"
#include "games/dots/analysis/regions.h"
#include "games/dots/tactics/tactics.h"

/* Stages 2 to 4: turns a region's marks into its reduced graph. */
void build_graph(const Field *field, Colour attacker, const RegionFinder *finder, Region *region);

typedef struct {
    bool forced;             /* Captures are, as by Russian rules. */
    bool no_cycles, no_cuts; /* Each leaves out one way of finding them. */
    TacticsBudget budget;    /* When it runs out, what was found so far is ranked. */
} Method;

/* Fills an empty list, best first. */
bool find_enclosures(const Field *field, Colour attacker, Method method, Enclosures *list,
                     Error *error);
