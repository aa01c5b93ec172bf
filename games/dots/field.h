/* A Dots field. Moves and their undoing are incremental and allocate nothing.
 *
 * Dots that touch are kept in disjoint sets, so most moves are seen at once to close nothing. Only
 * a dot between two arcs of one set makes anyone walk along a wall. */
#pragma once

#include <stddef.h>

#include "games/dots/chain.h"
#include "support/random.h"

typedef struct {
    uint64_t held[2], bases, walled[2];
    int y;
} SavedRow;

typedef struct {
    int16_t point; /* 0 for a step that put no dot. */
    int16_t colour;
    int16_t captured[2];
    int16_t joined[3], join_count; /* The sets that were made part of another. */
    int saved_rows;
} FieldStep;

/* A saved row has a point that changed hands. A point does so at most once for each chain round it,
 * which is no more often than its distance from the edge, and is walled in at most twice. */
enum { MAX_SAVED_ROWS = MAX_POINTS * MAX_SIDE / 6 + 3 * MAX_POINTS };

typedef struct {
    int width, height;
    bool capture_empty_bases;
    Points area, inner; /* The field, and the field without its edge. */
    Points dots[2];     /* Live or captured. */
    Points held[2];     /* Live dots, and all that is in the colour's bases. */
    Points bases;
    Points walled[2]; /* Every house is here, and so are some that have been broken since. */
    int captured[2];  /* By each colour. */
    uint64_t dots_key;
    int dot_count;
    int16_t set_of[CELLS], parent[MAX_POINTS + 1]; /* A set is named by its oldest dot's number. */

    int step_count, saved_count;
    FieldStep steps[MAX_POINTS + 1];
    SavedRow saved[MAX_SAVED_ROWS];
} Field;

void field_start(Field *field, int width, int height, bool capture_empty_bases);
/* The copy has no history: it can undo only what is played on it. */
void field_copy(Field *field, const Field *source);

static inline uint64_t field_free_row(const Field *field, int y)
{
    return field->area.row[y] & ~(field->held[BLACK].row[y] | field->held[WHITE].row[y]);
}

static inline bool field_is_free(const Field *field, int point)
{
    return field_free_row(field, point_y(point)) >> point_x(point) & 1;
}

Points field_free_points(const Field *field);
Points field_live_dots(const Field *field, Colour colour);

/* width * row + column. */
static inline int cell_of(const Field *field, int point)
{
    return (point_y(point) - ORIGIN) * field->width + point_x(point) - ORIGIN;
}

static inline int field_lead(const Field *field, Colour colour)
{
    return field->captured[colour] - field->captured[opponent(colour)];
}

static inline uint64_t dot_key(int point, Colour colour)
{
    return scramble((uint64_t)2 * (uint64_t)point + colour);
}

/* Of two sets' rows at `y`. Such keys are added up. */
static inline uint64_t pair_key(uint64_t first, uint64_t second, int y)
{
    return scramble((first + ((uint64_t)y << 58) + (uint64_t)y) * 0x9E3779B97F4A7C15 ^ second);
}

static inline uint64_t field_key(const Field *field)
{
    uint64_t counts = (uint64_t)field->captured[BLACK] << 16 | (uint64_t)field->captured[WHITE];
    return field->dots_key ^ scramble(counts << 16);
}

static inline int field_set_of(const Field *field, int point)
{
    int set = field->parent[field->set_of[point]];
    while (field->parent[set] != set)
        set = field->parent[set];
    return set;
}

/* Whether a dot here might close a chain. It never says no wrongly. */
static inline bool field_may_close(const Field *field, const Arcs *arcs, int point)
{
    int sets[4];
    for (int i = 0; i < arcs->count; i++) {
        sets[i] = field_set_of(field, point + arcs->dot[i]);
        for (int j = 0; j < i; j++)
            if (sets[j] == sets[i])
                return true;
    }
    return false;
}

/* Each of these three is one step for field_undo. `point` must be free. */
void field_play(Field *field, Colour colour, int point); /* With every capture forced. */
void field_put(Field *field, Colour colour, int point);  /* With none. */
void field_forfeit(Field *field, Colour colour, const Points *points);
void field_undo(Field *field);

/* Makes the inside of a chain a base, as part of the last step. */
void field_take(Field *field, Colour colour, const Interior *interior);

/* How much a dot here would add to the colour's lead by capturing; 0 if it captures nothing. */
int field_capture_gain(const Field *field, Colour colour, int point);
/* The same, where field_may_close has said yes. */
int field_closing_gain(const Field *field, Colour colour, const Arcs *arcs, int point);
/* Whether a dot here would be captured at once. */
bool field_is_suicide(const Field *field, Colour colour, int point);
/* The simple chain of `colour` round the region of `point`, if it is shut in. */
bool field_chain_round(const Field *field, Colour colour, int point, Chain *chain);
