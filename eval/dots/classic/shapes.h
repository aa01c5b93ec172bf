/* Local shape, kept up to date as dots are put and taken back.
 *
 * Every point has a word with two pattern numbers for each colour. The *shape* is its 8 neighbours,
 * the orthogonal ones with whether they are grounded. The *cross* is the two points in each
 * orthogonal direction. A change of one point adds a constant to the words round it. */
#pragma once

#include "games/dots/field.h"

/* Add a Colour to the held and grounded ones. */
typedef enum { POINT_FREE, POINT_HELD, POINT_GROUNDED = 3, POINT_OFF = 5, POINT_STATES } PointState;

enum {
    SHAPE_COUNT = 1296 * 81,
    CROSS_COUNT = 81 * 256,
    PLAIN_COUNT = 6561, /* A shape that tells only free, own and enemy apart. */
    SHAPE_BITS = 17,
};

typedef struct {
    int16_t point, state;
} ShapeChange;

typedef struct {
    uint64_t words[CELLS + 4 * STRIDE]; /* With room before and after for the frame's neighbours. */
    uint8_t states[CELLS];
    int change_count;
    ShapeChange changes[2 * MAX_SAVED_ROWS];
} Shapes;

/* Constant once main has started. */
extern uint16_t plain_of_shape[SHAPE_COUNT];

static inline uint32_t shapes_half(const Shapes *shapes, Colour colour, int point)
{
    return (uint32_t)(shapes->words[point + 2 * STRIDE] >> 32 * colour);
}

static inline unsigned shape_in(uint32_t half)
{
    return half & ((1U << SHAPE_BITS) - 1);
}

static inline unsigned cross_in(uint32_t half)
{
    return half >> SHAPE_BITS;
}

void shapes_start(Shapes *shapes, const Field *field);
/* The copy cannot be taken back past this moment. */
void shapes_copy(Shapes *shapes, const Shapes *source, int height);
/* Follows the field's last step. */
void shapes_follow(Shapes *shapes, const Field *field);
/* Goes back to when change_count was `mark`. */
void shapes_undo(Shapes *shapes, int mark);

/* A number's image under one of the 8 symmetries. A direction is an index of RING. */
int turn_direction(int direction, int symmetry);
unsigned turn_shape(unsigned shape, int symmetry);
unsigned turn_cross(unsigned cross, int symmetry);
unsigned turn_plain(unsigned plain, int symmetry);
