#include "games/reversi/perft.h"

#include "games/reversi/moves.h"
#include "games/support/cpu.h"

/* With no move there is still one leaf: the pass, or the finished game. */
ALWAYS_INLINE uint64_t count_last_ply(Board board)
{
    return (uint64_t)max_int(count_bits(board_moves(board)), 1);
}

uint64_t PER_CPU(perft)(Board board, int depth)
{
    if (depth < 2)
        return depth ? count_last_ply(board) : 1;
    uint64_t moves = board_moves(board), leaves = 0;
    if (!moves)
        return board_moves(board_pass(board)) ? PER_CPU(perft)(board_pass(board), depth - 1) : 1;
    if (depth == 2) {
        while (moves)
            leaves += count_last_ply(board_play(board, pop_bit(&moves)));
        return leaves;
    }
    while (moves)
        leaves += PER_CPU(perft)(board_play(board, pop_bit(&moves)), depth - 1);
    return leaves;
}
