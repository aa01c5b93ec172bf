#include "tests/games/reversi/kernels.h"

static Judgement judge(Layout layout, const void *weights, Board board)
{
    uint64_t moves = board_moves(board);
    if (layout.inputs == ACCESS)
        return network_judge(ACCESS_LAYOUT, weights, board, moves);
    if (layout.width == WIDE)
        return network_judge(WIDE_LAYOUT, weights, board, moves);
    return layout.inputs == TIED ? network_judge(NARROW_LAYOUT, weights, board, moves)
                                 : network_judge(UNTIED_LAYOUT, weights, board, moves);
}

const Kernels PER_CPU(kernels) = {board_moves, board_flips, count_last_flips, judge};
