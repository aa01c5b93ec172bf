/* Finds a person's games by a part of the name, in any letter case. A zeroed filter passes all. */
#pragma once

#include "search/review/review.h"

typedef enum { NO_MATCH, PART_OF_NAME, WHOLE_NAME } NameMatch;

enum { MOST_LISTED_PEOPLE = 40 };

typedef struct {
    Text wanted, name; /* Folded. */
    Sides sides;
    Text people; /* The different names that have matched, a line each, up to the limit. */
    int people_count;
} PlayerFilter;

/* Either may be NULL. */
bool filter_start(PlayerFilter *filter, const char *name, const char *colour, Error *error);
NameMatch filter_match(PlayerFilter *filter, const Record *record, Colour colour);
/* Whose moves in this game are the person's. False if it is none of their games. */
bool filter_sides(PlayerFilter *filter, const Record *record, Sides *sides);
/* Adds the names that have matched, with commas between. */
void filter_add_people(const PlayerFilter *filter, Text *out);
void filter_free(PlayerFilter *filter);
