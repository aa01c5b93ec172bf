/* GGF's moves, which the NBoard protocol uses too. */
#pragma once

#include "games/records/reversi/formats.h"

/* Plays a move such as "F5//2.4" or "PA", and gives its score and its time. */
bool ggf_play(Game *game, Colour colour, const char *move, Note *note, Error *error);
/* Adds "F5" or "PA". */
void ggf_add_move(int move, Text *out);
