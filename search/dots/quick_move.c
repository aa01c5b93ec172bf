#include "search/dots/quick_move.h"

#include "games/dots/tactics/closures.h"

static int urgent_point(const Field *field, Colour mover)
{
    Closures own, enemy;
    find_closures(field, mover, &own);
    find_closures(field, opponent(mover), &enemy);
    Closure capture = best_closure(&own), threat = best_closure(&enemy);
    if (threat.gain > capture.gain && !field_is_suicide(field, mover, threat.point))
        return threat.point;
    return capture.gain ? capture.point : 0;
}

int quick_move(const Field *field, Colour mover)
{
    enum { SIDES = 0xAA }; /* Of a 3x3 block. */
    int best = urgent_point(field, mover), best_worth = -1;
    if (best)
        return best;
    Points free_points = field_free_points(field),
           walled = points_union(&field->walled[BLACK], &field->walled[WHITE]);
    Points open = points_without(&free_points, &walled);
    for (int point = 0; (point = points_next(&open, point + 1));) {
        unsigned own = points_block(&field->held[mover], point),
                 enemy = points_block(&field->held[opponent(mover)], point);
        /* A dot that touches another of its colour by a side cannot be cut off from it. */
        int worth = (own & SIDES ? 8 : 0) + (own ? 2 + count_bits(enemy) : !enemy);
        best = worth > best_worth ? point : best;
        best_worth = max_int(worth, best_worth);
    }
    return best;
}
