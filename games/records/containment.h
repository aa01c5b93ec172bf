#pragma once

#include "games/records/record.h"

/* What a review's remark on a move starts with, on a line of the comment of its own. */
#define REVIEW_REMARK "Score "

/* Whether `whole` has all of `part`: its start, its moves and variations, and their properties.
 * With `ignores_review`, a review's remarks and scores do not count. Both are made complete. */
bool record_contains(Record *whole, Record *part, bool ignores_review);

/* Adds the comment without any remark of a review's. Returns whether it had one. */
bool add_without_review(const char *comment, Text *out);
