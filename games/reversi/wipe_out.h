/* Reads whether a side that is short of discs can be made to lose them all. It follows only lines
 * in which that side stays short, so it is quick, and what it finds is proved. */
#pragma once

#include "games/reversi/moves.h"

enum { FEW_DISCS = 3, WIPE_OUT_MOVES = 3 };

static bool loses_all_within(Board board, int moves);

static bool takes_all_within(Board board, int moves)
{
    for (uint64_t squares = board_moves(board); squares;) {
        Board after = board_play(board, pop_bit(&squares));
        if (!after.own ||
            (moves > 1 && count_bits(after.own) <= FEW_DISCS && loses_all_within(after, moves - 1)))
            return true;
    }
    return false;
}

/* Only the opponent's `moves` are counted. */
static bool loses_all_within(Board board, int moves)
{
    uint64_t squares = board_moves(board);
    if (!squares)
        return takes_all_within(board_pass(board), moves);
    while (squares)
        if (!takes_all_within(board_play(board, pop_bit(&squares)), moves))
            return false;
    return true;
}

ALWAYS_INLINE bool faces_wipe_out(Board board)
{
    return count_bits(board.own) <= FEW_DISCS && loses_all_within(board, WIPE_OUT_MOVES);
}
