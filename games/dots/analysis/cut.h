/* The cheapest enclosure of a group, exactly: a minimum vertex cut between it and the edge, where
 * the attacker's dots cost nothing, free points cost a move, and the enemy's cannot be cut. */
#pragma once

#include "games/dots/field.h"

/* Ways from a group to safety that share no free point. Each is a run of points that starts in the
 * group, and a 0 ends it. Those that would not fit are left out. */
enum { ESCAPE_POINTS = 320 };
typedef struct {
    int length;
    uint16_t points[ESCAPE_POINTS];
} Escapes;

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
/* The same, and quicker if most of the group's `earlier` escapes are still open. `escapes` gets the
 * present ones, and may be the same. */
int cheapest_cut_from(Cutter *cutter, const Points *group, int limit, const Escapes *earlier,
                      Escapes *escapes);

/* After a cut below its limit: the smallest chain that it makes, round the group's first point. */
bool cut_chain(const Cutter *cutter, const Field *field, Chain *chain);
