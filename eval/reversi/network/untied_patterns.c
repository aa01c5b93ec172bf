#include "eval/reversi/network/untied_patterns.h"

_Alignas(64) uint16_t untied_digits[8][256][UNTIED_PATTERNS];

/* The a1-h8 diagonal, moved down by some rows and so shortened. */
static uint64_t diagonal(int length)
{
    return UINT64_C(0x8040201008040201) << 8 * (8 - length);
}

static void list_patterns(uint64_t patterns[UNTIED_PATTERNS])
{
    for (int line = 0; line < 8; line++) {
        patterns[line] = UINT64_C(0xFF) << 8 * line;
        patterns[8 + line] = COLUMN_A << line;
    }
    for (int mirror = 0; mirror < 2; mirror++) {
        patterns[16 + mirror] = image_of(diagonal(8), mirror);
        patterns[18 + mirror] = image_of(diagonal(4) | image_of(diagonal(4), 3), mirror);
    }
    for (int mirror = 0; mirror < 4; mirror++) {
        patterns[20 + mirror] = image_of(diagonal(7), mirror);
        patterns[24 + mirror] = image_of(diagonal(6), mirror);
        patterns[28 + mirror] = image_of(0x070707, mirror);
    }
}

__attribute__((constructor)) static void fill_untied_digits(void)
{
    uint64_t patterns[UNTIED_PATTERNS];
    list_patterns(patterns);
    for (int pattern = 0; pattern < UNTIED_PATTERNS; pattern++)
        add_pattern(**untied_digits + pattern, UNTIED_PATTERNS, patterns[pattern], 3, 0);
}
