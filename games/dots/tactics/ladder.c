#include "games/dots/tactics/ladder.h"

#include <string.h>

#include "games/dots/tactics/closures.h"

enum { LONGEST_LADDER = 4 * MAX_SIDE };

typedef struct {
    Field *field;
    Colour attacker;
    TacticsBudget budget;
} Reading;

static void attack(Reading *reading, const Points *starts, int threats, Ladder *best);

/* Adds the points within two steps. */
static void add_vicinity(Points *points, int point)
{
    for (int y = point_y(point) - 2; y <= point_y(point) + 2; y++)
        points->row[y] |= (uint64_t)31 << (point_x(point) - 2);
}

static void prepend(Ladder *ladder, int point)
{
    ladder->length = min_int(ladder->length + 1, LADDER_LINE);
    memmove(ladder->line + 1, ladder->line, (size_t)(ladder->length - 1) * sizeof *ladder->line);
    ladder->line[0] = (int16_t)point;
}

/* The next threat grows out of the last: it lies near it or its answer, or joins on to its chain.
 */
static Points follow_ups(const Field *field, Colour attacker, int threat, int answer)
{
    Points points = {{0}};
    add_vicinity(&points, threat);
    add_vicinity(&points, answer);
    int set = field_set_of(field, threat);
    for (int y = ORIGIN; y < ORIGIN + field->height; y++) {
        for (uint64_t row = junctions_in_row(field, attacker, y) & ~points.row[y]; row;) {
            int point = point_of(pop_bit(&row), y);
            const Arcs *arcs = arcs_at(&field->held[attacker], point);
            for (int i = 0; i < arcs->count; i++)
                if (field_set_of(field, point + arcs->dot[i]) == set)
                    points_add(&points, point);
        }
    }
    return points;
}

/* The defender takes a closing point or captures something. Gives up on reaching `floor`. */
static void defend(Reading *reading, int threat, const Closures *closings, int threats, int floor,
                   Ladder *worst)
{
    Field *field = reading->field;
    Colour attacker = reading->attacker, defender = opponent(attacker);
    Closures counters;
    find_closures(field, defender, &counters);
    int lead = field_lead(field, attacker);
    worst->gain = INT16_MAX;
    for (int i = 0; i < counters.count + closings->count && worst->gain > floor; i++) {
        Closure answer =
            i < counters.count ? counters.items[i] : closings->items[i - counters.count];
        if (!answer.gain)
            continue;
        Ladder rest;
        field_play(field, defender, answer.point);
        Points next = follow_ups(field, attacker, threat, answer.point);
        attack(reading, &next, threats + 1, &rest);
        rest.gain += field_lead(field, attacker) - lead;
        field_undo(field);
        if (rest.gain < worst->gain) {
            *worst = rest;
            prepend(worst, answer.point);
        }
    }
    /* The defender can also give up what is threatened, and no more. */
    if (worst->gain > best_closure(closings).gain)
        worst->gain = best_closure(closings).gain;
}

static void try_threat(Reading *reading, int point, int threats, Ladder *best)
{
    Field *field = reading->field;
    Closures closings = {0};
    field_play(field, reading->attacker, point);
    if (points_has(&field->held[reading->attacker], point))
        add_new_closures(field, reading->attacker, &closings);
    if (best_closure(&closings).gain > best->gain && reading->budget.positions-- > 0) {
        Ladder ladder = {0};
        defend(reading, point, &closings, threats, best->gain, &ladder);
        if (ladder.gain > best->gain) {
            *best = ladder;
            prepend(best, point);
        }
    }
    field_undo(field);
}

static void attack(Reading *reading, const Points *starts, int threats, Ladder *best)
{
    Field *field = reading->field;
    Closures closures;
    find_closures(field, reading->attacker, &closures);
    Closure capture = best_closure(&closures);
    best->gain = capture.gain;
    best->length = capture.gain > 0;
    best->line[0] = capture.point;
    if (capture.gain || threats == LONGEST_LADDER)
        return;
    const uint64_t *own = field->held[reading->attacker].row;
    for (int y = ORIGIN; y < ORIGIN + field->height && reading->budget.positions > 0; y++) {
        uint64_t column = own[y - 1] | own[y] | own[y + 1];
        uint64_t row = (column | column << 1 | column >> 1) & field_free_row(field, y) &
                       ~field->walled[reading->attacker].row[y];
        row &= starts ? starts->row[y] : row;
        if (row && !budget_lasts(reading->budget))
            return;
        while (row)
            try_threat(reading, point_of(pop_bit(&row), y), threats, best);
    }
}

Ladder read_ladder(Field *field, Colour attacker, const Points *starts, TacticsBudget budget)
{
    Ladder ladder = {0};
    attack(&(Reading){field, attacker, budget}, starts, 0, &ladder);
    return ladder;
}
