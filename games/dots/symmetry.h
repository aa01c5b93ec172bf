/* The eight ways to turn and mirror a field. Bit 0 of a symmetry mirrors x, bit 1 mirrors y, and
 * bit 2 then swaps the two, which makes a field of the other shape. */
#pragma once

#include "games/dots/field.h"

enum { FIELD_SYMMETRIES = 8 };

/* `width` and `height` are those of the field before it is turned. */
static inline int turned_point(int point, int width, int height, int symmetry)
{
    int x = symmetry & 1 ? 2 * ORIGIN + width - 1 - point_x(point) : point_x(point);
    int y = symmetry & 2 ? 2 * ORIGIN + height - 1 - point_y(point) : point_y(point);
    return symmetry & 4 ? point_of(y, x) : point_of(x, y);
}

static inline int inverse_symmetry(int symmetry)
{
    return symmetry == 5 ? 6 : symmetry == 6 ? 5 : symmetry;
}

Points turned_points(const Points *points, int width, int height, int symmetry);
/* Like field_copy. */
void field_turn(Field *field, const Field *source, int symmetry);
/* The symmetry that turns a field and all its images to one and the same, colours counted from
 * `mover`. */
int canonical_symmetry(const Field *field, Colour mover);
