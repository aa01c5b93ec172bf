#include "games/dots/analysis/ranking.h"

#include <stdlib.h>

static bool really_captures(Field *field, Colour attacker, const int16_t *points, int length,
                            int gain)
{
    int steps = field->step_count, before = field->captured[attacker];
    bool playable = true;
    for (int i = 0; i < length && playable; i++) {
        if (points_has(&field->dots[attacker], points[i]))
            continue;
        playable = field_is_free(field, points[i]);
        if (playable)
            field_play(field, attacker, points[i]);
        playable = playable && points_has(&field->held[attacker], points[i]);
    }
    bool captures = playable && field->captured[attacker] - before >= gain;
    while (field->step_count > steps)
        field_undo(field);
    return captures;
}

/* A dot in an enemy house survives only as the one that captures, so such a point is listed last.
 */
static int first_to_list(const Field *field, Colour attacker, const Chain *cycle)
{
    for (int i = 0; i < cycle->length; i++)
        if (field_is_free(field, cycle->points[i]) &&
            points_has(&field->walled[opponent(attacker)], cycle->points[i]))
            return i + 1;
    return 0;
}

static void weigh(const Field *field, Colour attacker, const Chain *cycle, Enclosure *enclosure)
{
    Interior interior;
    Colour enemy = opponent(attacker);
    chain_interior(cycle->points, cycle->length, &interior);
    for (int y = interior.top; y <= interior.bottom; y++) {
        uint64_t prey =
            interior.points.row[y] & field->dots[enemy].row[y] & field->held[enemy].row[y];
        enclosure->gain += count_bits(prey);
        enclosure->prey += scramble(prey * (uint64_t)(2 * y + 1));
    }
    for (int i = 0; i < cycle->length; i++)
        enclosure->needed += field_is_free(field, cycle->points[i]);
    double progress = 1 - (double)enclosure->needed / cycle->length;
    enclosure->value = enclosure->gain * (1 + progress) / (1 + enclosure->needed);
}

bool add_enclosure(Enclosures *list, Field *field, Colour attacker, bool forced, const Chain *cycle)
{
    Enclosure enclosure = {.length = cycle->length, .first = list->pool_count};
    weigh(field, attacker, cycle, &enclosure);
    if (!array_reserve(&list->items, &list->capacity, list->count + 1, sizeof enclosure) ||
        !array_reserve(&list->pool, &list->pool_capacity, list->pool_count + (size_t)cycle->length,
                       sizeof *list->pool)) {
        list->failed = true;
        return false;
    }
    int16_t *points = list->pool + enclosure.first;
    for (int i = 0, first = first_to_list(field, attacker, cycle); i < cycle->length; i++)
        points[i] = cycle->points[(first + i) % cycle->length];
    if (!enclosure.gain ||
        (forced && !really_captures(field, attacker, points, cycle->length, enclosure.gain)))
        return false;
    list->items[list->count++] = enclosure;
    list->pool_count += (size_t)cycle->length;
    return true;
}

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int by_prey_and_cost(const void *first, const void *second)
{
    const Enclosure *a = first, *b = second;
    if (a->prey != b->prey)
        return COMPARE(a->prey, b->prey);
    if (a->needed != b->needed)
        return COMPARE(a->needed, b->needed);
    return a->length != b->length ? COMPARE(a->length, b->length) : COMPARE(a->first, b->first);
}

static int by_value(const void *first, const void *second)
{
    const Enclosure *a = first, *b = second;
    return a->value != b->value ? COMPARE(b->value, a->value) : COMPARE(a->first, b->first);
}

void rank_enclosures(Enclosures *list)
{
    if (!list->count)
        return;
    qsort(list->items, list->count, sizeof *list->items, by_prey_and_cost);
    size_t kept = 1;
    for (size_t i = 1; i < list->count; i++)
        if (list->items[i].prey != list->items[kept - 1].prey)
            list->items[kept++] = list->items[i];
    list->count = kept;
    qsort(list->items, list->count, sizeof *list->items, by_value);
}

void free_enclosures(Enclosures *list)
{
    free(list->items);
    free(list->pool);
    *list = (Enclosures){0};
}
