/* A move for when there is no time to evaluate even one position. */
#pragma once

#include "games/dots/dots.h"

/* It captures, or stops a capture, or else builds on the mover's dots where the enemy's are near.
 * 0 if only houses are left. */
int quick_move(const Field *field, Colour mover);
