/* The last few moves by Polish rules, exactly: every dot, every choice of chains, and passing. */
#pragma once

#include "search/search.h"

/* Fills the search's result if few enough points are free, and if half of its limits are enough. */
bool solve_polish_ending(Search *search);
