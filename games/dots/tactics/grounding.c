#include "games/dots/tactics/grounding.h"

#include "games/dots/score.h"

enum { DEEPEST = 6, MOVES_FOR_LADDER = 2 /* What a ladder of any length counts as. */ };

typedef struct {
    Points held, free, dots, edge;
    double lead; /* After komi. */
    bool reads_ladders;
    TacticsBudget budget;
} Race;

typedef struct {
    int point, lost; /* The first move, and the most dots that grounding forfeits in the end. */
    int length;      /* The most dots that it puts. */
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

static Points grounded_in(const Race *race)
{
    Points grounded = points_common(&race->held, &race->edge);
    points_flood(&grounded, FOUR_WAYS, &race->held);
    return grounded;
}

static void put_dot(Race *race, int point)
{
    points_remove(&race->free, point);
    points_add(&race->held, point);
    points_add(&race->dots, point);
}

static int lost_after(Race race, int point, int other)
{
    put_dot(&race, point);
    put_dot(&race, other);
    Points grounded = grounded_in(&race);
    return dots_outside(&race, &grounded);
}

static bool wins_moving(Race *race, int moves, Plan *plan);
static bool wins_waiting(Race *race, int moves, Plan *plan);

/* A run along the second line, where each dot threatens to step `out` and is blocked there. It
 * wins if the place where it stops, such as a corner, gives one more way to the edge. */
static bool run_ladder(Race race, int first, int along, int out, Plan *plan)
{
    Points carrier = {{0}};
    int length = 0;
    for (int point = first; points_has(&race.free, point) && !points_has(&race.edge, point) &&
                            points_has(&race.free, point + out);
         point += along, length++) {
        put_dot(&race, point);
        points_remove(&race.free, point + out);
        points_add(&carrier, point);
        points_add(&carrier, point + out);
    }
    if (!wins_moving(&race, 1, plan))
        return false;
    plan->point = first;
    plan->length += length;
    plan->carrier = points_union(&plan->carrier, &carrier);
    return true;
}

/* Takes the shortest, so that each move brings the end nearer. */
static bool wins_by_ladder(Race *race, const Points *starts, Plan *plan)
{
    bool wins = false;
    for (int first = 0; (first = points_next(starts, first + 1));) {
        for (int direction = 0; direction < 8 && !points_has(&race->edge, first); direction += 2) {
            int out = RING[direction], along = RING[(direction + 2) % 8];
            if (!points_has(&race->edge, first + out) || !points_has(&race->free, first + out))
                continue;
            int lost = lost_after(*race, first, first + out);
            for (int way = -1; way <= 1 && lost < race->lead; way += 2) {
                Plan ladder;
                race->budget.positions--;
                if (run_ladder(*race, first, way * along, out, &ladder) &&
                    (!wins || ladder.length < plan->length)) {
                    *plan = ladder;
                    plan->lost = max_int(ladder.lost, lost);
                    wins = true;
                }
            }
        }
    }
    return wins;
}

static bool wins_moving(Race *race, int moves, Plan *plan)
{
    Points grounded = grounded_in(race), tries[DEEPEST], tried = {{0}};
    *plan = (Plan){.lost = dots_outside(race, &grounded)};
    if (plan->lost < race->lead)
        return true;
    if (!moves || race->budget.positions <= 0 || !find_tries(race, &grounded, moves, tries))
        return false;
    if (race->reads_ladders && moves >= MOVES_FOR_LADDER &&
        wins_by_ladder(race, &tries[MOVES_FOR_LADDER - 1], plan))
        return true;

    for (int length = 0; length < moves; length++) {
        Points fresh = points_without(&tries[length], &tried);
        tried = tries[length];
        for (int point = points_next(&fresh, 0); point; point = points_next(&fresh, point + 1)) {
            if (race->budget.positions-- <= 0 || !budget_lasts(race->budget))
                return false;
            put_dot(race, point);
            bool wins = wins_waiting(race, moves - 1, plan);
            points_add(&race->free, point);
            points_remove(&race->held, point);
            points_remove(&race->dots, point);
            if (wins) {
                plan->point = point;
                plan->length++;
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
        plan->length = max_int(plan->length, other.length);
    }
    plan->point = 0;
    return true;
}

GroundingProof prove_grounding(const Field *field, Colour colour, Colour mover, double komi,
                               GroundingReach reach, TacticsBudget budget)
{
    double lead = field_lead(field, colour) - komi;
    if (lead <= 0)
        return (GroundingProof){0};
    Race race = {field->held[colour],
                 field_free_points(field),
                 points_union(&field->dots[BLACK], &field->dots[WHITE]),
                 points_without(&field->area, &field->inner),
                 lead,
                 reach.reads_ladders,
                 budget};
    for (int moves = 0; moves <= min_int(reach.moves, DEEPEST); moves++) {
        Plan plan;
        if ((colour == mover ? wins_moving : wins_waiting)(&race, moves, &plan))
            return (GroundingProof){true, plan.length, plan.point, lead - plan.lost, plan.carrier};
    }
    return (GroundingProof){0};
}
