/* Leaf counts, to check and time the move generator. A pass is a ply; a finished game a leaf. */
#pragma once

#include "games/reversi/board.h"

uint64_t perft_portable(Board board, int depth);
uint64_t perft_avx2(Board board, int depth);
