/* Any change to what these planes hold would spoil stored weights: add a set instead. */
#include "eval/dots/network/inputs.h"

#include <string.h>

#include "games/dots/score.h"
#include "games/dots/tactics/closures.h"

_Static_assert((int)NEAR_PLANES == SLAB, "the near planes fill a slab");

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
    NetworkPosition *position;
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

static void raise_point(Inputs *inputs, int point, int plane, int value)
{
    uint8_t *entry = &inputs->planes[point][plane];
    if (is_active(inputs, point))
        *entry = (uint8_t)max_int(*entry, value);
}

static void paint_row(const Survey *survey, int y, uint64_t row, int plane, int value)
{
    Row *planes = survey->inputs->planes + point_of(0, y);
    for (row &= survey->active.row[y]; row;)
        planes[pop_bit(&row)][plane] = (uint8_t)value;
}

static void paint(const Survey *survey, const Points *points, int plane, int value)
{
    for (int y = ORIGIN, end = ORIGIN + survey->field->height; y < end; y++)
        paint_row(survey, y, points->row[y], plane, value);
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

static void forget_points(Inputs *inputs)
{
    for (int i = 0, count = inputs->active.count; i < count; i++) {
        int point = inputs->active.points[i];
        memset(inputs->planes[point], 0, sizeof(Row));
        inputs->flags[point] = 0;
        for (int reach = 0; reach < REACHES; reach++)
            inputs->pools[reach].of[point] = 0;
    }
    for (int reach = 0; reach < REACHES; reach++)
        inputs->pools[reach].count = 0;
}

/* They all make up the widest pool. */
static void list_active_points(const Survey *survey)
{
    Inputs *inputs = survey->inputs;
    const Field *field = survey->field;
    Pools *whole = &inputs->pools[REACHES - 1];
    Points held = points_union(&field->held[BLACK], &field->held[WHITE]);
    Points kinds[POINT_KINDS] = {[KIND_BESIDE_DOT] = points_grow(&held, EIGHT_WAYS, &survey->free),
                                 [KIND_OWN] = field->held[survey->mover],
                                 [KIND_ENEMY] = field->held[opponent(survey->mover)]};
    kinds[KIND_OPEN] = points_without(&survey->free, &kinds[KIND_BESIDE_DOT]);
    int count = 0;
    for (int kind = 0; kind < POINT_KINDS; kind++) {
        for (int y = ORIGIN; y < ORIGIN + inputs->height; y++) {
            for (uint64_t row = survey->active.row[y] & kinds[kind].row[y]; row; count++) {
                int point = point_of(pop_bit(&row), y);
                inputs->active.points[count] = whole->members[count] = (uint16_t)point;
                inputs->kinds[point] = (uint8_t)kind;
                whole->of[point] = 1;
            }
        }
        inputs->runs.starts[kind + 1] = count;
    }
    inputs->active.count = count;
    pad_list(&inputs->active);
    whole->ends[++whole->count] = (uint16_t)count;
}

/* Along one axis. */
static uint8_t nearness_to_edge(int coordinate, int side)
{
    return (uint8_t)(FULL / (1 + min_int(coordinate - ORIGIN, ORIGIN + side - 1 - coordinate)));
}

static void describe_row(const Survey *survey, int y, const Row common, const uint8_t *near_sides)
{
    const Field *field = survey->field;
    Colour mover = survey->mover, enemy = opponent(mover);
    uint64_t free = survey->free.row[y], dots = survey->dots.row[y], empty_bases = ~dots & ~free;
    uint64_t loose = survey->loose[BLACK].row[y] | survey->loose[WHITE].row[y];
    uint64_t territory = survey->is_polish ? empty_bases & ~survey->position->worthless.row[y] : 0;
    uint64_t open = (free & field->inner.row[y]) | (loose & territory);
    uint64_t own_at_stake = open | (loose & field->dots[mover].row[y]),
             enemy_at_stake = open | (loose & field->dots[enemy].row[y]),
             playable = free & ~survey->houses[enemy].row[y];
    uint8_t near_top_or_bottom = nearness_to_edge(y, field->height);
    Row *planes = survey->inputs->planes + point_of(0, y);
    uint8_t *flags = survey->inputs->flags + point_of(0, y);
    for (uint64_t row = survey->active.row[y]; row;) {
        int x = pop_bit(&row);
        memcpy(planes[x], common, sizeof(Row));
        planes[x][PLANE_NEAR_EDGE] = (uint8_t)max_int(near_sides[x], near_top_or_bottom);
        flags[x] =
            (uint8_t)(MAY_PLAY * (playable >> x & 1) + OWN_AT_STAKE * (own_at_stake >> x & 1) +
                      ENEMY_AT_STAKE * (enemy_at_stake >> x & 1));
    }
    paint_row(survey, y, dots & (field->dots[mover].row[y] ^ field->held[mover].row[y]),
              PLANE_PRISONER, FULL);
    paint_row(survey, y, empty_bases, PLANE_EMPTY_BASE, FULL);
}

static void describe_points(const Survey *survey)
{
    const Field *field = survey->field;
    const Row common = {[PLANE_ACTIVE] = FULL / 2,
                        [PLANE_POLISH] = FULL / 2 * survey->is_polish,
                        [PLANE_CAPTURE_EMPTY_BASES] = FULL / 2 * field->capture_empty_bases};
    uint8_t near_sides[STRIDE] = {0};
    for (int x = ORIGIN; x < ORIGIN + field->width; x++)
        near_sides[x] = nearness_to_edge(x, field->width);
    for (int y = ORIGIN; y < ORIGIN + field->height; y++)
        describe_row(survey, y, common, near_sides);
}

/* Moves `ring` on to the points that take one more dot to reach. False if there are none. */
static bool widen_ring(const Survey *survey, Colour colour, Points *ring, Points *reached)
{
    int end = ORIGIN + survey->field->height;
    const uint64_t *free = survey->free.row, *loose = survey->loose[colour].row;
    uint64_t above = ring->row[ORIGIN - 1], any = 0, touched = 0;
    for (int y = ORIGIN; y < end; y++) {
        uint64_t row = ring->row[y], edge = ~survey->field->inner.row[y];
        ring->row[y] =
            (above | row << 1 | row >> 1 | ring->row[y + 1] | edge) & free[y] & ~reached->row[y];
        above = row;
        any |= ring->row[y];
    }
    for (int y = ORIGIN; y < end; y++) {
        const uint64_t *row = &ring->row[y];
        touched |= (row[-1] | *row << 1 | *row >> 1 | row[1]) & loose[y] & ~reached->row[y];
    }
    if (touched) {
        Points unreached = points_without(&survey->loose[colour], reached);
        points_flood(ring, FOUR_WAYS, &unreached);
    }
    for (int y = ORIGIN; y < end; y++)
        reached->row[y] |= ring->row[y];
    return any;
}

static void describe_ground(const Survey *survey, Colour colour)
{
    int plane = plane_of(survey, colour, PLANE_NEAR_GROUND), needed = 0;
    Points reached = survey->grounded[colour], ring = reached;
    do
        paint(survey, &ring, plane, HALFWAY_GROUND * FULL / (HALFWAY_GROUND + needed));
    while (++needed <= FARTHEST_GROUND && widen_ring(survey, colour, &ring, &reached));
}

/* Makes a pool of the points of `rest` that are joined to `seed`, and takes them out. */
ALWAYS_INLINE void pool_from(Pools *pools, Points *rest, int seed, Ways ways)
{
    int first = pools->ends[pools->count], end = first + 1, pool = ++pools->count;
    pools->members[first] = (uint16_t)seed;
    points_remove(rest, seed);
    for (int i = first; i < end; i++) {
        int point = pools->members[i];
        pools->of[point] = (uint16_t)pool;
        for (int direction = 0; direction < 8; direction += ways == FOUR_WAYS ? 2 : 1) {
            int next = point + RING[direction];
            if (points_has(rest, next)) {
                points_remove(rest, next);
                pools->members[end++] = (uint16_t)next;
            }
        }
    }
    pools->ends[pool] = (uint16_t)end;
}

/* Of the group that was pooled last. */
static void describe_group(Survey *survey, Colour colour)
{
    Inputs *inputs = survey->inputs;
    const Pools *groups = &inputs->pools[0];
    const uint16_t *members = groups->members + groups->ends[groups->count - 1];
    int count = groups->ends[groups->count] - groups->ends[groups->count - 1];
    Points group = {{0}};
    int dots = 0, first = plane_of(survey, colour, 0);
    for (int i = 0; i < count; i++) {
        points_add(&group, members[i]);
        dots += points_has(&survey->dots, members[i]);
    }
    const KnownCut *cut = remembered_cut(&inputs->cuts, &group, COSTLIEST_CUT);
    int cost = max_int(cut->cost, 1), prey = by_logarithm(cut->prey);
    for (int i = 0; i < count; i++) {
        uint8_t *planes = inputs->planes[members[i]] + first;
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
    cutter_start(&inputs->cuts.cutter, survey->field, opponent(colour), &survey->grounded[colour]);
    Points rest = survey->loose[colour];
    for (int seed = 0; (seed = points_next(&rest, seed));) {
        pool_from(&inputs->pools[0], &rest, seed, FOUR_WAYS);
        describe_group(survey, colour);
    }
    rest = points_common(&survey->field->held[colour], &survey->active);
    for (int seed = 0; (seed = points_next(&rest, seed));)
        pool_from(&inputs->pools[1], &rest, seed, EIGHT_WAYS);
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
    inputs->flags[point] |= IS_TACTICAL | (colour == survey->mover ? MAY_PLAY : 0);
    /* By Polish rules a threat to capture must be answered, if only by closing. */
    inputs->is_finished &= colour != survey->mover && !survey->is_polish;
}

static void describe_tactics(const Survey *survey, Colour colour, LadderMemory *ladders)
{
    Inputs *inputs = survey->inputs;
    for (int y = ORIGIN; y < ORIGIN + survey->field->height; y++)
        for (uint64_t row = junctions_in_row(survey->field, colour, y) & survey->zone.row[y]; row;)
            describe_junction(survey, colour, point_of(pop_bit(&row), y));

    Points starts = points_common(&survey->zone, &survey->threats[colour]);
    if (!points_next(&starts, 0))
        return;
    Ladder ladder = read_ladder(survey->field, colour, &starts,
                                (TacticsBudget){.positions = LADDER_BUDGET}, ladders);
    for (int i = 0; ladder.gain > 0 && ladder.length > 1 && i < ladder.length; i++)
        raise_point(inputs, ladder.line[i], plane_of(survey, colour, PLANE_LADDER),
                    by_logarithm(4 * ladder.gain) / (i ? 2 + i % 2 : 1));
    if (ladder.gain > 0 && is_active(inputs, ladder.line[0]))
        inputs->flags[ladder.line[0]] |= IS_TACTICAL;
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

void find_inputs(NetworkPosition *position, Inputs *inputs, LadderMemory *ladders)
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
    forget_points(inputs);
    inputs->width = field->width;
    inputs->height = field->height;
    list_active_points(&survey);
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
    describe_tactics(&survey, BLACK, ladders);
    describe_tactics(&survey, WHITE, ladders);
    inputs->settled = 0.5F * (float)(settled_loss(&survey, opponent(survey.mover)) -
                                     settled_loss(&survey, survey.mover));
}

int distance_to_ground(const Inputs *inputs, bool of_mover)
{
    int sum = 0;
    for (int i = 0; i < inputs->active.count; i++) {
        const uint8_t *row = inputs->planes[inputs->active.points[i]];
        const uint8_t *planes = row + (of_mover ? 0 : SIDE_PLANES);
        if (planes[PLANE_HELD] && !row[PLANE_EMPTY_BASE])
            sum += planes[PLANE_NEAR_GROUND]
                       ? HALFWAY_GROUND * FULL / planes[PLANE_NEAR_GROUND] - HALFWAY_GROUND
                       : FARTHEST_GROUND + 1;
    }
    return sum;
}

int group_led_to_ground(const Inputs *inputs, int point)
{
    int largest = 0, nearness = inputs->planes[point][PLANE_NEAR_GROUND];
    for (int direction = 0; nearness && direction < 8; direction += 2) {
        const uint8_t *next = inputs->planes[point + RING[direction]];
        if (next[PLANE_NEAR_GROUND] == nearness)
            largest = max_int(largest, next[PLANE_GROUP_SIZE]);
    }
    return largest;
}
