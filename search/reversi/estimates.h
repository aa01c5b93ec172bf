/* One thread's evaluation of Reversi positions, behind a cache. */
#pragma once

#include "eval/reversi/classic/classic.h"
#include "eval/reversi/network/network.h"

enum { ESTIMATE_SLOTS = 1 << 14 };

typedef struct {
    const void *weights;
    enum { ACCESS_NETWORK, WIDE_NETWORK, NARROW_NETWORK, UNTIED_NETWORK, CLASSIC } evaluation;
    uint64_t slots[ESTIMATE_SLOTS]; /* A key, with its score in the low 16 bits. */
} Estimates;

/* Out of line, which keeps the default's code compact. */
static __attribute__((noinline)) int evaluate_otherwise(const Estimates *estimates, Board board,
                                                        uint64_t moves)
{
    if (estimates->evaluation == WIDE_NETWORK)
        return network_evaluate(WIDE_LAYOUT, estimates->weights, board, moves);
    if (estimates->evaluation == NARROW_NETWORK)
        return network_evaluate(NARROW_LAYOUT, estimates->weights, board, moves);
    if (estimates->evaluation == UNTIED_NETWORK)
        return network_evaluate(UNTIED_LAYOUT, estimates->weights, board, moves);
    return classic_evaluate(estimates->weights, board);
}

/* The evaluations are only ever asked about a side that has a move. */
static int evaluate_afresh(const Estimates *estimates, Board board)
{
    uint64_t moves = board_moves(board);
    int sign = 1;
    if (!moves) {
        board = board_pass(board);
        moves = board_moves(board);
        sign = -1;
        if (!moves)
            return -DISC * board_final_margin(board);
    }
    if (estimates->evaluation == ACCESS_NETWORK)
        return sign * network_evaluate(ACCESS_LAYOUT, estimates->weights, board, moves);
    return sign * evaluate_otherwise(estimates, board, moves);
}

/* Ordering, ProbCut and the next iteration all ask about the same positions. */
ALWAYS_INLINE int evaluate(Estimates *estimates, Board board)
{
    uint64_t key = board_key(board), *slot = &estimates->slots[key % ESTIMATE_SLOTS];
    if ((*slot ^ key) >> 16)
        *slot = key >> 16 << 16 | (uint16_t)evaluate_afresh(estimates, board);
    return (int16_t)(uint16_t)*slot;
}
