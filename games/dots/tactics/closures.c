#include "games/dots/tactics/closures.h"

static void put_closure(Closures *closures, Closure closure)
{
    int place = 0;
    for (int i = 0; i < closures->count; i++) {
        if (closures->items[i].point == closure.point) {
            closures->items[i] = closure;
            return;
        }
        place = closures->items[i].gain < closures->items[place].gain ? i : place;
    }
    if (closures->count < MAX_CLOSURES)
        closures->items[closures->count++] = closure;
    else if (closure.gain > closures->items[place].gain)
        closures->items[place] = closure;
}

/* Looks at the `columns` of the rows from `top` to `bottom`. A `set` of 0 stands for any. */
ALWAYS_INLINE void scan(const Field *field, Colour colour, int top, int bottom, uint64_t columns,
                        int set, Closures *closures)
{
    for (int y = top; y <= bottom; y++) {
        uint64_t row = junctions_in_row(field, colour, y) & columns & ~field->walled[colour].row[y];
        while (row) {
            int point = point_of(pop_bit(&row), y);
            const Arcs *arcs = arcs_at(&field->held[colour], point);
            if (set && arcs->count == 2 && field_set_of(field, point + arcs->dot[0]) != set)
                continue;
            if (field_may_close(field, arcs, point))
                put_closure(closures, (Closure){(int16_t)point,
                                                (int16_t)field_capture_gain(field, colour, point)});
        }
    }
}

void find_closures(const Field *field, Colour colour, Closures *closures)
{
    closures->count = 0;
    scan(field, colour, ORIGIN, ORIGIN + field->height - 1, UINT64_MAX, 0, closures);
}

void add_new_closures(const Field *field, Colour colour, Closures *closures)
{
    const FieldStep *step = &field->steps[field->step_count - 1];
    int y = point_y(step->point), set = field->set_of[step->point];
    /* A dot that joins two sets can make a closure wherever else they come near each other. */
    if (step->join_count)
        scan(field, colour, ORIGIN, ORIGIN + field->height - 1, UINT64_MAX, set, closures);
    else if (set != field->dot_count)
        scan(field, colour, y - 1, y + 1, (uint64_t)7 << (point_x(step->point) - 1), 0, closures);
}

Closure best_closure(const Closures *closures)
{
    Closure best = {0};
    for (int i = 0; i < closures->count; i++)
        best = closures->items[i].gain > best.gain ? closures->items[i] : best;
    return best;
}
