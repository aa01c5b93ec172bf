/* Keeps the costs of enclosures up to date from move to move. A cost is proved by a few points: the
 * ways out that it blocks, and the region that it shuts in. Only a change there makes it stale. */
#pragma once

#include "games/dots/analysis/cut.h"

/* A search comes back to earlier positions, so a group keeps several of its cuts. */
enum { LONGEST_KNOWN_CUT = 8, KNOWN_GROUPS = 256, CUTS_A_GROUP = 6 };

typedef struct {
    uint64_t key;       /* Of the group. */
    uint64_t proof_key; /* Of how the points of the proof stood. */
    uint64_t proof_rows;
    uint64_t last_use;
    int cost;
    int prey,
        point_count; /* What the enclosure holds, and its missing points: none at the limit. */
    int16_t points[LONGEST_KNOWN_CUT];
    Points proof;
    Escapes escapes;
} KnownCut;

/* Zero it once, before the first use. */
typedef struct {
    Cutter cutter;
    KnownCut known[KNOWN_GROUPS][CUTS_A_GROUP];
    uint64_t uses;
} CutMemory;

/* Like cheapest_cut on the memory's cutter. The result is valid until the next call. */
const KnownCut *remembered_cut(CutMemory *memory, const Points *group, int limit);
