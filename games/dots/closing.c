#include "games/dots/closing.h"

#include "games/dots/score.h"
#include "games/dots/tactics/closures.h"

static void capture_enclosed_dots(Field *field, Colour colour)
{
    Points land = territory_of(field, colour);
    Chain chain;
    Interior interior;
    for (int point = points_next(&land, 0); point; point = points_next(&land, point + 1)) {
        if (points_has(&field->held[opponent(colour)], point) &&
            field_chain_round(field, colour, point, &chain)) {
            chain_interior(chain.points, chain.length, &interior);
            field_take(field, colour, &interior);
        }
    }
}

void settle_enclosures(Field *field, Colour mover)
{
    capture_enclosed_dots(field, mover);
    capture_enclosed_dots(field, opponent(mover));
    field->walled[BLACK] = territory_of(field, BLACK);
    field->walled[WHITE] = territory_of(field, WHITE);
}

/* What the colour could enclose with one more dot, or with none. */
static Points within_one_dot(const Field *field, Colour colour)
{
    Points reach = territory_of(field, colour), wall = field->held[colour];
    for (int y = ORIGIN; y < ORIGIN + field->height; y++) {
        for (uint64_t row = junctions_in_row(field, colour, y) & ~reach.row[y]; row;) {
            int point = point_of(pop_bit(&row), y);
            const Arcs *arcs = arcs_at(&wall, point);
            if (!field_may_close(field, arcs, point))
                continue;
            points_add(&wall, point);
            for (int i = 0; i < (arcs->count == 2 ? 1 : arcs->count); i++) {
                Chain walk;
                Interior interior;
                if (arcs->count == 2 ? !walk_either_gap(&wall, &field->inner, point, arcs, &walk)
                                     : !walk_wall(&wall, &field->inner, point, arcs->gap[i], &walk))
                    continue;
                chain_interior(walk.points, walk.length, &interior);
                for (int inside = interior.top; inside <= interior.bottom; inside++)
                    reach.row[inside] |= interior.points.row[inside];
            }
            points_remove(&wall, point);
        }
    }
    return reach;
}

/* The enemy can cross a wall only with a dot of theirs that is inside it, or that they put there.
 */
static bool is_threatened(const Chain *chain, const Points *endangered)
{
    for (int i = 0; i < chain->length; i++)
        if (points_has(endangered, chain->points[i]))
            return true;
    return false;
}

int close_due_chains(Field *field, Colour colour, ChainVisitor *visit, void *context)
{
    Points land = territory_of(field, colour), free = field_free_points(field);
    Points prey = points_common(&land, &field->held[opponent(colour)]);
    if (!points_next(&prey, 0))
        return 0;
    Points endangered = within_one_dot(field, opponent(colour));
    int closed = 0;
    for (int point = 0; (point = points_next(&prey, point));) {
        Points region = {{0}};
        Chain chain;
        Interior interior;
        points_add(&region, point);
        points_flood(&region, FOUR_WAYS, &land);
        prey = points_without(&prey, &region);
        region = points_common(&region, &free);
        if (!points_has(&field->held[opponent(colour)], point) ||
            !field_chain_round(field, colour, point, &chain) ||
            (points_next(&region, 0) && !is_threatened(&chain, &endangered)))
            continue;
        chain_interior(chain.points, chain.length, &interior);
        field_take(field, colour, &interior);
        closed++;
        if (visit)
            visit(context, &chain);
    }
    return closed;
}
