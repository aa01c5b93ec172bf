/* Points of a Dots field, and sets of them. A point is 64 * y + x, with y from the top. The field
 * starts at (ORIGIN, ORIGIN), so that looking two steps from any point of it needs no check. */
#pragma once

#include "games/game.h"
#include "support/bits.h"

enum { STRIDE = 64, ORIGIN = 2, ROWS = MAX_SIDE + 2 * ORIGIN, CELLS = ROWS * STRIDE };

/* The eight neighbours, clockwise from the east. The even ones are orthogonal. */
static const int RING[8] = {1,  STRIDE + 1,  STRIDE,  STRIDE - 1,
                            -1, -STRIDE - 1, -STRIDE, -STRIDE + 1};

static inline int point_x(int point)
{
    return point & (STRIDE - 1);
}

static inline int point_y(int point)
{
    return point >> 6;
}

static inline int point_of(int x, int y)
{
    return y * STRIDE + x;
}

/* In king's moves. */
static inline int point_distance(int a, int b)
{
    return max_int(__builtin_abs(point_x(a) - point_x(b)), __builtin_abs(point_y(a) - point_y(b)));
}

typedef struct {
    uint64_t row[ROWS];
} Points;

static inline bool points_has(const Points *points, int point)
{
    return points->row[point_y(point)] >> point_x(point) & 1;
}

static inline void points_add(Points *points, int point)
{
    points->row[point_y(point)] |= bit_at(point_x(point));
}

static inline void points_remove(Points *points, int point)
{
    points->row[point_y(point)] &= ~bit_at(point_x(point));
}

/* The 3x3 block round a point, as nine bits by rows. */
static inline unsigned points_block(const Points *points, int point)
{
    const uint64_t *row = &points->row[point_y(point)];
    int shift = point_x(point) - 1;
    return (unsigned)((row[-1] >> shift & 7) | (row[0] >> shift & 7) << 3 |
                      (row[1] >> shift & 7) << 6);
}

Points points_union(const Points *a, const Points *b);
Points points_common(const Points *a, const Points *b);
Points points_without(const Points *a, const Points *b);
int points_count(const Points *points);

/* A bit for each row that has any, on a field of that height. */
static inline uint64_t points_rows(const Points *points, int height)
{
    uint64_t rows = 0;
    for (int y = ORIGIN + height - 1; y >= ORIGIN; y--)
        rows = 2 * rows + (points->row[y] != 0);
    return rows << ORIGIN;
}

/* The first point of the set at or after `from`; 0 if there is none. */
static inline int points_next(const Points *points, int from)
{
    int y = point_y(from);
    for (uint64_t row = points->row[y] & -bit_at(point_x(from));; row = points->row[y]) {
        if (row)
            return point_of(lowest_bit(row), y);
        if (++y == ROWS)
            return 0;
    }
}

typedef enum { FOUR_WAYS, EIGHT_WAYS } Ways;

/* The set and its neighbours, as far as they are `within`. */
Points points_grow(const Points *points, Ways ways, const Points *within);

/* Grows the set through `within` for as long as it can. */
void points_flood(Points *points, Ways ways, const Points *within);

/* Moves the first 4-connected group out of `rest`. False when `rest` is empty. */
bool take_group(Points *rest, Points *group);
