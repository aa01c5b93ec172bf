/* What every Dots search does round its own work: grounding, exactly, and the last moves of a game.
 */
#pragma once

#include "games/dots/dots.h"
#include "search/search.h"

/* What is known about grounding before a search starts. */
typedef struct {
    bool is_open;    /* Russian rules, and neither side has a sure win yet: search for one. */
    Points defences; /* If there are any, every other move lets the opponent ground by force. */
} GroundingRace;

/* Fills search->result, or leaves it empty if no dot is worth putting, and returns the mover's lead
 * as things stand. */
typedef double DotsSearch(Search *search, const GroundingRace *race);

void search_dots(Search *search, DotsSearch *inner);

/* The free points that the restrictions leave a colour at a ply. */
Points allowed_points(const Restrictions *restrictions, const Field *field, Colour colour, int ply);

enum { MOST_KEPT_PLIES = 2 };

/* For a search that keeps its tree: the dots put since the position with that key and mover, if
 * they were put in turn. Returns their count, or -1 if the search's position did not come so. */
int dots_put_since(const Search *search, uint64_t dots_key, Colour mover,
                   int points[MOST_KEPT_PLIES]);

/* What a search adds to the score of a won grounding, so that it prefers one to any likely gain. */
enum { SURE_WIN_DOTS = 8 };

/* The mover's margin if either side would win by grounding, and otherwise 0. */
double decided_by_grounding(const Field *field, Colour mover, double komi);
