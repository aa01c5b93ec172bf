/* Solves the connection game exactly. Every proof comes with its *carrier*, the free cells that the
 * winner needs. The loser must play inside all the carriers found so far, which leaves few moves.
 */
#pragma once

#include "games/dots/connection/window.h"

typedef struct {
    Role winner; /* NOBODY if the budget ran out. */
    uint64_t carrier;
} Proof;

typedef struct {
    uint64_t key;
    Proof proof;
} KnownProof;

/* Zero it once, before the first use. */
typedef struct {
    int64_t budget; /* The nodes that may still be searched. */
    KnownProof known[1 << 16];
} ConnectionSolver;

Proof solve_connection(ConnectionSolver *solver, const Window *window, Role mover);

/* All the moves that win an undecided game: none if it is lost. False if the budget ran out. */
bool find_winning_moves(ConnectionSolver *solver, const Window *window, Role mover,
                        uint64_t *winning);

/* Whether the mover can end the game by force with no more than so many moves of its own. */
bool wins_within(const Window *window, Role mover, int moves);
