/* Positions and verdicts as JSON, for the pages. Nothing here adds a line break. */
#pragma once

#include "search/review/review.h"

void json_add_field(Text *out, const char *name, const char *value); /* With a comma before it. */

/* The fields "cells", "outlines" and "last". A cell is a digit, 3 * base + stone, where 0 is none,
 * 1 Black and 2 White. An outline is its colour, the moves that it lacks (-1 for a territory), and
 * its cells. */
void json_add_board(const Game *game, bool with_threats, Text *out);

/* The field "danger": the cell and the chance of each stone that is more likely lost than not. */
void json_add_danger(const Game *game, const uint8_t *losses, Text *out);

/* The fields of one line of an analysis. */
void json_add_line(const Game *game, Colour mover, const Pv *line, Text *out);

/* The fields of a verdict on the move after `before`. `for_page` adds the boards along the best
 * line, and which stones are in danger. */
void json_add_verdict(const Game *before, const Verdict *verdict, bool for_page, Text *out);
