#pragma once

#include "games/records/sgf/sgf.h"

extern const SgfDialect reversi_sgf;
extern const Format ggf_format, pgn_format, wthor_format, obf_format, moves_format;
extern const Format *const reversi_formats[];

/* Whether a strictly alternating record needs a pass that the game left out before this turn. */
bool pass_comes_before(const Game *game, int turn);
/* Plays a square or "pass" for whoever is next. A pass that is not due, after the end, is dropped.
 */
bool play_next(Record *record, const char *move, Error *error);

enum { MAX_OBF_LINE = 1 << 16 };

/* A blank line, or a comment that starts with '%', '#' or ';'. */
bool is_remark(const char *line);
/* Prose, which neither a position nor a game would be mistaken for. */
bool is_title(const char *line);
bool looks_like_position(const char *line);
/* Reads the board that a line starts with, and moves past it. */
bool read_leading_board(const char **line, Setup *setup, Error *error);
/* 64 squares and the side to move; whatever follows a ';' is ignored. */
bool obf_read_setup(const char *line, Setup *setup, Error *error);
