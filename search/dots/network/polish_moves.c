#include "search/dots/network/polish_moves.h"

#include <math.h>

#include "games/dots/closing.h"
#include "games/dots/score.h"
#include "games/dots/symmetry.h"
#include "games/dots/tactics/closures.h"

/* Only so many points get choices, and those are among only so many chains. */
enum { CHOOSING_POINTS = 8, CHOSEN_CHAINS = 2 };
static const float BREAK_IN_PRIOR = 0.02F, LEAST_SHARE = 0.15F;

static int closings_after(Field *field, Colour colour, int point, Closing closings[MOST_CLOSINGS])
{
    field_put(field, colour, point);
    int count = list_closings(field, colour, closings);
    field_undo(field);
    return count;
}

/* Closing is the likelier, the more it saves for the points that it forfeits. */
static float share_of(const Closing *closings, int count, unsigned mask)
{
    float share = 1;
    for (int i = 0; i < count; i++) {
        float saved = 4 * (float)closings[i].prey,
              closes = saved / (saved + (float)closings[i].cost);
        closes = fminf(fmaxf(closes, LEAST_SHARE), 1 - LEAST_SHARE);
        share *= mask >> i & 1 ? closes : 1 - closes;
    }
    return share;
}

void add_closing_choices(NetworkPosition *position, Leaf *leaf)
{
    Field *field = &position->dots.field;
    Colour mover = position->dots.to_move;
    Closing closings[MOST_CLOSINGS];
    bool is_threatened = list_closings(field, mover, closings) > 0;
    Leaf points = *leaf;
    leaf->count = 0;
    for (int i = 0; i < points.count; i++) {
        PriorMove plain = points.moves[i];
        bool has_choices =
            (is_threatened && i < CHOOSING_POINTS) ||
            field_may_close(field, arcs_at(&field->held[mover], plain.move), plain.move);
        int count = has_choices
                        ? min_int(closings_after(field, mover, plain.move, closings), CHOSEN_CHAINS)
                        : 0;
        for (unsigned mask = 0; mask < 1U << count; mask++)
            leaf_add(leaf,
                     (PriorMove){with_choice(plain.move, mask ? closing_choice(mask) : 0),
                                 plain.prior * share_of(closings, count, mask)},
                     MAX_CHILDREN);
    }
}

void add_break_ins(NetworkPosition *position, const Points *allowed, Leaf *leaf)
{
    Field *field = &position->dots.field;
    Colour mover = position->dots.to_move;
    Points land = territory_of(field, opponent(mover)), inside = points_common(&land, allowed);
    Points tries = points_grow(&field->held[mover], EIGHT_WAYS, &inside);
    for (int i = 0; i < leaf->count; i++)
        points_remove(&tries, leaf->moves[i].move);
    for (int point = 0; (point = points_next(&tries, point + 1));) {
        Closures closures = {0};
        field_put(field, mover, point);
        add_new_closures(field, mover, &closures);
        field_undo(field);
        if (best_closure(&closures).gain || field_capture_gain(field, mover, point))
            leaf_add(leaf, (PriorMove){point, BREAK_IN_PRIOR}, MAX_CHILDREN);
    }
}

int turned_move(Field *from, Field *to, Colour colour, int move, int symmetry)
{
    int point = turned_point(point_of_move(move), from->width, from->height, symmetry);
    if (choice_of_move(move) <= closing_choice(0))
        return point;
    field_put(from, colour, point_of_move(move));
    close_chosen(from, colour, choice_of_move(move), NULL, NULL);
    Points closed = turned_points(&from->held[colour], from->width, from->height, symmetry);
    field_undo(from);
    Closing closings[MOST_CLOSINGS];
    unsigned mask = 0;
    for (int i = closings_after(to, colour, point, closings) - 1; i >= 0; i--)
        mask |= (unsigned)points_has(&closed, closings[i].seed) << i;
    return with_choice(point, closing_choice(mask));
}
