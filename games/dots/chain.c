#include "games/dots/chain.h"

#include <string.h>

Arcs arcs_of_block[512];

static Arcs find_arcs(unsigned block)
{
    static const int bit_of_direction[8] = {5, 8, 7, 6, 3, 0, 1, 2};
    Arcs arcs = {0};
    for (int direction = 0; direction < 8; direction++)
        arcs.ring |= (uint8_t)((block >> bit_of_direction[direction] & 1) << direction);
    unsigned ring = arcs.ring * 0x101U;
    for (int gap = 0; gap < 8; gap += 2) {
        /* An orthogonal neighbour is never inside a base, so it speaks for its arc if it can. */
        int before = ring >> (gap + 6) & 1 ? gap + 6 : gap + 7;
        if (!(ring >> gap & 1) && ring >> before & 1) {
            arcs.dot[arcs.count] = (int8_t)RING[before % 8];
            arcs.gap[arcs.count++] = (uint8_t)gap;
        }
    }
    if ((ring & 0x55) == 0x55)
        arcs.dot[arcs.count++] = (int8_t)RING[0];
    return arcs;
}

__attribute__((constructor)) static void fill_arcs(void)
{
    for (unsigned block = 0; block < 512; block++)
        arcs_of_block[block] = find_arcs(block);
}

typedef enum { WALK_GOES_ON, WALK_OUTSIDE, WALK_INSIDE } WalkStatus;

typedef struct {
    int start, point, direction, first_step, length, twice_area;
} Walker;

ALWAYS_INLINE WalkStatus take_step(const Points *wall, const Points *inner, Walker *walker,
                                   int16_t *points)
{
    int point = walker->point;
    unsigned ring = arcs_at(wall, point)->ring * 0x101U;
    if (!ring || !points_has(inner, point + RING[walker->direction]))
        return WALK_OUTSIDE;
    int step = (walker->direction + lowest_bit(ring >> walker->direction)) & 7,
        next = point + RING[step];
    if (point == walker->start && step == walker->first_step)
        return walker->twice_area < 0 ? WALK_INSIDE : WALK_OUTSIDE;
    walker->first_step = walker->length ? walker->first_step : step;
    points[walker->length++] = (int16_t)point;
    walker->twice_area += (point_x(point) + point_x(next)) * (point_y(next) - point_y(point));
    walker->point = next;
    walker->direction = (step + 6) & 6;
    return WALK_GOES_ON;
}

ALWAYS_INLINE bool finish_walk(const Points *wall, const Points *inner, Walker walker, Chain *walk)
{
    WalkStatus status;
    while ((status = take_step(wall, inner, &walker, walk->points)) == WALK_GOES_ON)
        ;
    walk->length = walker.length;
    return status == WALK_INSIDE;
}

bool walk_wall(const Points *wall, const Points *inner, int start, int direction, Chain *walk)
{
    /* From anywhere but a wall's side, the walk might never come back. */
    return points_has(wall, start) && !points_has(wall, start + RING[direction]) &&
           finish_walk(wall, inner, (Walker){start, start, direction, -1, 0, 0}, walk);
}

bool walk_either_gap(const Points *wall, const Points *inner, int start, const Arcs *arcs,
                     Chain *walk)
{
    int16_t second_points[MAX_CHAIN];
    Walker first = {start, start, arcs->gap[0], -1, 0, 0},
           second = {start, start, arcs->gap[1], -1, 0, 0};
    WalkStatus status, other = WALK_GOES_ON;
    while ((status = take_step(wall, inner, &first, walk->points)) == WALK_GOES_ON &&
           (other = take_step(wall, inner, &second, second_points)) == WALK_GOES_ON)
        ;
    walk->length = first.length;
    if (status == WALK_INSIDE || other == WALK_OUTSIDE)
        return status == WALK_INSIDE || finish_walk(wall, inner, first, walk);
    memcpy(walk->points, second_points, (size_t)second.length * sizeof *second_points);
    return finish_walk(wall, inner, second, walk);
}

bool walk_round(const Points *wall, const Points *inner, int first_point, Chain *walk)
{
    enum { SOUTH = 2 };
    return walk_wall(wall, inner, first_point - STRIDE, SOUTH, walk);
}

void chain_simplify(Chain *chain)
{
    /* The topmost dot is surely on the outer chain, so every loop from there on is an inner one. */
    int first = 0, length = 0;
    for (int i = 1; i < chain->length; i++)
        first = chain->points[i] < chain->points[first] ? i : first;
    int16_t kept[MAX_POINTS];
    Points seen = {{0}};
    for (int i = 0, at = first; i < chain->length; i++, at = at + 1 < chain->length ? at + 1 : 0) {
        int16_t point = chain->points[at];
        while (length && points_has(&seen, point))
            points_remove(&seen, kept[--length]);
        points_add(&seen, point);
        kept[length++] = point;
    }
    memcpy(chain->points, kept, (size_t)length * sizeof *kept);
    chain->length = length;
}

bool chain_interior(const int16_t *chain, int length, Interior *interior)
{
    int top = CELLS, bottom = 0;
    for (int i = 0; i < length; i++) {
        top = min_int(top, chain[i]);
        bottom = max_int(bottom, chain[i]);
    }
    top = point_y(top);
    bottom = point_y(bottom);
    uint64_t *inside = interior->points.row, line[ROWS], repeats = 0;
    /* Most chains are small, and a fixed number of stores is the quickest for those. */
    if (bottom - top < 8 && top + 8 <= ROWS) {
        memset(inside + top, 0, 8 * sizeof *inside);
        memset(line + top, 0, 8 * sizeof *line);
    } else {
        memset(inside, 0, sizeof line);
        memset(line, 0, sizeof line);
    }
    for (int i = 0, from = chain[length - 1]; i < length; from = chain[i++]) {
        int to = chain[i], lower = max_int(from, to);
        inside[point_y(lower)] ^= -((uint64_t)(point_y(from) != point_y(to)) << point_x(lower));
        repeats |= line[point_y(to)] & bit_at(point_x(to));
        line[point_y(to)] |= bit_at(point_x(to));
    }
    for (int y = top + 1; y < bottom; y++)
        inside[y] &= ~line[y];
    interior->top = top + 1;
    interior->bottom = bottom - 1;
    return !repeats;
}
