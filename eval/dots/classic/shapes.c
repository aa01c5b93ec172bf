#include "eval/dots/classic/shapes.h"

#include <string.h>

#include "games/dots/score.h"

enum { REACH = 12, MARGIN = 2 * STRIDE };

uint16_t plain_of_shape[SHAPE_COUNT];

/* What a point in each state adds to the words of the 12 points that see it. */
static uint64_t additions[POINT_STATES][REACH];

static int offset_of(int place)
{
    return place < 8 ? RING[place] : 2 * RING[2 * (place - 8)];
}

static unsigned power(unsigned base, int exponent)
{
    return exponent ? base * power(base, exponent - 1) : 1;
}

/* As `viewer` sees it: free, own, enemy, own grounded, enemy grounded, or off the field. */
static unsigned digit_of(int state, int viewer)
{
    if (state == POINT_FREE || state == POINT_OFF)
        return (unsigned)state;
    int kind = state < POINT_GROUNDED ? POINT_HELD : POINT_GROUNDED;
    return (unsigned)(kind + ((state - kind) ^ viewer));
}

static const unsigned PLAIN_DIGIT[POINT_STATES] = {0, 1, 2, 1, 2, 0};

static uint32_t addition(unsigned digit, int place)
{
    unsigned plain = PLAIN_DIGIT[digit];
    if (place >= 8)
        return (digit == POINT_OFF ? 3 : plain) * 81 * power(4, place - 8) << SHAPE_BITS;
    if (place % 2)
        return plain * 1296 * power(3, place / 2);
    return digit * power(6, place / 2) + (plain * power(3, place / 2) << SHAPE_BITS);
}

__attribute__((constructor)) static void fill_shape_tables(void)
{
    for (int state = 0; state < POINT_STATES; state++)
        for (int place = 0; place < REACH; place++)
            additions[state][place] = addition(digit_of(state, BLACK), place) |
                                      (uint64_t)addition(digit_of(state, WHITE), place) << 32;
    for (unsigned sides = 0; sides < 1296; sides++)
        for (unsigned rest = sides, weight = 1; rest; rest /= 6, weight *= 3)
            plain_of_shape[sides] += (uint16_t)(PLAIN_DIGIT[rest % 6] * weight);
    for (unsigned corners = 1; corners < 81; corners++)
        for (unsigned sides = 0; sides < 1296; sides++)
            plain_of_shape[1296 * corners + sides] =
                (uint16_t)(81 * corners + plain_of_shape[sides]);
}

ALWAYS_INLINE void change_state(Shapes *shapes, int point, int state)
{
    const uint64_t *old = additions[shapes->states[point]], *new = additions[state];
    uint64_t *word = &shapes->words[point + MARGIN];
    shapes->states[point] = (uint8_t)state;
#pragma GCC unroll 12
    for (int place = 0; place < REACH; place++)
        word[-offset_of(place)] += new[place] - old[place];
}

static void set_state(Shapes *shapes, int point, int state)
{
    shapes->changes[shapes->change_count++] = (ShapeChange){(int16_t)point, shapes->states[point]};
    change_state(shapes, point, state);
}

void shapes_start(Shapes *shapes, const Field *field)
{
    memset(shapes, 0, offsetof(Shapes, changes));
    Points grounded[2] = {grounded_points(field, BLACK), grounded_points(field, WHITE)};
    for (int y = 0; y < field->height + 2 * ORIGIN; y++) {
        for (int x = 0; x < field->width + 2 * ORIGIN; x++) {
            int point = point_of(x, y);
            Colour colour = points_has(&field->held[WHITE], point) ? WHITE : BLACK;
            if (!points_has(&field->area, point))
                change_state(shapes, point, POINT_OFF);
            else if (points_has(&field->held[colour], point))
                change_state(shapes, point,
                             (int)colour + (points_has(&grounded[colour], point) ? POINT_GROUNDED
                                                                                 : POINT_HELD));
        }
    }
}

void shapes_copy(Shapes *shapes, const Shapes *source, int height)
{
    size_t cells = (size_t)(height + 2 * ORIGIN) * STRIDE;
    memcpy(shapes->words + MARGIN, source->words + MARGIN, cells * sizeof *shapes->words);
    memcpy(shapes->states, source->states, cells);
    shapes->change_count = 0;
}

ALWAYS_INLINE bool touches_ground(const Shapes *shapes, int point, Colour colour)
{
    unsigned around = 0;
    for (int side = 0; side < 8; side += 2)
        around |= 1U << shapes->states[point + RING[side]];
    return around & (1U << POINT_OFF | 1U << (POINT_GROUNDED + colour));
}

/* The log of changes serves as the flood's queue. */
static void hold_point(Shapes *shapes, int point, Colour colour)
{
    bool grounded = touches_ground(shapes, point, colour);
    int next = shapes->change_count;
    set_state(shapes, point, (int)colour + (grounded ? POINT_GROUNDED : POINT_HELD));
    for (; grounded && next < shapes->change_count; next++) {
        for (int side = 0; side < 8; side += 2) {
            int neighbour = shapes->changes[next].point + RING[side];
            if (shapes->states[neighbour] == POINT_HELD + colour)
                set_state(shapes, neighbour, POINT_GROUNDED + (int)colour);
        }
    }
}

void shapes_follow(Shapes *shapes, const Field *field)
{
    const FieldStep *step = &field->steps[field->step_count - 1];
    hold_point(shapes, step->point, (Colour)step->colour);
    for (int i = step->saved_rows; i < field->saved_count; i++) {
        const SavedRow *before = &field->saved[i];
        for (Colour colour = BLACK; colour <= WHITE; colour++) {
            for (uint64_t row = field->held[colour].row[before->y] & ~before->held[colour]; row;) {
                int point = point_of(pop_bit(&row), before->y), state = shapes->states[point];
                if (state != POINT_HELD + (int)colour && state != POINT_GROUNDED + (int)colour)
                    hold_point(shapes, point, colour);
            }
        }
    }
}

void shapes_undo(Shapes *shapes, int mark)
{
    while (shapes->change_count > mark) {
        ShapeChange change = shapes->changes[--shapes->change_count];
        change_state(shapes, change.point, change.state);
    }
}

int turn_direction(int direction, int symmetry)
{
    return ((symmetry & 4 ? 8 - direction : direction) + 2 * symmetry) % 8;
}

/* Turns four digits, which belong to the orthogonal directions or else to the diagonal ones. */
static unsigned turn_digits(unsigned digits, unsigned base, int diagonal, int symmetry)
{
    unsigned turned = 0;
    for (int direction = diagonal; direction < 8; direction += 2, digits /= base)
        turned += digits % base * power(base, turn_direction(direction, symmetry) / 2);
    return turned;
}

unsigned turn_shape(unsigned shape, int symmetry)
{
    return turn_digits(shape % 1296, 6, 0, symmetry) +
           1296 * turn_digits(shape / 1296, 3, 1, symmetry);
}

unsigned turn_cross(unsigned cross, int symmetry)
{
    return turn_digits(cross % 81, 3, 0, symmetry) + 81 * turn_digits(cross / 81, 4, 0, symmetry);
}

unsigned turn_plain(unsigned plain, int symmetry)
{
    return turn_digits(plain % 81, 3, 0, symmetry) + 81 * turn_digits(plain / 81, 3, 1, symmetry);
}
