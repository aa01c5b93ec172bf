/* Leaf counts, to check and time the move generator. A pass is a ply; a finished game a leaf. */
#pragma once

#include "games/reversi/board.h"
#include "support/cpu.h"

DECLARE_PER_CPU(uint64_t, perft, (Board board, int depth));
