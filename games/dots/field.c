#include "games/dots/field.h"

#include <string.h>

void field_start(Field *field, int width, int height, bool capture_empty_bases)
{
    memset(field, 0, offsetof(Field, steps));
    field->width = width;
    field->height = height;
    field->capture_empty_bases = capture_empty_bases;
    for (int y = 0; y < height; y++) {
        field->area.row[ORIGIN + y] = (bit_at(width) - 1) << ORIGIN;
        if (y > 0 && y < height - 1)
            field->inner.row[ORIGIN + y] = (bit_at(width - 2) - 1) << (ORIGIN + 1);
    }
}

void field_copy(Field *field, const Field *source)
{
    memcpy(field, source, offsetof(Field, set_of));
    memcpy(field->set_of, source->set_of,
           sizeof(int16_t) * STRIDE * (size_t)(source->height + 2 * ORIGIN));
    memcpy(field->parent, source->parent, sizeof(int16_t) * (size_t)(source->dot_count + 1));
    field->step_count = field->saved_count = 0;
}

Points field_free_points(const Field *field)
{
    Points points;
    for (int y = 0; y < ROWS; y++)
        points.row[y] = field_free_row(field, y);
    return points;
}

Points field_live_dots(const Field *field, Colour colour)
{
    return points_without(&field->dots[colour], &field->bases);
}

ALWAYS_INLINE FieldStep *begin_step(Field *field, Colour colour, int point)
{
    FieldStep *step = &field->steps[field->step_count++];
    *step =
        (FieldStep){.point = (int16_t)point,
                    .colour = (int16_t)colour,
                    .captured = {(int16_t)field->captured[BLACK], (int16_t)field->captured[WHITE]},
                    .saved_rows = field->saved_count};
    return step;
}

/* Returns whether two arcs were in one set already: only then can the dot close a chain. */
ALWAYS_INLINE bool join_arcs(Field *field, FieldStep *step, const Arcs *arcs, int point)
{
    int set = field_set_of(field, point + arcs->dot[0]);
    bool closes = false;
    for (int i = 1; i < arcs->count; i++) {
        int other = field_set_of(field, point + arcs->dot[i]), newer = max_int(set, other);
        closes |= other == set;
        step->joined[step->join_count] = (int16_t)newer;
        step->join_count = (int16_t)(step->join_count + (other != set));
        set = min_int(set, other);
        field->parent[newer] = (int16_t)set;
    }
    field->set_of[point] = (int16_t)set;
    return closes;
}

ALWAYS_INLINE bool place_dot(Field *field, Colour colour, int point, const Arcs *arcs)
{
    FieldStep *step = begin_step(field, colour, point);
    points_add(&field->dots[colour], point);
    points_add(&field->held[colour], point);
    field->dots_key ^= dot_key(point, colour);
    /* With no arc, the offset is 0 and the dot finds its own new set. */
    int16_t number = (int16_t)++field->dot_count;
    field->parent[number] = field->set_of[point] = number;
    field->set_of[point] = field->parent[field->set_of[point + arcs->dot[0]]];
    return arcs->count > 1 && join_arcs(field, step, arcs, point);
}

void field_put(Field *field, Colour colour, int point)
{
    place_dot(field, colour, point, arcs_at(&field->held[colour], point));
}

ALWAYS_INLINE void save_row(Field *field, int y, bool changes)
{
    field->saved[field->saved_count] = (SavedRow){
        {field->held[BLACK].row[y], field->held[WHITE].row[y]},
        field->bases.row[y],
        {field->walled[BLACK].row[y], field->walled[WHITE].row[y]},
        y,
    };
    field->saved_count += changes;
}

ALWAYS_INLINE void take_row(Field *field, Colour colour, int y, uint64_t inside)
{
    Colour other = opponent(colour);
    uint64_t gained = inside & ~field->held[colour].row[y];
    uint64_t freed = gained & field->dots[colour].row[y];
    save_row(field, y, inside & ~(field->held[colour].row[y] & field->bases.row[y]));
    field->captured[colour] += count_bits(gained & field->dots[other].row[y]);
    if (freed)
        field->captured[other] -= count_bits(freed);
    field->held[colour].row[y] |= inside;
    field->held[other].row[y] &= ~inside;
    field->bases.row[y] |= inside;
}

void field_take(Field *field, Colour colour, const Interior *interior)
{
    for (int y = interior->top; y <= interior->bottom; y++)
        take_row(field, colour, y, interior->points.row[y]);
}

void field_forfeit(Field *field, Colour colour, const Points *points)
{
    begin_step(field, colour, 0);
    for (int y = 0; y < ROWS; y++)
        take_row(field, opponent(colour), y, points->row[y]);
}

ALWAYS_INLINE bool holds_any(const Interior *interior, const Points *points)
{
    uint64_t found = 0;
    for (int y = interior->top; y <= interior->bottom; y++)
        found |= interior->points.row[y] & points->row[y];
    return found;
}

ALWAYS_INLINE void find_interior(Chain *walk, Interior *interior)
{
    if (!chain_interior(walk->points, walk->length, interior)) {
        chain_simplify(walk);
        chain_interior(walk->points, walk->length, interior);
    }
}

static void mark_house(Field *field, Colour colour, const Interior *interior)
{
    for (int y = interior->top; y <= interior->bottom; y++) {
        save_row(field, y, interior->points.row[y] & ~field->walled[colour].row[y]);
        field->walled[colour].row[y] |= interior->points.row[y];
    }
}

/* Leaves out each arc that is joined to no other, and the gap before it. Such an arc only juts into
 * a region, so the gaps on its two sides are one. Two arcs are kept as they are. */
ALWAYS_INLINE Arcs closing_arcs(const Field *field, const Arcs *arcs, int point)
{
    if (arcs->count <= 2)
        return *arcs;
    Arcs kept = {0};
    int sets[4] = {0};
    for (int i = 0; i < arcs->count; i++)
        sets[i] = field_set_of(field, point + arcs->dot[i]);
    for (int gap = 0; gap < arcs->count; gap++) {
        int set = sets[gap + 1 < arcs->count ? gap + 1 : 0];
        kept.gap[kept.count] = arcs->gap[gap];
        kept.count += (sets[0] == set) + (sets[1] == set) + (sets[2] == set) + (sets[3] == set) > 1;
    }
    return kept;
}

/* Of two gaps, one is outside or in a known house, so both are tried as one. */
static int gaps_to_try(const Arcs *arcs)
{
    return arcs->count == 2 ? 1 : arcs->count;
}

/* Most chains are four dots round one point, and need no walk. Returns that point, or 0. The dot at
 * `point` need not be in the wall yet. */
ALWAYS_INLINE int diamond_in(const Points *wall, int point, const Arcs *arcs, int gap)
{
    enum { SIDES = 0xAA }; /* Of a block. */
    static const unsigned side_behind[8] = {[0] = 1 << 3, [2] = 1 << 1, [4] = 1 << 5, [6] = 1 << 7};
    int first = arcs->gap[gap], second = arcs->gap[arcs->count == 2 ? 1 : gap];
    if (((points_block(wall, point + RING[first]) | side_behind[first]) & SIDES) == SIDES)
        return point + RING[first];
    if (((points_block(wall, point + RING[second]) | side_behind[second]) & SIDES) == SIDES)
        return point + RING[second];
    return 0;
}

/* Whether a gap beside the dot at `point` is shut in; if so, gives its interior. A region with no
 * enemy in it leaves out any loop that hangs into it, which is a region of its own. */
ALWAYS_INLINE bool shuts_in(const Field *field, const Points *wall, const Points *enemy, int point,
                            const Arcs *arcs, int gap, Interior *interior, bool *has_enemy)
{
    int centre = diamond_in(wall, point, arcs, gap);
    if (centre) {
        interior->top = interior->bottom = point_y(centre);
        interior->points.row[interior->top] = bit_at(point_x(centre));
        *has_enemy = points_has(enemy, centre);
        return true;
    }
    Chain walk;
    if (arcs->count == 2 ? !walk_either_gap(wall, &field->inner, point, arcs, &walk)
                         : !walk_wall(wall, &field->inner, point, arcs->gap[gap], &walk))
        return false;
    bool is_simple = chain_interior(walk.points, walk.length, interior);
    *has_enemy = holds_any(interior, enemy);
    if (!is_simple && (*has_enemy || field->capture_empty_bases))
        find_interior(&walk, interior);
    return true;
}

/* Returns whether anything was captured. */
static bool close_chains(Field *field, Colour colour, int point, const Arcs *arcs)
{
    bool captures = false, has_enemy;
    for (int i = 0; i < gaps_to_try(arcs); i++) {
        Interior interior;
        if (!shuts_in(field, &field->held[colour], &field->held[opponent(colour)], point, arcs, i,
                      &interior, &has_enemy))
            continue;
        if (has_enemy || field->capture_empty_bases)
            field_take(field, colour, &interior);
        else
            mark_house(field, colour, &interior);
        captures |= has_enemy;
    }
    return captures;
}

bool field_chain_round(const Field *field, Colour colour, int point, Chain *chain)
{
    /* Any wall that shuts the point in crosses the line north from it, and the nearest comes first.
     * What is met before it are islands, which a walk goes round the wrong way. */
    enum { SOUTH = 2 };
    const Points *wall = &field->held[colour];
    for (int below = point; points_has(&field->inner, below); below -= STRIDE) {
        if (points_has(wall, below) || !points_has(wall, below - STRIDE) ||
            !walk_wall(wall, &field->inner, below - STRIDE, SOUTH, chain))
            continue;
        Interior interior;
        find_interior(chain, &interior);
        if (point_y(point) <= interior.bottom && points_has(&interior.points, point))
            return true;
    }
    return false;
}

static void punish_intruder(Field *field, Colour owner, int point)
{
    Chain chain;
    Interior interior;
    if (field_chain_round(field, owner, point, &chain)) {
        chain_interior(chain.points, chain.length, &interior);
        field_take(field, owner, &interior);
    }
}

void field_play(Field *field, Colour colour, int point)
{
    const Arcs *arcs = arcs_at(&field->held[colour], point);
    Arcs closing = closing_arcs(field, arcs, point);
    if (place_dot(field, colour, point, arcs) && close_chains(field, colour, point, &closing))
        return;
    if (points_has(&field->walled[opponent(colour)], point))
        punish_intruder(field, opponent(colour), point);
}

void field_undo(Field *field)
{
    const FieldStep *step = &field->steps[--field->step_count];
    while (field->saved_count > step->saved_rows) {
        const SavedRow *row = &field->saved[--field->saved_count];
        field->bases.row[row->y] = row->bases;
        for (int colour = BLACK; colour <= WHITE; colour++) {
            field->held[colour].row[row->y] = row->held[colour];
            field->walled[colour].row[row->y] = row->walled[colour];
        }
    }
    field->captured[BLACK] = step->captured[BLACK];
    field->captured[WHITE] = step->captured[WHITE];
    if (!step->point)
        return;
    /* Unused places name set 0, or a set that stayed a root, so all three can be reset blindly. */
    for (int i = 0; i < 3; i++)
        field->parent[step->joined[i]] = step->joined[i];
    points_remove(&field->dots[step->colour], step->point);
    points_remove(&field->held[step->colour], step->point);
    field->dots_key ^= dot_key(step->point, (Colour)step->colour);
    field->set_of[step->point] = field->parent[field->dot_count--] = 0;
}

int field_closing_gain(const Field *field, Colour colour, const Arcs *arcs, int point)
{
    Arcs closing = closing_arcs(field, arcs, point);
    arcs = &closing;
    int centre = arcs->count == 2 ? diamond_in(&field->held[colour], point, arcs, 0) : 0;
    if (centre)
        return points_has(&field->held[opponent(colour)], centre);
    Points wall = field->held[colour];
    points_add(&wall, point);
    Points enemy = field->held[opponent(colour)];
    int gain = 0;
    for (int i = 0; i < gaps_to_try(arcs); i++) {
        Interior interior;
        bool has_enemy;
        if (!shuts_in(field, &wall, &enemy, point, arcs, i, &interior, &has_enemy))
            continue;
        for (int y = interior.top; has_enemy && y <= interior.bottom; y++) {
            uint64_t taken = interior.points.row[y] & enemy.row[y];
            gain += count_bits(taken & (field->dots[BLACK].row[y] | field->dots[WHITE].row[y]));
            enemy.row[y] ^= taken;
        }
    }
    return gain;
}

int field_capture_gain(const Field *field, Colour colour, int point)
{
    const Arcs *arcs = arcs_at(&field->held[colour], point);
    return field_may_close(field, arcs, point) ? field_closing_gain(field, colour, arcs, point) : 0;
}

bool field_is_suicide(const Field *field, Colour colour, int point)
{
    Chain chain;
    return points_has(&field->walled[opponent(colour)], point) &&
           !field_capture_gain(field, colour, point) &&
           field_chain_round(field, opponent(colour), point, &chain);
}
