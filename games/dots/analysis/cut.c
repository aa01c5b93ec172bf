#include "games/dots/analysis/cut.h"

#include <string.h>

enum { SOURCE = 0, WAY_IN = 0, WAY_OUT = 1 };

void cutter_start(Cutter *cutter, const Field *field, Colour attacker, const Points *grounded)
{
    cutter->wall = field->held[attacker];
    cutter->cuttable = field_free_points(field);
    for (int y = 0; y < ROWS; y++)
        cutter->safe.row[y] = ~field->area.row[y] | grounded->row[y];
    cutter->width = field->width;
    cutter->height = field->height;
}

/* The side, as half an index of RING, on which the edge is nearest. */
static int nearest_side(const Cutter *cutter, int point)
{
    int x = point_x(point) - ORIGIN, y = point_y(point) - ORIGIN;
    int distances[4] = {cutter->width - 1 - x, cutter->height - 1 - y, x, y}, side = 0;
    for (int i = 1; i < 4; i++)
        side = distances[i] < distances[side] ? i : side;
    return side;
}

ALWAYS_INLINE void reach(Cutter *cutter, int *height, int node, int from)
{
    if (cutter->seen[node] == cutter->visit)
        return;
    cutter->seen[node] = cutter->visit;
    cutter->came_from[node] = (uint16_t)from;
    cutter->stack[(*height)++] = (uint16_t)node;
}

/* Depth first, making for the edge. Returns the node that is safe, or SOURCE if there is none. */
static int find_escape(Cutter *cutter, const Points *group, int first_side)
{
    int height = 0;
    if (!++cutter->visit) {
        memset(cutter->seen, 0, sizeof cutter->seen);
        cutter->visit = 1;
    }
    cutter->reached_in = cutter->reached_out = (Points){{0}};
    for (int point = points_next(group, 0); point; point = points_next(group, point + 1))
        reach(cutter, &height, 2 * point + WAY_OUT, SOURCE);
    while (height) {
        int node = cutter->stack[--height], point = node / 2;
        if (node % 2 == WAY_OUT) {
            points_add(&cutter->reached_out, point);
            if (cutter->through[point])
                reach(cutter, &height, node - 1, node);
            for (int turn = 0; turn < 4; turn++) {
                static const int last_first[4] = {2, 3, 1, 0};
                int next = point + RING[(first_side + last_first[turn]) % 4 * 2];
                if (!points_has(&cutter->wall, next))
                    reach(cutter, &height, 2 * next + WAY_IN, node);
            }
            continue;
        }
        if (points_has(&cutter->safe, point))
            return node;
        points_add(&cutter->reached_in, point);
        for (int side = 0; side < 4 && points_has(&cutter->in_use, point); side++)
            if (cutter->flow[point - RING[2 * side]][side])
                reach(cutter, &height, 2 * (point - RING[2 * side]) + WAY_OUT, node);
        if (!cutter->through[point] || !points_has(&cutter->cuttable, point))
            reach(cutter, &height, node + 1, node);
    }
    return SOURCE;
}

static int side_of(int step)
{
    return 2 * (step < 0) + (step % STRIDE == 0);
}

ALWAYS_INLINE void use_point(Cutter *cutter, int point)
{
    cutter->used[cutter->used_count] = (uint16_t)point;
    cutter->used_count += !points_has(&cutter->in_use, point);
    points_add(&cutter->in_use, point);
}

static void send_flow(Cutter *cutter, int node)
{
    for (int from; (from = cutter->came_from[node]) != SOURCE; node = from) {
        int a = from / 2, b = node / 2;
        use_point(cutter, a);
        if (a == b)
            cutter->through[a] += from % 2 == WAY_IN ? 1 : -1;
        else if (from % 2 == WAY_OUT)
            cutter->flow[a][side_of(b - a)]++;
        else
            cutter->flow[b][side_of(a - b)]--;
    }
}

/* Sends flow along an earlier escape, if it is still open. */
static bool reuse_escape(Cutter *cutter, const uint16_t *points)
{
    int last = 1;
    for (; points[last] && !points_has(&cutter->safe, points[last]); last++) {
        int y = point_y(points[last]);
        uint64_t barred = cutter->wall.row[y] | (cutter->cuttable.row[y] & cutter->in_use.row[y]);
        if (barred >> point_x(points[last]) & 1)
            return false;
    }
    if (!points[last])
        return false;
    for (int i = 0; i < last; i++) {
        use_point(cutter, points[i]);
        cutter->through[points[i]] += i > 0;
        cutter->flow[points[i]][side_of(points[i + 1] - points[i])]++;
    }
    return true;
}

/* Takes one unit of flow off, from a point of the group to safety. A loop on the way is left out.
 */
static void trace_escape(Cutter *cutter, int point, Escapes *escapes)
{
    uint16_t way[MAX_POINTS + 2];
    Points on_way = {{0}};
    int length = 0;
    for (;;) {
        while (length && points_has(&on_way, point))
            points_remove(&on_way, way[--length]);
        points_add(&on_way, point);
        way[length++] = (uint16_t)point;
        uint32_t sides;
        memcpy(&sides, cutter->flow[point], sizeof sides);
        if (!sides)
            break;
        int side = lowest_bit(sides) / 8;
        cutter->flow[point][side]--;
        point += RING[2 * side];
    }
    cutter->ways_out = points_union(&cutter->ways_out, &on_way);
    way[length++] = 0;
    if (escapes->length + length > ESCAPE_POINTS)
        return;
    memcpy(escapes->points + escapes->length, way, sizeof *way * (size_t)length);
    escapes->length += length;
}

static void collect_escapes(Cutter *cutter, const Points *group, Escapes *escapes)
{
    cutter->ways_out = (Points){{0}};
    escapes->length = 0;
    for (int point = 0; (point = points_next(group, point + 1));)
        while (memcmp(cutter->flow[point], (uint8_t[4]){0}, sizeof cutter->flow[point]) != 0)
            trace_escape(cutter, point, escapes);
    while (cutter->used_count) {
        int point = cutter->used[--cutter->used_count];
        memset(cutter->flow[point], 0, sizeof cutter->flow[point]);
        cutter->through[point] = 0;
    }
    cutter->in_use = (Points){{0}};
}

int cheapest_cut_from(Cutter *cutter, const Points *group, int limit, const Escapes *earlier,
                      Escapes *escapes)
{
    int cost = 0, side = nearest_side(cutter, points_next(group, 0));
    for (int i = 0; i < earlier->length; i++)
        if (!i || !earlier->points[i - 1])
            cost += reuse_escape(cutter, earlier->points + i);
    for (int escape; cost < limit && (escape = find_escape(cutter, group, side)) != SOURCE; cost++)
        send_flow(cutter, escape);
    collect_escapes(cutter, group, escapes);
    return cost;
}

int cheapest_cut(Cutter *cutter, const Points *group, int limit)
{
    Escapes escapes = {0};
    return cheapest_cut_from(cutter, group, limit, &escapes, &escapes);
}

bool cut_chain(const Cutter *cutter, const Field *field, Chain *chain)
{
    Points wall = points_without(&cutter->reached_in, &cutter->reached_out);
    wall = points_union(&wall, &cutter->wall);
    if (!walk_round(&wall, &field->inner, points_next(&cutter->reached_out, 0), chain))
        return false;
    chain_simplify(chain);
    return true;
}
