/* Stage 4: thinning the marks. A staircase of them offers two ways at every step, so without this
 * the search for cycles would take exponential time. */
#pragma once

#include "games/dots/points.h"

/* Drops each mark whose marked neighbours stay connected to each other without it. The attacker's
 * `own` dots go last, so that the cycles that are left need as few moves as they can. */
void reduce_marks(Points *marks, const Points *own);
