/* The whole cycle analysis: the six stages, with the exact cheapest enclosures merged in. */
#pragma once

#include "games/dots/analysis/hull.h"
#include "games/dots/analysis/ranking.h"
#include "games/dots/analysis/regions.h"

/* Stages 2 to 4: turns a region's marks into its reduced graph. */
void build_graph(const Field *field, Colour attacker, const RegionFinder *finder, Region *region);

/* Fills an empty list, best first. `forced` says that captures are, as by Russian rules. */
bool find_enclosures(const Field *field, Colour attacker, bool forced, Enclosures *list,
                     Error *error);
