/* Closed lines of points: following a wall round a region, and finding what lies inside. */
#pragma once

#include "games/dots/points.h"

/* A walk meets a dot at most once from each of its four sides. */
enum { MAX_CHAIN = 4 * MAX_POINTS };

typedef struct {
    int length;
    int16_t points[MAX_CHAIN]; /* The last joins the first. */
} Chain;

/* What a 3x3 block of a wall means for its centre. An arc is a run of neighbours that touch each
 * other; between arcs lie gaps. Only a dot with two arcs can close a chain. */
typedef struct {
    uint8_t count;
    uint8_t ring;   /* The neighbours, a bit for each direction of RING. */
    int8_t dot[4];  /* The offset of a live dot in each arc; 0 past the last. */
    uint8_t gap[4]; /* The orthogonal direction that starts each gap. */
    uint8_t unused[6];
} Arcs;

/* By points_block. Constant once main has started. */
extern Arcs arcs_of_block[512];

static inline const Arcs *arcs_at(const Points *wall, int point)
{
    return &arcs_of_block[points_block(wall, point)];
}

/* Walks along `wall` from its dot `start`, round the region that lies in the orthogonal
 * `direction`. True if the walk has that region inside it; regions never leave `inner`. */
bool walk_wall(const Points *wall, const Points *inner, int start, int direction, Chain *walk);

/* Likewise for whichever of a dot's two gaps is shut in. The two walks take turns, because one
 * round the outside can be long. */
bool walk_either_gap(const Points *wall, const Points *inner, int start, const Arcs *arcs,
                     Chain *walk);

/* Walks round the outside of a region that `wall` shuts in, given its first point. */
bool walk_round(const Points *wall, const Points *inner, int first_point, Chain *walk);

/* Cuts out the spurs and loops of a walk, leaving the simple chain round its region. */
void chain_simplify(Chain *chain);

/* Only the rows from `top` to `bottom` are set. */
typedef struct {
    Points points;
    int top, bottom;
} Interior;

/* The points strictly inside, by casting a ray along each row. A flood from outside would be
 * wrong: a chain can pinch off an outside point from all four sides. False if a point repeats. */
bool chain_interior(const int16_t *chain, int length, Interior *interior);
