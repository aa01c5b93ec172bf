#include "games/dots/analysis/straightening.h"

#include <string.h>

/* The cycle runs a, 1, (2,) b. It may run through + instead of the numbered points, or straight
 * from a to b where there is no +. No other point lies between the old way and the new. */
static const char *const DIAGRAMS[] = {
    "a 1 ."
    ". b ."
    ". . .",

    "a b ."
    ". 1 ."
    ". . .",

    "a b ."
    "1 . ."
    ". . .",

    "a 1 b"
    ". + ."
    ". . .",

    "a + b"
    ". 1 ."
    ". . .",

    "a 1 ."
    ". + b"
    ". . .",

    "a + ."
    ". 1 b"
    ". . .",

    "a 1 ."
    ". + 2"
    ". . b",
};

/* Offsets from a. */
typedef struct {
    int old[2], old_count, end, replacement;
} Pattern;

enum { SYMMETRIES = 8, CORNER_DIAGRAMS = 3, PATTERN_COUNT = SYMMETRIES * COUNT_OF(DIAGRAMS) };

static Pattern patterns[PATTERN_COUNT];

static int offset_of(const char *diagram, char letter, int symmetry)
{
    const char *found = strchr(diagram, letter);
    int place = found ? (int)(found - diagram) : 0, x = place % 5 / 2, y = place / 5;
    x = symmetry & 1 ? -x : x;
    y = symmetry & 2 ? -y : y;
    return symmetry & 4 ? point_of(y, x) : point_of(x, y);
}

__attribute__((constructor)) static void generate_patterns(void)
{
    for (int i = 0; i < PATTERN_COUNT; i++) {
        const char *diagram = DIAGRAMS[i / SYMMETRIES];
        int symmetry = i % SYMMETRIES;
        patterns[i] =
            (Pattern){{offset_of(diagram, '1', symmetry), offset_of(diagram, '2', symmetry)},
                      strchr(diagram, '2') ? 2 : 1,
                      offset_of(diagram, 'b', symmetry),
                      offset_of(diagram, '+', symmetry)};
    }
}

static int point_after(const Chain *cycle, int index, int steps)
{
    return cycle->points[(index + steps) % cycle->length];
}

static bool improves(const Field *field, const Points *own, const Points *on_cycle,
                     const Chain *cycle, int index, const Pattern *pattern)
{
    int start = cycle->points[index], saved = 0;
    for (int i = 0; i < pattern->old_count; i++) {
        if (point_after(cycle, index, 1 + i) != start + pattern->old[i])
            return false;
        saved += !points_has(own, start + pattern->old[i]);
    }
    int shortened = pattern->old_count - (pattern->replacement != 0),
        through = start + pattern->replacement;
    if (point_after(cycle, index, 1 + pattern->old_count) != start + pattern->end ||
        cycle->length - shortened < 4)
        return false;
    if (pattern->replacement && !points_has(own, through)) {
        if (!field_is_free(field, through))
            return false;
        saved--;
    }
    return !(pattern->replacement && points_has(on_cycle, through)) &&
           (saved > 0 || (saved == 0 && shortened));
}

static void apply(const Pattern *pattern, int index, Chain *cycle, Points *on_cycle)
{
    int start = cycle->points[index], kept = 0;
    for (int i = 0; i < pattern->old_count; i++)
        points_remove(on_cycle, start + pattern->old[i]);
    if (pattern->replacement) {
        cycle->points[(index + 1) % cycle->length] = (int16_t)(start + pattern->replacement);
        points_add(on_cycle, start + pattern->replacement);
    }
    for (int i = 0; i < cycle->length; i++)
        if (points_has(on_cycle, cycle->points[i]))
            cycle->points[kept++] = cycle->points[i];
    cycle->length = kept;
}

static void apply_until_stable(const Field *field, const Points *own, int pattern_count,
                               Chain *cycle)
{
    Points on_cycle = {{0}};
    for (int i = 0; i < cycle->length; i++)
        points_add(&on_cycle, cycle->points[i]);
    for (int index = 0, unchanged = 0; unchanged < cycle->length; index++) {
        index %= cycle->length;
        unchanged++;
        int step = point_after(cycle, index, 1) - cycle->points[index];
        for (const Pattern *pattern = patterns; pattern < patterns + pattern_count; pattern++) {
            if (pattern->old[0] == step && improves(field, own, &on_cycle, cycle, index, pattern)) {
                apply(pattern, index, cycle, &on_cycle);
                unchanged = 0;
                break;
            }
        }
    }
}

/* Corners are cut first: a detour to an own dot could leave them uncuttable. */
void straighten_cycle(const Field *field, Colour attacker, Chain *cycle)
{
    Points own = field_live_dots(field, attacker);
    apply_until_stable(field, &own, SYMMETRIES * CORNER_DIAGRAMS, cycle);
    apply_until_stable(field, &own, PATTERN_COUNT, cycle);
}
