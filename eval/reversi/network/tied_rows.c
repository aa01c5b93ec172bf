#include "eval/reversi/network/tied_rows.h"

#include <pthread.h>

#include "support/text.h"

enum { MOST_SHAPE_ROWS = 59049 };

static unsigned lowest_twins[ROW_COUNT];

/* Ties each row of a shape to the one that its image under a symmetry selects. */
static void tie_image(uint64_t shape, unsigned base, unsigned first_row, int symmetry)
{
    unsigned units[64] = {0}, unit = 1;
    for (uint64_t squares = shape; squares; unit *= base)
        units[pop_bit(&squares)] = unit;

    /* The image of a number is that of a smaller one, and of one more in its top digit. */
    static uint16_t images[MOST_SHAPE_ROWS];
    unit = 1;
    for (uint64_t squares = shape; squares; unit *= base) {
        unsigned image_unit = units[lowest_bit(image_of(bit_at(pop_bit(&squares)), symmetry))];
        for (unsigned number = unit; number < unit * base; number++) {
            images[number] = (uint16_t)(images[number - unit] + image_unit);
            if (first_row + images[number] < lowest_twins[first_row + number])
                lowest_twins[first_row + number] = first_row + images[number];
        }
    }
}

static void tie_shape(uint64_t shape, unsigned base, unsigned first_row)
{
    for (int symmetry = 1; symmetry < BOARD_SYMMETRIES; symmetry++)
        if (image_of(shape, symmetry) == shape)
            tie_image(shape, base, first_row, symmetry);
}

static void fill_lowest_twins(void)
{
    for (unsigned row = 0; row < ROW_COUNT; row++)
        lowest_twins[row] = row;
    for (int shape = 0; shape < COUNT_OF(PATTERN_SHAPES); shape++)
        tie_shape(PATTERN_SHAPES[shape].squares, 3, PATTERN_SHAPES[shape].first_row);
    for (unsigned shape = 0; shape < COUNT_OF(ACCESS_SHAPES); shape++)
        tie_shape(ACCESS_SHAPES[shape], 6, first_access_row(shape * ACCESS_IMAGES));
    /* Of the corners that a side can take, only the number counts. */
    for (unsigned row = PATTERN_ROWS; row < INPUT_ROWS; row++) {
        unsigned corners = (row - PATTERN_ROWS) % 16;
        lowest_twins[row] = row - corners + (1U << count_bits(corners)) - 1;
    }
}

/* Not at launch, since many runs never search. */
static const unsigned *twins(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_lowest_twins);
    return lowest_twins;
}

unsigned tied_row(unsigned row)
{
    return twins()[row];
}

typedef uint8_t Row[NETWORK_WIDTH];

void pack_weights(const void *weights, void *packed)
{
    const unsigned *lowest = twins();
    const uint8_t *from = weights;
    Row *to = packed;
    for (unsigned row = 0; row < ROW_COUNT; row++)
        if (lowest[row] == row)
            memcpy(to++, from + sizeof(Row) * row, sizeof(Row));
    memcpy(to, from + sizeof *to * ROW_COUNT, NETWORK_HEADS * HEAD_SIZE);
}

void unpack_weights(const void *packed, void *weights)
{
    const unsigned *lowest = twins();
    const uint8_t *from = packed;
    Row *to = weights;
    for (unsigned row = 0; row < ROW_COUNT; row++) {
        memcpy(to[row], lowest[row] == row ? from : to[lowest[row]], sizeof *to);
        from += lowest[row] == row ? sizeof *to : 0;
    }
    memcpy(to + ROW_COUNT, from, NETWORK_HEADS * HEAD_SIZE);
}
