#include "games/dots/tactics/grounding.h"

#include "games/dots/score.h"

enum { DEEPEST = 6 };

typedef struct {
    Points held, free, dots, edge;
    double lead; /* After komi. */
    TacticsBudget budget;
} Race;

typedef struct {
    int point, lost; /* The first move, and the most dots that grounding forfeits in the end. */
    Points carrier;
} Plan;

static int dots_outside(const Race *race, const Points *safe)
{
    int count = 0;
    for (int y = ORIGIN; y < ORIGIN + MAX_SIDE; y++)
        count += count_bits(race->held.row[y] & race->dots.row[y] & ~safe->row[y]);
    return count;
}

/* What one more dot joins to `reach`, or to the `extra` points that touch it anyway. */
static Points one_dot_further(const Race *race, const Points *reach, const Points *extra)
{
    Points next = points_grow(reach, FOUR_WAYS, &race->free);
    for (int y = 0; y < ROWS; y++)
        next.row[y] |= reach->row[y] | (extra->row[y] & race->free.row[y]);
    points_flood(&next, FOUR_WAYS, &race->held);
    return next;
}

/* tries[n] gets the free points on a way of n + 1 dots or fewer from a loose group to the edge.
 * False if all such ways together would not be enough. */
static bool find_tries(const Race *race, const Points *grounded, int moves, Points tries[DEEPEST])
{
    Points from_edge[DEEPEST + 1] = {*grounded}, from_loose = points_without(&race->held, grounded);
    for (int i = 0; i < moves; i++) {
        from_edge[i + 1] = one_dot_further(race, &from_edge[i], &race->edge);
        tries[i] = (Points){{0}};
    }
    if (dots_outside(race, &from_edge[moves]) >= race->lead)
        return false;
    for (int steps = 1; steps <= moves; steps++) {
        from_loose = one_dot_further(race, &from_loose, &(Points){{0}});
        for (int length = steps; length <= moves; length++)
            for (int y = 0; y < ROWS; y++)
                tries[length - 1].row[y] |=
                    from_loose.row[y] & race->free.row[y] & from_edge[length - steps + 1].row[y];
    }
    return true;
}

static bool wins_waiting(Race *race, int moves, Plan *plan);

static bool wins_moving(Race *race, int moves, Plan *plan)
{
    Points grounded = points_common(&race->held, &race->edge), tries[DEEPEST], tried = {{0}};
    points_flood(&grounded, FOUR_WAYS, &race->held);
    *plan = (Plan){.lost = dots_outside(race, &grounded)};
    if (plan->lost < race->lead)
        return true;
    if (!moves || race->budget.positions <= 0 || !find_tries(race, &grounded, moves, tries))
        return false;

    for (int length = 0; length < moves; length++) {
        Points fresh = points_without(&tries[length], &tried);
        tried = tries[length];
        for (int point = points_next(&fresh, 0); point; point = points_next(&fresh, point + 1)) {
            if (race->budget.positions-- <= 0 || !budget_lasts(race->budget))
                return false;
            points_remove(&race->free, point);
            points_add(&race->held, point);
            points_add(&race->dots, point);
            bool wins = wins_waiting(race, moves - 1, plan);
            points_add(&race->free, point);
            points_remove(&race->held, point);
            points_remove(&race->dots, point);
            if (wins) {
                plan->point = point;
                points_add(&plan->carrier, point);
                return true;
            }
        }
    }
    return false;
}

/* The opponent moves first, and must do so inside the carrier of every plan found so far. */
static bool wins_waiting(Race *race, int moves, Plan *plan)
{
    if (!wins_moving(race, moves, plan))
        return false;
    Points replies = plan->carrier;
    for (int reply; (reply = points_next(&replies, 0));) {
        Plan other;
        points_remove(&race->free, reply);
        bool wins = wins_moving(race, moves, &other);
        points_add(&race->free, reply);
        if (!wins)
            return false;
        replies = points_common(&replies, &other.carrier);
        plan->carrier = points_union(&plan->carrier, &other.carrier);
        plan->lost = max_int(plan->lost, other.lost);
    }
    plan->point = 0;
    return true;
}

GroundingProof prove_grounding(const Field *field, Colour colour, Colour mover, double komi,
                               int most_moves, TacticsBudget budget)
{
    double lead = field_lead(field, colour) - komi;
    if (lead <= 0)
        return (GroundingProof){0};
    Race race = {field->held[colour],
                 field_free_points(field),
                 points_union(&field->dots[BLACK], &field->dots[WHITE]),
                 points_without(&field->area, &field->inner),
                 lead,
                 budget};
    for (int moves = 0; moves <= min_int(most_moves, DEEPEST); moves++) {
        Plan plan;
        if ((colour == mover ? wins_moving : wins_waiting)(&race, moves, &plan))
            return (GroundingProof){true, moves, plan.point, lead - plan.lost, plan.carrier};
    }
    return (GroundingProof){0};
}
