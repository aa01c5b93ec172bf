/* What decides the end of a game: grounding by Russian rules, territory by Polish ones. */
#pragma once

#include "games/dots/field.h"

/* What the colour holds that is joined to the edge, and so can never be captured. */
Points grounded_points(const Field *field, Colour colour);
/* What it holds that is not, and would forfeit by grounding. */
Points ungrounded_points(const Field *field, Colour colour);
/* Its lead in captured dots if it grounded now. */
int lead_after_grounding(const Field *field, Colour colour);

/* All that the colour could enclose without another dot. */
Points territory_of(const Field *field, Colour colour);
/* What each colour owns by Polish rules: all inside its chains. Of two that nest, the outer takes
 * all. */
void polish_territories(const Field *field, Points land[2]);
/* Black's lead by the Polish count, before komi. */
int polish_margin(const Field *field, Colour to_move);
