/* One thread's evaluation of Reversi positions, behind a cache. */
#pragma once

#include "eval/reversi/classic/classic.h"
#include "eval/reversi/network/network.h"

enum { ESTIMATE_SLOTS = 1 << 14 };

/* The classic evaluation needs margins twice as wide as a network's. */
enum { CLASSIC_UNCERTAINTY = UNCERTAINTY_ONE / 2 };

typedef struct {
    const void *weights;
    enum { ACCESS_NETWORK, WIDE_NETWORK, NARROW_NETWORK, UNTIED_NETWORK, CLASSIC } evaluation;
    uint64_t slots[ESTIMATE_SLOTS]; /* From the top: a key's 40 bits, the uncertainty, the score. */
} Estimates;

/* Out of line, which keeps the default's code compact. */
static __attribute__((noinline)) Judgement judge_otherwise(const Estimates *estimates, Board board,
                                                           uint64_t moves)
{
    if (estimates->evaluation == WIDE_NETWORK)
        return network_judge(WIDE_LAYOUT, estimates->weights, board, moves);
    if (estimates->evaluation == NARROW_NETWORK)
        return network_judge(NARROW_LAYOUT, estimates->weights, board, moves);
    if (estimates->evaluation == UNTIED_NETWORK)
        return network_judge(UNTIED_LAYOUT, estimates->weights, board, moves);
    return (Judgement){classic_evaluate(estimates->weights, board), CLASSIC_UNCERTAINTY};
}

/* The evaluations are only ever asked about a side that has a move. */
static Judgement judge_afresh(const Estimates *estimates, Board board)
{
    uint64_t moves = board_moves(board);
    int sign = 1;
    if (!moves) {
        board = board_pass(board);
        moves = board_moves(board);
        sign = -1;
        if (!moves)
            return (Judgement){-DISC * board_final_margin(board), -MAX_UNCERTAINTY};
    }
    Judgement judged = estimates->evaluation == ACCESS_NETWORK
                           ? network_judge(ACCESS_LAYOUT, estimates->weights, board, moves)
                           : judge_otherwise(estimates, board, moves);
    return (Judgement){sign * judged.score, judged.uncertainty};
}

/* Ordering, ProbCut and the next iteration all ask about the same positions. */
ALWAYS_INLINE Judgement judge(Estimates *estimates, Board board)
{
    uint64_t key = board_key(board), *slot = &estimates->slots[key % ESTIMATE_SLOTS];
    if ((*slot ^ key) >> 24) {
        Judgement judged = judge_afresh(estimates, board);
        *slot =
            key >> 24 << 24 | (uint64_t)(uint8_t)judged.uncertainty << 16 | (uint16_t)judged.score;
    }
    return (Judgement){(int16_t)(uint16_t)*slot, (int8_t)(uint8_t)(*slot >> 16)};
}

ALWAYS_INLINE int evaluate(Estimates *estimates, Board board)
{
    return judge(estimates, board).score;
}
