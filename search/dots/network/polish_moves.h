/* The moves that Polish rules add to the points that the network likes. */
#pragma once

#include "eval/dots/network/position.h"
#include "search/tree/tree.h"

/* Shares each likely point's prior among its choices of chains. */
void add_closing_choices(NetworkPosition *position, Leaf *leaf);

/* Adds the dots inside the enemy's walls that threaten to break them. The network's view has no
 * free points there. */
void add_break_ins(NetworkPosition *position, const Points *allowed, Leaf *leaf);

/* The same move on `to`, which is `from` turned by the symmetry. Both are left as they were. */
int turned_move(Field *from, Field *to, Colour colour, int move, int symmetry);
