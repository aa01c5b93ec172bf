#include "tests/games/reversi/kernels.h"

static Judgement judge(const void *weights, Board board)
{
    return network_judge(weights, board, board_moves(board));
}

const Kernels PER_CPU(kernels) = {board_moves, board_flips, count_last_flips, judge};
