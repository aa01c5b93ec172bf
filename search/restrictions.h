/* Moves that a host has told the search to leave out, each for some plies from the root. */
#pragma once

#include "games/game.h"

typedef struct {
    int depth;                                 /* The greatest of those below. */
    uint8_t until[2][MOVE_POINTS - MOVE_NONE]; /* By colour, and by move - MOVE_NONE. */
} Restrictions;

/* `restrictions` may be NULL. The root is at ply 0. */
static inline bool is_barred(const Restrictions *restrictions, Colour colour, int move, int ply)
{
    return restrictions && ply < restrictions->until[colour][point_of_move(move) - MOVE_NONE];
}

static inline void bar_move(Restrictions *restrictions, Colour colour, int move, int depth)
{
    uint8_t *until = &restrictions->until[colour][move - MOVE_NONE];
    depth = depth < UINT8_MAX ? depth : UINT8_MAX;
    *until = (uint8_t)(depth > *until ? depth : *until);
    restrictions->depth = depth > restrictions->depth ? depth : restrictions->depth;
}
