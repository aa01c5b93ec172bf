/* Forced wins by grounding, by Russian rules.
 *
 * What a side would have after grounding never falls by the opponent's moves, since all that can be
 * captured is counted as lost already. So a side that would win by grounding has won, whoever is to
 * move, and getting there is a pure connection game: a chain that enclosed a dot would also have to
 * cut its way to the edge. Wins that need a capture first are left to the searches. */
#pragma once

#include "games/dots/tactics/tactics.h"

typedef struct {
    bool wins;
    int moves;      /* That it needs at the most before it can ground. */
    int point;      /* The first of them if it is to move, or else 0. */
    double margin;  /* What it wins by at the least. */
    Points carrier; /* Only a dot on one of these can stop it. */
} GroundingProof;

typedef struct {
    int moves; /* Dots of its own. */
    /* An opponent who always blocks on the edge is beaten only by running along the second line to
     * a corner or a friendly dot. With this, such a ladder of any length counts as two moves. */
    bool reads_ladders;
} GroundingReach;

/* Whether `colour`, giving `komi`, gets a won grounding within that reach. It never says so
 * wrongly. The budget counts positions. */
GroundingProof prove_grounding(const Field *field, Colour colour, Colour mover, double komi,
                               GroundingReach reach, TacticsBudget budget);
