/* A board as text, for any game. */
#pragma once

#include "games/game.h"

typedef struct {
    int point;
    char text[4];
} DiagramLabel;

typedef struct {
    bool coloured;    /* With ANSI colours, for a terminal. */
    bool marks_moves; /* Where moves are few, the legal ones are starred. */
    Spelling spelling;
    const DiagramLabel
        *labels; /* They take the place of their points. If one is long, all points get wider. */
    int label_count;
} DiagramStyle;

/* X and O are live stones, x and o captured ones, and a comma an empty point in a base.
 * There is no empty line and no newline at the end, so that it fits a GTP reply. */
void draw_diagram(const Game *game, DiagramStyle style, Text *out);

/* GTP's letter for a column counted from 0; it skips I. */
char go_column_letter(int column);
