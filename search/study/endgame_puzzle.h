#pragma once

#include "search/player.h"

/* Deals a position with so many moves left that the side to move wins, narrowly, and can throw
 * away. */
bool deal_endgame(Game *game, const Rules *rules, int moves_left, Player *player, Random *random,
                  Error *error);
