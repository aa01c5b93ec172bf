/* GGF's moves, which the NBoard protocol uses too. */
#pragma once

#include "games/records/reversi/formats.h"

/* Plays a move such as "F5//2.4" or "PA". */
bool ggf_play(Record *record, Colour colour, const char *move, Error *error);
/* Adds "F5" or "PA". */
void ggf_add_move(int move, Text *out);
