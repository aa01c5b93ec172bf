#include "games/dots/score.h"

static Points joined_to_edge(const Field *field, const Points *within)
{
    Points joined = points_without(within, &field->inner);
    points_flood(&joined, FOUR_WAYS, within);
    return joined;
}

Points grounded_points(const Field *field, Colour colour)
{
    return joined_to_edge(field, &field->held[colour]);
}

Points ungrounded_points(const Field *field, Colour colour)
{
    Points grounded = grounded_points(field, colour);
    return points_without(&field->held[colour], &grounded);
}

static int count_common(const Points *a, const Points *b)
{
    Points common = points_common(a, b);
    return points_count(&common);
}

int lead_after_grounding(const Field *field, Colour colour)
{
    Points lost = ungrounded_points(field, colour);
    return field_lead(field, colour) - count_common(&lost, &field->dots[BLACK]) -
           count_common(&lost, &field->dots[WHITE]);
}

Points territory_of(const Field *field, Colour colour)
{
    Points rest = points_without(&field->area, &field->held[colour]);
    Points open = joined_to_edge(field, &rest);
    return points_without(&rest, &open);
}

/* Adds the inside of the chain round each of the colour's territories. */
static void add_enclosed(const Field *field, Colour colour, Points *enclosed)
{
    Points land = territory_of(field, colour), region;
    while (take_group(&land, &region)) {
        Chain chain;
        Interior interior;
        if (!walk_round(&field->held[colour], &field->inner, points_next(&region, 0), &chain))
            continue;
        chain_simplify(&chain);
        chain_interior(chain.points, chain.length, &interior);
        for (int y = interior.top; y <= interior.bottom; y++)
            enclosed->row[y] |= interior.points.row[y];
    }
}

void polish_territories(const Field *field, Points land[2])
{
    land[BLACK] = land[WHITE] = (Points){{0}};
    add_enclosed(field, BLACK, &land[BLACK]);
    add_enclosed(field, WHITE, &land[WHITE]);

    /* Chains cannot cross, so an area that the enemy's holds whole is the inner one. */
    Points inner[2] = {{{0}}, {{0}}}, area;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        for (Points rest = land[colour]; take_group(&rest, &area);) {
            Points outside = points_without(&area, &land[opponent(colour)]);
            if (!points_next(&outside, 0))
                inner[colour] = points_union(&inner[colour], &area);
        }
    }
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        land[colour] = points_without(&land[colour], &inner[colour]);
}

int polish_margin(const Field *field, Colour to_move)
{
    Points land[2];
    polish_territories(field, land);
    Points claimed = points_union(&land[BLACK], &land[WHITE]), free = field_free_points(field);
    int halves = 0;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        Points owned = points_without(&field->held[colour], &claimed);
        owned = points_union(&owned, &land[colour]);
        halves +=
            (colour == BLACK ? 1 : -1) * (2 * count_common(&owned, &field->dots[opponent(colour)]) +
                                          count_common(&land[colour], &free));
    }
    if (halves % 2) {
        int neutral = points_count(&free) - count_common(&free, &claimed);
        halves += (to_move == BLACK) == (neutral % 2 == 1) ? 1 : -1;
    }
    return halves / 2;
}
