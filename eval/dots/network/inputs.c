/* Any change to what these planes hold needs new weights, of a new kind. */
#include "eval/dots/network/inputs.h"

#include <string.h>

#include "games/dots/score.h"
#include "games/dots/tactics/closures.h"
#include "games/dots/tactics/ladder.h"

_Static_assert(CHANNELS_WIDE == 32, "a row is 32 bytes");

enum {
    FULL = 127,
    ZONE_REACH = 3,
    CENTRE_REACH = 2,
    COSTLIEST_CUT = 7,
    HALFWAY_GROUND = 4,
    FARTHEST_GROUND = 20,
    LADDER_BUDGET = 40
};

typedef struct {
    ForcedPosition *position;
    Field *field;
    Inputs *inputs;
    Colour mover;
    bool is_polish;
    Points free, dots, zone, active, grounded[2], loose[2], houses[2];
    Points threats[2]; /* Where each colour might threaten a capture: on the ways out of a group two
                          dots from one. */
} Survey;

static int plane_of(const Survey *survey, Colour colour, int plane)
{
    return colour == survey->mover ? plane : SIDE_PLANES + plane;
}

/* Points that are not active land in row 0, which is cleared at the end. */
static void raise_point(Inputs *inputs, int point, int plane, int value)
{
    uint8_t *entry = &inputs->planes[row_of(inputs, point)][plane];
    *entry = (uint8_t)max_int(*entry, value);
}

static void paint(const Survey *survey, const Points *points, int plane, int value)
{
    for (int y = ORIGIN; y < ORIGIN + survey->field->height; y++)
        for (uint64_t row = points->row[y] & survey->active.row[y]; row;)
            survey->inputs->planes[row_of(survey->inputs, point_of(pop_bit(&row), y))][plane] =
                (uint8_t)value;
}

/* About 16 for each doubling. */
static int by_logarithm(int count)
{
    int doublings = highest_bit((uint64_t)count | 1);
    return count ? min_int(16 + 16 * doublings + (16 * count >> doublings), FULL) : 0;
}

static Points centre_of(const Field *field)
{
    Points centre = {{0}};
    points_add(&centre,
               point_of(ORIGIN + (field->width - 1) / 2, ORIGIN + (field->height - 1) / 2));
    for (int step = 0; step < CENTRE_REACH; step++)
        centre = points_grow(&centre, EIGHT_WAYS, &field->inner);
    return centre;
}

/* By Russian rules only loose dots are at stake. By Polish ones every open point is, however far
 * from the dots: a large territory is won long before its inside comes near any. */
static void find_zone(Survey *survey)
{
    const Field *field = survey->field;
    Points loose = points_union(&survey->loose[BLACK], &survey->loose[WHITE]);
    Points open = points_without(&survey->free, &survey->houses[BLACK]);
    open = points_without(&open, &survey->houses[WHITE]);
    Points passable = points_union(&loose, &open), near = loose;
    for (int step = 0; step < ZONE_REACH; step++)
        near = points_grow(&near, EIGHT_WAYS, &passable);
    survey->zone = survey->is_polish && field->dot_count ? open : points_common(&near, &open);
    survey->inputs->is_finished = !points_next(&survey->zone, 0) && field->dot_count;
    if (!points_next(&survey->zone, 0))
        survey->zone = field->dot_count ? open : centre_of(field);

    Points beside = points_grow(&loose, EIGHT_WAYS, &survey->free);
    survey->zone = points_union(&survey->zone, &beside);
    Points held = points_union(&field->held[BLACK], &field->held[WHITE]),
           core = points_union(&survey->zone, &loose);
    Points rim = points_grow(&core, EIGHT_WAYS, &held);
    survey->active = points_union(&core, &rim);
}

static void number_rows(const Survey *survey)
{
    Inputs *inputs = survey->inputs;
    const Field *field = survey->field;
    for (int row = 1; row <= inputs->count; row++)
        inputs->rows[inputs->points[row] + 4 * STRIDE] = 0;
    int count = 0;
    for (int y = ORIGIN; y < ORIGIN + field->height; y++) {
        for (uint64_t row = survey->active.row[y]; row;) {
            int point = point_of(pop_bit(&row), y);
            inputs->points[++count] = (int16_t)point;
            inputs->rows[point + 4 * STRIDE] = (uint16_t)count;
        }
    }
    inputs->count = count;
    memset(inputs->planes, 0, sizeof inputs->planes[0] * (size_t)(count + 1));
    for (int reach = 1; reach <= REACHES; reach++) {
        uint16_t(*taps)[ALL_TAPS] = inputs->taps[reach - 1];
        for (int row = 1; row <= count; row++) {
#pragma GCC unroll 9
            for (int tap = 0; tap < NEAR_TAPS; tap++)
                taps[row][tap] = (uint16_t)row_of(
                    inputs, inputs->points[row] + reach * point_of(tap % 3 - 1, tap / 3 - 1));
            taps[row][NEAR_TAPS] = (uint16_t)(reach == REACHES ? first_pool_row(inputs) : 0);
        }
        memset(taps + count + 1, 0, ROW_PADDING * sizeof *taps);
        inputs->pool_counts[reach - 1] = reach == REACHES;
    }
}

static void describe_points(const Survey *survey)
{
    Inputs *inputs = survey->inputs;
    const Field *field = survey->field;
    Colour mover = survey->mover, enemy = opponent(mover);
    for (int row = 1; row <= inputs->count; row++) {
        int point = inputs->points[row], x = point_x(point) - ORIGIN, y = point_y(point) - ORIGIN;
        int to_edge = min_int(min_int(x, field->width - 1 - x), min_int(y, field->height - 1 - y));
        bool is_free = points_has(&survey->free, point), has_dot = points_has(&survey->dots, point);
        bool is_loose =
            points_has(&survey->loose[BLACK], point) || points_has(&survey->loose[WHITE], point);
        bool is_own = points_has(&field->dots[mover], point);
        bool counts_empty = survey->is_polish && !has_dot && !is_free &&
                            !points_has(&survey->position->worthless, point);
        uint8_t *planes = inputs->planes[row];
        planes[PLANE_ACTIVE] = FULL / 2;
        planes[PLANE_PRISONER] =
            FULL * (has_dot && is_own != points_has(&field->held[mover], point));
        planes[PLANE_EMPTY_BASE] = FULL * (!has_dot && !is_free);
        planes[PLANE_NEAR_EDGE] = (uint8_t)(FULL / (1 + to_edge));
        planes[PLANE_POLISH] = FULL / 2 * survey->is_polish;
        planes[PLANE_CAPTURE_EMPTY_BASES] = FULL / 2 * field->capture_empty_bases;

        int stake = (is_free && to_edge) || (is_loose && counts_empty)
                        ? OWN_AT_STAKE | ENEMY_AT_STAKE
                    : is_loose && has_dot ? (is_own ? OWN_AT_STAKE : ENEMY_AT_STAKE)
                                          : 0;
        inputs->flags[row] =
            (uint8_t)(stake |
                      (is_free && !points_has(&survey->houses[enemy], point) ? MAY_PLAY : 0));
    }
}

static void describe_ground(const Survey *survey, Colour colour)
{
    const Field *field = survey->field;
    int plane = plane_of(survey, colour, PLANE_NEAR_GROUND);
    Points reach = survey->grounded[colour], fresh = reach,
           edge = points_without(&survey->free, &field->inner);
    for (int needed = 0; needed <= FARTHEST_GROUND; needed++) {
        paint(survey, &fresh, plane, HALFWAY_GROUND * FULL / (HALFWAY_GROUND + needed));
        fresh = points_grow(&fresh, FOUR_WAYS, &survey->free);
        if (!needed)
            fresh = points_union(&fresh, &edge);
        fresh = points_without(&fresh, &reach);
        if (!points_next(&fresh, 0))
            break;
        Points unreached = points_without(&survey->loose[colour], &reach);
        Points joined = points_grow(&fresh, FOUR_WAYS, &unreached);
        if (points_next(&joined, 0)) {
            points_flood(&joined, FOUR_WAYS, &unreached);
            fresh = points_union(&fresh, &joined);
        }
        reach = points_union(&reach, &fresh);
    }
}

/* Lists the active points of `rest` that are joined to `seed`, takes them out, and pools them. */
static int pool_from(Inputs *inputs, Points *rest, int seed, Ways ways, int16_t *members)
{
    int reach = ways == FOUR_WAYS ? 0 : 1, count = 1;
    uint16_t pool = (uint16_t)(first_pool_row(inputs) + inputs->pool_counts[reach]++);
    members[0] = (int16_t)seed;
    points_remove(rest, seed);
    for (int i = 0; i < count; i++) {
        inputs->taps[reach][row_of(inputs, members[i])][NEAR_TAPS] = pool;
        for (int direction = 0; direction < 8; direction += ways == FOUR_WAYS ? 2 : 1) {
            int next = members[i] + RING[direction];
            if (points_has(rest, next)) {
                points_remove(rest, next);
                members[count++] = (int16_t)next;
            }
        }
    }
    return count;
}

static void describe_group(Survey *survey, Colour colour, const int16_t *members, int count)
{
    Inputs *inputs = survey->inputs;
    Points group = {{0}};
    int dots = 0, first = plane_of(survey, colour, 0);
    for (int i = 0; i < count; i++) {
        points_add(&group, members[i]);
        dots += points_has(&survey->dots, members[i]);
    }
    const KnownCut *cut = remembered_cut(&inputs->cuts, &group, COSTLIEST_CUT);
    int cost = max_int(cut->cost, 1), prey = by_logarithm(cut->prey);
    for (int i = 0; i < count; i++) {
        uint8_t *planes = inputs->planes[row_of(inputs, members[i])] + first;
        planes[PLANE_GROUP_SIZE] = (uint8_t)by_logarithm(dots);
        planes[PLANE_CUT_DANGER] = (uint8_t)(FULL * (COSTLIEST_CUT - cost) / (COSTLIEST_CUT - 1));
        planes[PLANE_CUT_URGENT] = (uint8_t)(cost <= 2 ? FULL / cost : 0);
        planes[PLANE_CUT_PREY] = (uint8_t)prey;
    }
    if (cut->cost <= 2)
        survey->threats[opponent(colour)] =
            points_union(&survey->threats[opponent(colour)], &cut->proof);
    for (int i = 0; i < cut->point_count; i++)
        raise_point(inputs, cut->points[i], first + PLANE_CUT_POINT,
                    min_int(3 * prey / (1 + cost), FULL));
}

static void describe_groups(Survey *survey, Colour colour)
{
    Inputs *inputs = survey->inputs;
    int16_t members[MAX_POINTS];
    cutter_start(&inputs->cuts.cutter, survey->field, opponent(colour), &survey->grounded[colour]);
    Points rest = survey->loose[colour];
    for (int seed = 0; (seed = points_next(&rest, seed));)
        describe_group(survey, colour, members, pool_from(inputs, &rest, seed, FOUR_WAYS, members));
    rest = points_common(&survey->field->held[colour], &survey->active);
    for (int seed = 0; (seed = points_next(&rest, seed));)
        pool_from(inputs, &rest, seed, EIGHT_WAYS, members);
}

static void describe_junction(const Survey *survey, Colour colour, int point)
{
    Inputs *inputs = survey->inputs;
    const Field *field = survey->field;
    bool closes = field_may_close(field, arcs_at(&field->held[colour], point), point);
    int gain = closes ? field_capture_gain(field, colour, point) : 0;
    raise_point(inputs, point, plane_of(survey, colour, PLANE_JUNCTION), closes ? FULL : FULL / 2);
    if (!gain)
        return;
    raise_point(inputs, point, plane_of(survey, colour, PLANE_CAPTURE), by_logarithm(2 * gain));
    inputs->flags[row_of(inputs, point)] |= IS_TACTICAL | (colour == survey->mover ? MAY_PLAY : 0);
    inputs->is_finished &= colour != survey->mover;
}

static void describe_tactics(const Survey *survey, Colour colour)
{
    Inputs *inputs = survey->inputs;
    for (int y = ORIGIN; y < ORIGIN + survey->field->height; y++)
        for (uint64_t row = junctions_in_row(survey->field, colour, y) & survey->zone.row[y]; row;)
            describe_junction(survey, colour, point_of(pop_bit(&row), y));

    Points starts = points_common(&survey->zone, &survey->threats[colour]);
    if (!points_next(&starts, 0))
        return;
    Ladder ladder =
        read_ladder(survey->field, colour, &starts, (TacticsBudget){.positions = LADDER_BUDGET});
    for (int i = 0; ladder.gain > 0 && ladder.length > 1 && i < ladder.length; i++)
        raise_point(inputs, ladder.line[i], plane_of(survey, colour, PLANE_LADDER),
                    by_logarithm(4 * ladder.gain) / (i ? 2 + i % 2 : 1));
    if (ladder.gain > 0)
        inputs->flags[row_of(inputs, ladder.line[0])] |= IS_TACTICAL;
}

/* In halves: what the colour has lost at points that are not at stake. */
static int settled_loss(const Survey *survey, Colour colour)
{
    const Field *field = survey->field;
    Colour enemy = opponent(colour);
    int halves = 0;
    for (int y = ORIGIN; y < ORIGIN + field->height; y++) {
        uint64_t held = survey->grounded[enemy].row[y];
        halves += 2 * count_bits(held & field->dots[colour].row[y]);
        if (survey->is_polish)
            halves +=
                count_bits((held & ~survey->dots.row[y] & ~survey->position->worthless.row[y]) |
                           (survey->houses[enemy].row[y] & ~survey->zone.row[y]));
    }
    return halves;
}

void find_inputs(ForcedPosition *position, Inputs *inputs)
{
    Field *field = &position->dots.field;
    Survey survey = {position,
                     field,
                     inputs,
                     position->dots.to_move,
                     family_of(&position->dots.setup) == FAMILY_POLISH,
                     .free = field_free_points(field),
                     .dots = points_union(&field->dots[BLACK], &field->dots[WHITE])};
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        Points land = territory_of(field, colour);
        survey.houses[colour] = points_common(&land, &survey.free);
        survey.grounded[colour] = grounded_points(field, colour);
        survey.loose[colour] = points_without(&field->held[colour], &survey.grounded[colour]);
    }
    find_zone(&survey);
    number_rows(&survey);
    describe_points(&survey);
    for (int side = 0; side < 2; side++) {
        Colour colour = side ? opponent(survey.mover) : survey.mover;
        paint(&survey, &field->held[colour], plane_of(&survey, colour, PLANE_HELD), FULL);
        paint(&survey, &survey.grounded[colour], plane_of(&survey, colour, PLANE_GROUNDED), FULL);
        paint(&survey, &survey.houses[colour], plane_of(&survey, colour, PLANE_HOUSE), FULL);
        raise_point(inputs, position->last[colour], plane_of(&survey, colour, PLANE_LAST_DOT),
                    FULL);
        describe_ground(&survey, colour);
        describe_groups(&survey, colour);
    }
    describe_tactics(&survey, BLACK);
    describe_tactics(&survey, WHITE);
    memset(inputs->planes[0], 0, sizeof inputs->planes[0]);
    inputs->flags[0] = 0;
    inputs->settled = 0.5F * (float)(settled_loss(&survey, opponent(survey.mover)) -
                                     settled_loss(&survey, survey.mover));
}

int distance_to_ground(const Inputs *inputs, bool of_mover)
{
    int sum = 0;
    for (int row = 1; row <= inputs->count; row++) {
        const uint8_t *planes = inputs->planes[row] + (of_mover ? 0 : SIDE_PLANES);
        if (planes[PLANE_HELD] && !inputs->planes[row][PLANE_EMPTY_BASE])
            sum += planes[PLANE_NEAR_GROUND]
                       ? HALFWAY_GROUND * FULL / planes[PLANE_NEAR_GROUND] - HALFWAY_GROUND
                       : FARTHEST_GROUND + 1;
    }
    return sum;
}

int group_led_to_ground(const Inputs *inputs, int row)
{
    int largest = 0, nearness = inputs->planes[row][PLANE_NEAR_GROUND];
    for (int direction = 0; nearness && direction < 8; direction += 2) {
        const uint8_t *next = inputs->planes[row_of(inputs, inputs->points[row] + RING[direction])];
        if (next[PLANE_NEAR_GROUND] == nearness)
            largest = max_int(largest, next[PLANE_GROUP_SIZE]);
    }
    return largest;
}
