/* Keeps the costs of enclosures up to date from move to move. A cost is proved by a few points: the
 * ways out that it blocks, and the region that it shuts in. Only a change there makes it stale. */
#pragma once

#include "games/dots/analysis/cut.h"

typedef struct {
    uint64_t key; /* Of the group, and of how the points of the proof stood. */
    int cost;
    Points proof;
} KnownCut;

/* Zero it once, before the first use. */
typedef struct {
    Cutter cutter;
    KnownCut known[256];
} CutMemory;

/* The same as cheapest_cut on the memory's cutter, but it leaves no chain. */
int remembered_cut(CutMemory *memory, const Points *group, int limit);
