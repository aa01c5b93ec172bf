/* A board as books and programs print it: eight rows of eight squares, perhaps with their numbers
 * and the columns' letters, and words that say whose turn it is. */
#pragma once

#include "games/records/formats.h"

extern const Format diagram_format;

bool is_diagram_row(const char *line);
bool is_column_letters(const char *line);
/* Whether the text has words such as "Black to move". */
bool names_side_to_move(const char *text);
/* Any of those three. */
bool is_diagram_line(const char *line);
