/* Stage 1 of the cycle analysis: the enemy's dots, gathered into regions that might be enclosed. */
#pragma once

#include "games/dots/field.h"

typedef struct {
    Points dots;  /* Islands that lie close together. */
    Points marks; /* Where a cycle round them may run: the attacker's dots and free points. */
} Region;

/* Hands out a field's regions one at a time. */
typedef struct {
    Points unseen, free, usable;
} RegionFinder;

/* Dots that are joined to the edge belong to no region: nothing can enclose them. */
RegionFinder find_regions(const Field *field, Colour attacker);
bool next_region(RegionFinder *finder, Region *region);
