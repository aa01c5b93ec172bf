/* Stage 5, continued: local patterns that make a cycle need fewer moves. */
#pragma once

#include "games/dots/field.h"

/* The cycle loses no enemy dot from inside it. */
void straighten_cycle(const Field *field, Colour attacker, Chain *cycle);
