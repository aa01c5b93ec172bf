#include "games/dots/analysis/hull.h"

static bool turns_outwards(int a, int b, int c)
{
    return (point_x(b) - point_x(a)) * (point_y(c) - point_y(a)) >
           (point_y(b) - point_y(a)) * (point_x(c) - point_x(a));
}

/* Andrew's monotone chain: corners before `fixed` are settled. */
static void add_corner(Hull *hull, int fixed, int point)
{
    if (hull->count && hull->corners[hull->count - 1] == point)
        return;
    while (hull->count >= fixed + 2 &&
           !turns_outwards(hull->corners[hull->count - 2], hull->corners[hull->count - 1], point))
        hull->count--;
    hull->corners[hull->count++] = (int16_t)point;
}

/* Only the ends of each row can be corners: down the right side, then up the left. */
Hull convex_hull(const Points *points)
{
    Hull hull = {0};
    for (int y = 0; y < ROWS; y++)
        if (points->row[y])
            add_corner(&hull, 0, point_of(highest_bit(points->row[y]), y));
    int fixed = hull.count - 1;
    for (int y = ROWS - 1; y >= 0; y--)
        if (points->row[y])
            add_corner(&hull, fixed, point_of(lowest_bit(points->row[y]), y));
    hull.count -= hull.count > 1 && hull.corners[0] == hull.corners[hull.count - 1];
    return hull;
}
