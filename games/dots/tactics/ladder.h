/* Reading ladders: runs of threats, each of which must be answered, that end in a capture. A
 * capture at once is the shortest of them, and a fork the next. */
#pragma once

#include "games/dots/tactics/tactics.h"

enum { LADDER_LINE = 40 };

typedef struct {
    int gain;   /* What the attacker adds to its lead against the best defence; 0 if nothing. */
    int length; /* Of the line, which starts with the attacker and is cut at LADDER_LINE. */
    int16_t line[LADDER_LINE];
} Ladder;

/* The attacker is to move. The first threat is looked for among `starts`, or everywhere if that is
 * NULL. The budget counts the threats that are followed up. The field is left as it was. */
Ladder read_ladder(Field *field, Colour attacker, const Points *starts, TacticsBudget budget);
