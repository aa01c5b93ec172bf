#include "games/dots/points.h"

Points points_union(const Points *a, const Points *b)
{
    Points result;
    for (int y = 0; y < ROWS; y++)
        result.row[y] = a->row[y] | b->row[y];
    return result;
}

Points points_common(const Points *a, const Points *b)
{
    Points result;
    for (int y = 0; y < ROWS; y++)
        result.row[y] = a->row[y] & b->row[y];
    return result;
}

Points points_without(const Points *a, const Points *b)
{
    Points result;
    for (int y = 0; y < ROWS; y++)
        result.row[y] = a->row[y] & ~b->row[y];
    return result;
}

int points_count(const Points *points)
{
    int count = 0;
    for (int y = 0; y < ROWS; y++)
        count += points->row[y] ? count_bits(points->row[y]) : 0;
    return count;
}

static uint64_t grown_row(const Points *points, int y, Ways ways)
{
    uint64_t column = points->row[y - 1] | points->row[y] | points->row[y + 1];
    uint64_t sideways = ways == EIGHT_WAYS ? column : points->row[y];
    return column | sideways << 1 | sideways >> 1;
}

Points points_grow(const Points *points, Ways ways, const Points *within)
{
    Points result = {{0}};
    for (int y = 1; y < ROWS - 1; y++)
        result.row[y] = grown_row(points, y, ways) & within->row[y];
    return result;
}

void points_flood(Points *points, Ways ways, const Points *within)
{
    /* Bit y is set while row y may be able to grow. */
    uint64_t unsettled = 0;
    const uint64_t field_rows = (bit_at(MAX_SIDE) - 1) << ORIGIN;
    for (int y = ORIGIN; y < ORIGIN + MAX_SIDE; y++)
        unsettled |= (uint64_t)(points->row[y] ? 7 : 0) << (y - 1);
    while (unsettled &= field_rows) {
        int y = pop_bit(&unsettled);
        uint64_t before = points->row[y],
                 row = before | (grown_row(points, y, ways) & within->row[y]);
        if (row == before)
            continue;
        for (uint64_t last = 0; row != last;) {
            last = row;
            row |= (row << 1 | row >> 1) & within->row[y];
        }
        points->row[y] = row;
        unsettled |= (uint64_t)5 << (y - 1);
    }
}

bool take_group(Points *rest, Points *group)
{
    int seed = points_next(rest, 0);
    if (!seed)
        return false;
    *group = (Points){{0}};
    points_add(group, seed);
    points_flood(group, FOUR_WAYS, rest);
    *rest = points_without(rest, group);
    return true;
}
