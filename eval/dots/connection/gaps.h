/* The network as a tactics handler. Each gap in a cycle is a connection game between the dots on
 * its two sides. A move in a gap is urgent when it decides that gap and the cycle's other gaps
 * hold, however many dots they still need. */
#pragma once

#include "eval/dots/connection/network.h"
#include "games/dots/analysis/ranking.h"
#include "games/dots/tactics/tactics.h"

typedef struct {
    const ConnectionWeights *weights;
    const Field *field;
    Colour mover;
    TacticsBudget budget;
} GapQuestion;

/* Raises each point to the dots that a move there is expected to win or save, among the attacker's
 * ranked `enclosures`. */
void weigh_gaps(const GapQuestion *question, Colour attacker, const Enclosures *enclosures,
                float worth[CELLS]);

/* Adds the moves that close the mover's cycles or break the opponent's, and are worth a dot. */
bool find_gap_tactics(const GapQuestion *question, Tactics *tactics, Error *error);
