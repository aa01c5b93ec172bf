/* A Dots position as the network and its searches keep it.
 *
 * A colour's *loss* at a point is what the point costs it in the final count: 1 for a captured dot,
 * and by Polish rules a half for an empty point in the enemy's territory. The margin is the sum of
 * the enemy's losses less the sum of its own. */
#pragma once

#include "games/dots/dots.h"

typedef struct {
    bool forces_captures; /* Even by Polish rules, as in the samples of version 1. */
    Points worthless;     /* The empty points of bases, except those that only a view has closed. */
    int last[2];          /* Each colour's last dot, or 0. */
    DotsPosition dots;
    uint8_t choices[MAX_POINTS + 1]; /* By step of the field: 0 if it closed no chain by choice. */
} NetworkPosition;

/* By colour, and by cell: width * row + column. */
typedef struct {
    float at[2][MAX_POINTS];
} Losses;

/* An empty field. */
void position_start(NetworkPosition *position, const Setup *setup);
/* The real position, turned by a symmetry. */
void position_from(NetworkPosition *position, const DotsPosition *real, Colour mover, int symmetry);
void position_copy(NetworkPosition *position, const NetworkPosition *source);

uint64_t position_key(const NetworkPosition *position);

/* What the network is shown. By Russian rules that is the position itself. By Polish ones it is
 * `view`, where each enclosure that cannot be broken at once counts as closed for nothing. */
NetworkPosition *position_view(NetworkPosition *position, NetworkPosition *view);

/* The side to move makes a move. With no choice, it closes only what costs nothing. Returns what
 * position_undo needs. */
int position_play(NetworkPosition *position, int move);
void position_undo(NetworkPosition *position, int undo);

/* The losses if nothing more changed hands on `field`, which is the position's or a later one. */
void present_losses(const NetworkPosition *position, const Field *field, Losses *losses);
/* Black's margin. */
float margin_of_losses(const Field *field, const Losses *losses);
/* `sum` becomes `kept` times itself, plus `share` times `other`. */
void mix_losses(const Field *field, float kept, Losses *sum, float share, const Losses *other);
