/* Closing chains by Polish rules. A chain may be closed along with any move, so an enclosed dot is
 * as good as captured, and waiting keeps the half points round it. */
#pragma once

#include "games/dots/field.h"

/* Captures every enclosed live dot, the mover's captures first, and marks the houses. The result
 * is what the field is worth with sound play, and can be searched with forced captures. */
void settle_enclosures(Field *field, Colour mover);

/* Closes the chains that `colour`, having put its dot, should close now, and returns how many:
 * those round enemy dots that the opponent threatens to break, or with no free point to lose.
 * `visit` may be NULL. */
typedef void ChainVisitor(void *context, const Chain *chain);
int close_due_chains(Field *field, Colour colour, ChainVisitor *visit, void *context);
