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

/* The rows and columns that a reading has played in, and two more each way. */
typedef struct {
    uint64_t rows, columns;
} Footprint;

typedef struct {
    uint64_t key, footprint_key; /* Of the threat, and of how the field stood in its footprint. */
    Footprint footprint;
    int floor, cost; /* It gained no more than the floor, and took so much of the budget. */
} FailedThreat;

/* Most ladders fail, and a search would read the same ones again in each position. With this, one
 * is taken to fail until something changes where it was read, which is nearly always right. Zero it
 * to make it forget. */
enum { FAILED_THREATS = 1024 };
typedef struct {
    FailedThreat failed[FAILED_THREATS];
} LadderMemory;

/* The attacker is to move. The first threat is looked for among `starts`, or everywhere if that is
 * NULL. The budget counts the threats that are followed up. The field is left as it was. `memory`
 * may be NULL. */
Ladder read_ladder(Field *field, Colour attacker, const Points *starts, TacticsBudget budget,
                   LadderMemory *memory);
