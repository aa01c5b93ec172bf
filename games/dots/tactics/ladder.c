#include "games/dots/tactics/ladder.h"

#include <string.h>

#include "games/dots/tactics/closures.h"

enum { LONGEST_LADDER = 4 * MAX_SIDE };

typedef struct {
    Field *field;
    Colour attacker;
    TacticsBudget budget;
    LadderMemory *memory;
    Footprint footprint; /* Of the threat that is being followed up. */
} Reading;

static void attack(Reading *reading, const Points *starts, int threats, Ladder *best);

/* Adds the points within two steps. */
static void add_vicinity(Points *points, int point)
{
    for (int y = point_y(point) - 2; y <= point_y(point) + 2; y++)
        points->row[y] |= (uint64_t)31 << (point_x(point) - 2);
}

static Footprint footprint_of(int point)
{
    return (Footprint){(uint64_t)31 << (point_y(point) - 2), (uint64_t)31 << (point_x(point) - 2)};
}

static void widen_footprint(Footprint *footprint, Footprint more)
{
    footprint->rows |= more.rows;
    footprint->columns |= more.columns;
}

static uint64_t footprint_key(const Field *field, Footprint footprint)
{
    uint64_t key = 0;
    for (uint64_t rows = footprint.rows; rows;) {
        int y = pop_bit(&rows);
        key += pair_key(field->held[BLACK].row[y] & footprint.columns,
                        field->held[WHITE].row[y] & footprint.columns, y);
    }
    return key;
}

static uint64_t threat_key(const Reading *reading, int point, const Closures *closings)
{
    uint64_t key =
        footprint_key(reading->field, footprint_of(point)) + dot_key(point, reading->attacker);
    for (int i = 0; i < closings->count; i++)
        key += pair_key((uint64_t)closings->items[i].point, (uint64_t)closings->items[i].gain, 0);
    return key;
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
    Points junctions;
    for (uint64_t rows = find_junctions(field, attacker, &junctions); rows;) {
        int y = pop_bit(&rows);
        for (uint64_t row = junctions.row[y] & ~points.row[y]; row;) {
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
        widen_footprint(&reading->footprint, footprint_of(answer.point));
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

/* The threat has been played. */
static void follow_threat(Reading *reading, int point, const Closures *closings, int threats,
                          Ladder *best)
{
    uint64_t key = threat_key(reading, point, closings);
    FailedThreat unkept = {0}, *known = reading->memory
                                            ? &reading->memory->failed[key % FAILED_THREATS]
                                            : &unkept;
    int budget = reading->budget.positions;
    if (known->key == key && known->floor <= best->gain && known->cost <= budget &&
        known->footprint_key == footprint_key(reading->field, known->footprint)) {
        reading->budget.positions -= known->cost;
        widen_footprint(&reading->footprint, known->footprint);
        return;
    }
    Footprint before = reading->footprint;
    Ladder ladder = {0};
    reading->footprint = footprint_of(point);
    reading->budget.positions--;
    defend(reading, point, closings, threats, best->gain, &ladder);
    if (ladder.gain > best->gain) {
        *best = ladder;
        prepend(best, point);
    } else if (reading->budget.positions > 0) {
        *known = (FailedThreat){key, footprint_key(reading->field, reading->footprint),
                                reading->footprint, best->gain, budget - reading->budget.positions};
    }
    widen_footprint(&reading->footprint, before);
}

static void try_threat(Reading *reading, int point, int threats, Ladder *best)
{
    Field *field = reading->field;
    Closures closings = {0};
    field_play(field, reading->attacker, point);
    if (points_has(&field->held[reading->attacker], point))
        add_new_closures(field, reading->attacker, &closings);
    if (best_closure(&closings).gain > best->gain && reading->budget.positions > 0)
        follow_threat(reading, point, &closings, threats, best);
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

Ladder read_ladder(Field *field, Colour attacker, const Points *starts, TacticsBudget budget,
                   LadderMemory *memory)
{
    Ladder ladder = {0};
    attack(&(Reading){field, attacker, budget, memory, {0}}, starts, 0, &ladder);
    return ladder;
}
