#include "games/dots/symmetry.h"

#include <string.h>

Points turned_points(const Points *points, int width, int height, int symmetry)
{
    Points turned = {{0}};
    for (int point = points_next(points, 0); point; point = points_next(points, point + 1))
        points_add(&turned, turned_point(point, width, height, symmetry));
    return turned;
}

void field_turn(Field *field, const Field *source, int symmetry)
{
    int width = source->width, height = source->height;
    field_start(field, symmetry & 4 ? height : width, symmetry & 4 ? width : height,
                source->capture_empty_bases);
    field->bases = turned_points(&source->bases, width, height, symmetry);
    field->dot_count = source->dot_count;
    memcpy(field->parent, source->parent, sizeof(int16_t) * (size_t)(source->dot_count + 1));
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        const Points *dots = &source->dots[colour];
        field->held[colour] = turned_points(&source->held[colour], width, height, symmetry);
        field->walled[colour] = turned_points(&source->walled[colour], width, height, symmetry);
        field->captured[colour] = source->captured[colour];
        for (int point = points_next(dots, 0); point; point = points_next(dots, point + 1)) {
            int image = turned_point(point, width, height, symmetry);
            points_add(&field->dots[colour], image);
            field->dots_key ^= dot_key(image, colour);
            field->set_of[image] = source->set_of[point];
        }
    }
}

int canonical_symmetry(const Field *field, Colour mover)
{
    uint64_t keys[FIELD_SYMMETRIES];
    int least = 0;
    for (int symmetry = 0; symmetry < FIELD_SYMMETRIES; symmetry++) {
        keys[symmetry] = scramble(~(uint64_t)(symmetry & 4 ? field->height : field->width));
        for (Colour colour = BLACK; colour <= WHITE; colour++) {
            const Points *dots = &field->dots[colour];
            for (int point = points_next(dots, 0); point; point = points_next(dots, point + 1))
                keys[symmetry] ^=
                    dot_key(turned_point(point, field->width, field->height, symmetry),
                            colour == mover ? BLACK : WHITE);
        }
        least = keys[symmetry] < keys[least] ? symmetry : least;
    }
    return least;
}
