/* The cheapest enclosure of a group, exactly: a minimum vertex cut between it and the edge, where
 * the attacker's dots cost nothing, free points cost a move, and the enemy's cannot be cut. */
#pragma once

#include "games/dots/field.h"

/* Each point is two nodes, its way in and its way out. Zero it once, before the first use. */
typedef struct {
    Points wall, cuttable, safe;
    int width, height;
    uint8_t flow[CELLS][4], through[CELLS];
    uint16_t came_from[2 * CELLS], stack[2 * CELLS], used[CELLS];
    uint32_t seen[2 * CELLS], visit;
    int used_count;
    Points in_use, reached_in, reached_out;
    Points ways_out; /* After a cut: the points of as many escapes as it costs. */
} Cutter;

/* `grounded` is what the enemy holds that is joined to the edge. */
void cutter_start(Cutter *cutter, const Field *field, Colour attacker, const Points *grounded);

/* The moves needed to enclose the enemy's `group`, or `limit` if it takes that many or more. */
int cheapest_cut(Cutter *cutter, const Points *group, int limit);

/* After a cut below its limit: the smallest chain that it makes, round the group's first point. */
bool cut_chain(const Cutter *cutter, const Field *field, Chain *chain);
