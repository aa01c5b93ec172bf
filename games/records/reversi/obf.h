/* Reversi's one-line formats: OBF positions and move strings. */
#pragma once

#include "games/records/record.h"

enum { MAX_OBF_LINE = 1 << 16 };

/* A blank line, or a comment that starts with '%', '#' or ';'. */
bool is_remark(const char *line);
/* Prose, which neither a position nor a move string would be mistaken for. */
bool is_title(const char *line);
bool looks_like_position(const char *line);

/* 64 squares and the side to move; whatever follows a ';' is ignored. */
bool obf_read_setup(const char *line, Setup *setup, Error *error);
bool obf_read(const Text *line, Record *record, Error *error);
bool obf_write(const Record *record, Text *out, Error *error); /* The final position. */

/* "f5d6c3", in any case, with or without blanks, move numbers and passes. */
bool move_string_read(const Text *line, Record *record, Error *error);
bool move_string_write(const Record *record, Text *out, Error *error);
