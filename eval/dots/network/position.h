/* A Dots position as the network sees it: captures are forced by both rule families, as closing.h
 * explains.
 *
 * A colour's *loss* at a point is what the point costs it in the final count: 1 for a captured dot,
 * and by Polish rules a half for an empty point in the enemy's territory. The margin is the sum of
 * the enemy's losses less the sum of its own. */
#pragma once

#include "games/dots/dots.h"

typedef struct {
    Points worthless; /* The empty points of bases that were really closed. */
    int last[2];      /* Each colour's last dot, or 0. */
    DotsPosition dots;
} ForcedPosition;

/* By colour, and by cell: width * row + column. */
typedef struct {
    float at[2][MAX_POINTS];
} Losses;

/* An empty field. */
void forced_start(ForcedPosition *position, const Setup *setup);
/* The real position, turned by a symmetry. */
void forced_from(ForcedPosition *position, const DotsPosition *real, Colour mover, int symmetry);
void forced_copy(ForcedPosition *position, const ForcedPosition *source);

/* The side to move puts a dot. Returns what forced_undo needs. */
int forced_play(ForcedPosition *position, int point);
void forced_undo(ForcedPosition *position, int undo);

/* The losses if nothing more changed hands on `field`, which is the position's or a later one. */
void present_losses(const ForcedPosition *position, const Field *field, Losses *losses);
/* Black's margin. */
float margin_of_losses(const Field *field, const Losses *losses);
/* `sum` becomes `kept` times itself, plus `share` times `other`. */
void mix_losses(const Field *field, float kept, Losses *sum, float share, const Losses *other);
