/* GGF, the Reversi records of the GGS server and of NBoard. */
#pragma once

#include "games/records/record.h"

bool ggf_read(const Text *text, Record *record, Error *error);
bool ggf_write(const Record *record, Text *out, Error *error); /* On one line. */

/* Plays a move such as "F5//2.4" or "PA". */
bool ggf_play(Record *record, Colour colour, const char *move, Error *error);
/* Adds "F5" or "PA". */
void ggf_add_move(int move, Text *out);
