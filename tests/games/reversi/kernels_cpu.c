#include "tests/games/reversi/kernels.h"

static int evaluate(const NetworkWeights *weights, Board board)
{
    return network_evaluate(weights, board, board_moves(board));
}

const Kernels PER_CPU(kernels) = {board_moves, board_flips, count_last_flips, evaluate};
