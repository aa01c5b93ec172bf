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

/* A `set` of 0 stands for any. */
ALWAYS_INLINE void scan_row(const Field *field, Colour colour, int y, uint64_t junctions, int set,
                            Closures *closures)
{
    for (uint64_t row = junctions & ~field->walled[colour].row[y]; row;) {
        int point = point_of(pop_bit(&row), y);
        const Arcs *arcs = arcs_at(&field->held[colour], point);
        if (set && arcs->count == 2 && field_set_of(field, point + arcs->dot[0]) != set)
            continue;
        if (field_may_close(field, arcs, point))
            put_closure(closures, (Closure){(int16_t)point, (int16_t)field_closing_gain(
                                                                field, colour, arcs, point)});
    }
}

/* In two loops, so that the first needs no branches. */
uint64_t find_junctions(const Field *field, Colour colour, Points *junctions)
{
    int end = ORIGIN + field->height;
#pragma omp simd
    for (int y = ORIGIN; y < end; y++)
        junctions->row[y] = junctions_in_row(field, colour, y);
    return points_rows(junctions, field->height);
}

static void scan_field(const Field *field, Colour colour, int set, Closures *closures)
{
    Points junctions;
    for (uint64_t rows = find_junctions(field, colour, &junctions); rows;) {
        int y = pop_bit(&rows);
        scan_row(field, colour, y, junctions.row[y], set, closures);
    }
}

void find_closures(const Field *field, Colour colour, Closures *closures)
{
    closures->count = 0;
    scan_field(field, colour, 0, closures);
}

void add_new_closures(const Field *field, Colour colour, Closures *closures)
{
    const FieldStep *step = &field->steps[field->step_count - 1];
    int y = point_y(step->point), set = field->set_of[step->point];
    /* A dot that joins two sets can make a closure wherever else they come near each other. */
    if (step->join_count) {
        scan_field(field, colour, set, closures);
        return;
    }
    uint64_t columns = (uint64_t)7 << (point_x(step->point) - 1);
    for (int row = y - 1; set != field->dot_count && row <= y + 1; row++)
        scan_row(field, colour, row, junctions_in_row(field, colour, row) & columns, 0, closures);
}

Closure best_closure(const Closures *closures)
{
    Closure best = {0};
    for (int i = 0; i < closures->count; i++)
        best = closures->items[i].gain > best.gain ? closures->items[i] : best;
    return best;
}
