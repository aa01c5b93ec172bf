#include "eval/reversi/network/patterns.h"

#include "support/text.h"

_Alignas(64) uint16_t pattern_digits[8][256][PATTERN_COUNT];

void add_pattern(uint16_t *digits, size_t count, uint64_t shape, unsigned base, int symmetry)
{
    for (unsigned digit = 1; shape; digit *= base) {
        int square = lowest_bit(image_of(bit_at(pop_bit(&shape)), symmetry));
        for (int discs = 0; discs < 256; discs++)
            digits[count * (size_t)(square / 8 * 256 + discs)] +=
                (uint16_t)(discs >> square % 8 & 1 ? digit : 0);
    }
}

int add_images(uint16_t *digits, size_t count, uint64_t shape, unsigned base)
{
    int added = 0;
    for (int symmetry = 0; symmetry < BOARD_SYMMETRIES; symmetry++) {
        int first = 0;
        while (image_of(shape, first) != image_of(shape, symmetry))
            first++;
        if (first == symmetry)
            add_pattern(digits + added++, count, shape, base, symmetry);
    }
    return added;
}

__attribute__((constructor)) static void fill_pattern_digits(void)
{
    for (int shape = 0, pattern = 0; shape < COUNT_OF(PATTERN_SHAPES); shape++)
        pattern +=
            add_images(**pattern_digits + pattern, PATTERN_COUNT, PATTERN_SHAPES[shape].squares, 3);
}
