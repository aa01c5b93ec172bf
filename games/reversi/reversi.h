/* Reversi behind the game interface. A point is a square's bit number. */
#pragma once

#include "games/game.h"
#include "games/reversi/board.h"

typedef struct {
    uint64_t discs[2];
    Colour to_move;
    bool resigned;
} ReversiPosition;

extern const Rules reversi_rules;

static inline Board reversi_board(const ReversiPosition *position, Colour mover)
{
    return (Board){position->discs[mover], position->discs[opponent(mover)]};
}

/* As game_next_mover. */
Colour reversi_next_mover(const ReversiPosition *position);

/* The square that two letters name, in any case, or MOVE_NONE. */
int reversi_square(const char *letters);

/* A position in text is 64 squares by rows and the side to move; blanks between are skipped.
 * Reads one from the start of `text` into `setup`, and points `rest` after it. */
bool reversi_read_start(const char *text, Setup *setup, const char **rest, Error *error);
void reversi_write_position(const ReversiPosition *position, Text *out);

static inline Colour reversi_first_mover(const Setup *setup)
{
    return setup->start[0] && setup->start[64] == 'O' ? WHITE : BLACK;
}

/* The 64 letters and the side that a game under `setup` starts from, with nothing between. */
const char *reversi_start_letters(const Setup *setup);

/* The name of the opening that ends in just this position, or NULL. */
const char *reversi_opening_name(const void *position);
/* Gives the moves of each named opening in turn, and its name; NULL past the last. */
const char *reversi_named_opening(int index, const char **moves);
