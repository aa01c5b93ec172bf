/* WTHOR, the French federation's database of Reversi games. Names live in other files, so a
 * player is known here only by number. */
#pragma once

#include "games/records/record.h"

enum { WTHOR_HEADER_BYTES = 16, WTHOR_GAME_BYTES = 68 };

bool wthor_is_header(const unsigned char *bytes, size_t length);
uint32_t wthor_game_count(const unsigned char header[WTHOR_HEADER_BYTES]);
void wthor_make_header(uint32_t game_count, unsigned char header[WTHOR_HEADER_BYTES]);

bool wthor_read(const Text *bytes, Record *record, Error *error);
bool wthor_write(const Record *record, Text *out, Error *error);
