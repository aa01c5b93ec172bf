/* PGN, as PlayOK, Edax, NBoard and the WTHOR archive have it. Black moves first, so 1-0 is its win.
 *
 * It holds all that a record can. What it has no syntax for goes into comments, as commands:
 *
 *   [%sgf NAME value]  a property of the node, with %XX for awkward bytes
 *   [%node]            starts a node that has no legal move
 *   [%x XX]            one byte of the comment itself, such as '}' or a line break
 */
#pragma once

#include "games/records/reversi/formats.h"

typedef struct {
    const char *tag, *property;
} PgnTag;

/* Those that SGF has a name for. Any other is kept as XT[Tag:value]. */
static const PgnTag PGN_TAGS[] = {{"Event", "EV"},     {"Site", "PC"},     {"Date", "DT"},
                                  {"Round", "RO"},     {"Black", "PB"},    {"White", "PW"},
                                  {"Result", "RE"},    {"BlackElo", "BR"}, {"WhiteElo", "WR"},
                                  {"Annotator", "AN"}, {"Opening", "ON"}};

typedef struct {
    const char *mark, *property, *value;
} PgnGlyph;

/* $1 to $6. Any other is kept as XN[number]. */
static const PgnGlyph PGN_GLYPHS[] = {{"!", "TE", "1"},  {"?", "BM", "1"}, {"!!", "TE", "2"},
                                      {"??", "BM", "2"}, {"!?", "IT", ""}, {"?!", "DO", ""}};

/* The length of the tag's name, or 0 if no tag starts here. */
size_t pgn_tag_at(const char *text);
/* Reads the tag that starts here, and moves past it. */
bool pgn_read_tag(const char **text, Record *record, Error *error);
/* Turns a tag's value into its property's. False if that loses something. */
bool pgn_tag_as_property(const char *property, const char *value, Text *out);
/* "34-30", "1-0", "1/2-1/2" or "*", as SGF spells it; false for anything else. */
bool pgn_read_result(const char *word, Text *result);

bool pgn_read(const Text *bytes, Record *record, Error *error);
bool pgn_write(Record *record, Text *out, Error *error);
