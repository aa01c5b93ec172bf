#include "games/dots/analysis/shortcuts.h"

#include <stdlib.h>

/* Lee's wave: whether `to` can be reached along the marks in at most `steps`. */
static bool wave_reaches(const Points *marks, int from, int to, int steps)
{
    Points wave = {{0}};
    points_add(&wave, from);
    while (steps-- > 0 && !points_has(&wave, to))
        wave = points_grow(&wave, EIGHT_WAYS, marks);
    return points_has(&wave, to);
}

static bool draw_line(int from, int to, const Points *usable, Points *line)
{
    int dx = abs(point_x(to) - point_x(from)), dy = abs(point_y(to) - point_y(from));
    int across = point_x(to) > point_x(from) ? 1 : -1, down = to > from ? STRIDE : -STRIDE;
    for (int point = from, error = dx - dy; point != to;) {
        int doubled = 2 * error;
        if (doubled > -dy) {
            error -= dy;
            point += across;
        }
        if (doubled < dx) {
            error += dx;
            point += down;
        }
        if (!points_has(usable, point))
            return false;
        points_add(line, point);
    }
    return true;
}

void add_shortcuts(Points *marks, const Hull *hull, const Points *usable)
{
    const Points contour = *marks;
    for (int i = 0; i < hull->count; i++) {
        int from = hull->corners[i], to = hull->corners[(i + 1) % hull->count];
        int length = point_distance(from, to);
        Points line = {{0}};
        if (length > 1 && draw_line(from, to, usable, &line) &&
            !wave_reaches(&contour, from, to, length))
            *marks = points_union(marks, &line);
    }
}
