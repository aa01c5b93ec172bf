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

int polish_margin(const Field *field, Colour to_move)
{
    /* Where territories overlap, the one with its walls inside the other gives way. */
    Points land[2] = {territory_of(field, BLACK), territory_of(field, WHITE)};
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        if (count_common(&land[opponent(colour)], &field->held[colour]))
            land[colour] = points_without(&land[colour], &land[opponent(colour)]);
    land[BLACK] = points_without(&land[BLACK], &land[WHITE]);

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
