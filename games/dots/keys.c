/* The keys that books store: changing one needs a new format version. */
#include "games/dots/dots.h"

static int transformed(const Field *field, int point, int symmetry)
{
    int x = point_x(point) - ORIGIN, y = point_y(point) - ORIGIN;
    x = symmetry & 1 ? field->width - 1 - x : x;
    y = symmetry & 2 ? field->height - 1 - y : y;
    return symmetry & 4 ? point_of(y, x) : point_of(x, y);
}

/* Dots are keyed by whether they are the mover's, so that colours may be swapped too. */
static uint64_t least_key(const DotsPosition *position, Colour mover, int last_dot)
{
    const Field *field = &position->field;
    const Setup *setup = &position->setup;
    int symmetries = field->width == field->height ? 8 : 4;
    uint64_t keys[8] = {0}, least = UINT64_MAX;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        Points dots = field->dots[colour];
        if (last_dot > 0 && colour != mover)
            points_add(&dots, last_dot);
        for (int point = points_next(&dots, 0); point; point = points_next(&dots, point + 1))
            for (int symmetry = 0; symmetry < symmetries; symmetry++)
                keys[symmetry] ^= dot_key(transformed(field, point, symmetry) + 1,
                                          colour == mover ? BLACK : WHITE);
    }
    for (int symmetry = 0; symmetry < symmetries; symmetry++)
        least = keys[symmetry] < least ? keys[symmetry] : least;
    int context = ((field_lead(field, mover) * 64 + field->width) * 64 + field->height) * 2 +
                  (int)family_of(setup);
    return least ^ scramble((uint64_t)context);
}

uint64_t dots_symmetric_key(const void *position, Colour mover)
{
    return least_key(position, mover, MOVE_NONE);
}

uint64_t dots_key_after(const void *position, Colour colour, int move)
{
    return least_key(position, opponent(colour), move);
}
