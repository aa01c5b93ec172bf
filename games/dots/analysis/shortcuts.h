/* Stage 3: straight lines across a region's bays. */
#pragma once

#include "games/dots/analysis/hull.h"

/* Tally the Bresenham line between each two neighbouring corners, where that is shorter than the
 * way along the marks and runs over `usable` points only. */
void add_shortcuts(Points *marks, const Hull *hull, const Points *usable);
