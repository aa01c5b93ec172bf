#include "eval/reversi/network/access_patterns.h"

#include "support/text.h"

_Alignas(64) uint16_t access_digits[8][256][ACCESS_PATTERNS];

__attribute__((constructor)) static void fill_access_digits(void)
{
    for (int shape = 0, pattern = 0; shape < COUNT_OF(ACCESS_SHAPES); shape++)
        pattern += add_images(**access_digits + pattern, ACCESS_PATTERNS, ACCESS_SHAPES[shape], 6);
}
