/* Names and comments in the single-byte encodings that Dots records come in. */
#pragma once

#include "support/text.h"

/* Adds `bytes` as UTF-8. If they are not UTF-8 already, `charset` (SGF's CA) says what they are:
 * Cyrillic for cp1251, Polish letters for Latin-2 and cp1250, and otherwise Latin-1. */
void add_decoded(Text *out, const Text *bytes, const char *charset);
