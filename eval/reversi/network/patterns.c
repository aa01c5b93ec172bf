#include "eval/reversi/network/patterns.h"

#include "support/text.h"

_Alignas(64) uint16_t pattern_digits[8][256][PATTERN_COUNT];

static uint64_t image(uint64_t squares, int symmetry)
{
    return board_transform((Board){squares, 0}, symmetry).own;
}

/* A square has the digit of the shape's square that it is the image of. */
static void add_pattern(int pattern, uint64_t shape, int symmetry)
{
    for (uint16_t digit = 1; shape; digit *= 3) {
        int square = lowest_bit(image(bit_at(pop_bit(&shape)), symmetry));
        for (int discs = 0; discs < 256; discs++)
            pattern_digits[square / 8][discs][pattern] += discs >> square % 8 & 1 ? digit : 0;
    }
}

__attribute__((constructor)) static void fill_pattern_digits(void)
{
    int pattern = 0;
    for (int shape = 0; shape < COUNT_OF(PATTERN_SHAPES); shape++) {
        uint64_t squares = PATTERN_SHAPES[shape].squares;
        for (int symmetry = 0; symmetry < BOARD_SYMMETRIES; symmetry++) {
            int first = 0;
            while (image(squares, first) != image(squares, symmetry))
                first++;
            if (first == symmetry)
                add_pattern(pattern++, squares, symmetry);
        }
    }
}

static unsigned number_of(Board board, uint64_t squares)
{
    unsigned number = 0;
    for (unsigned digit = 1; squares; digit *= 3) {
        int square = pop_bit(&squares);
        number += digit * (unsigned)((board.own >> square & 1) + 2 * (board.other >> square & 1));
    }
    return number;
}

unsigned tied_row(unsigned row)
{
    if (row >= PATTERN_ROWS) { /* Only the number of corners counts. */
        unsigned corners = (row - PATTERN_ROWS) % 16;
        return row - corners + (1U << count_bits(corners)) - 1;
    }
    const PatternShape *shape = PATTERN_SHAPES + COUNT_OF(PATTERN_SHAPES) - 1;
    while (shape->first_row > row)
        shape--;
    Board board = {0};
    uint64_t squares = shape->squares;
    for (unsigned number = row - shape->first_row; squares; number /= 3) {
        uint64_t square = bit_at(pop_bit(&squares));
        board.own |= number % 3 == 1 ? square : 0;
        board.other |= number % 3 == 2 ? square : 0;
    }
    for (int symmetry = 1; symmetry < BOARD_SYMMETRIES; symmetry++) {
        if (image(shape->squares, symmetry) != shape->squares)
            continue;
        unsigned twin =
            shape->first_row + number_of(board_transform(board, symmetry), shape->squares);
        row = twin < row ? twin : row;
    }
    return row;
}
