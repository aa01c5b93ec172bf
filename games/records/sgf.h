/* SGF: GM[40] for Dots, as docs/formats.md lists its sources, and GM[2] for Reversi. */
#pragma once

#include "games/records/record.h"

bool sgf_read(const Text *text, Record *record, Error *error);
bool sgf_write(const Record *record, Text *out, Error *error);

/* A coordinate's letter: a to z, then A to Z. */
static inline char sgf_letter(int coordinate)
{
    return (char)(coordinate < 26 ? 'a' + coordinate : 'A' + coordinate - 26);
}
