/* One thread's evaluation of Reversi positions, behind a cache. */
#pragma once

#include "eval/reversi/classic/classic.h"
#include "eval/reversi/retired/retired.h"
#include "games/reversi/wipe_out.h"

enum { ESTIMATE_SLOTS = 1 << 14, WHOLE_BOARD = 64 * DISC };

/* The classic evaluation needs margins twice as wide as a network's. */
enum { CLASSIC_UNCERTAINTY = UNCERTAINTY_ONE / 2 };

typedef Judgement Judge(const void *weights, Board board);

typedef struct {
    const void *weights;
    Judge *other_judge;             /* NULL for the default network, which is inlined. */
    uint64_t slots[ESTIMATE_SLOTS]; /* From the top: a key's 40 bits, the uncertainty, the score. */
} Estimates;

static Judgement classic_judge(const void *weights, Board board)
{
    return (Judgement){classic_evaluate(weights, board), CLASSIC_UNCERTAINTY};
}

/* NULL for the default network, and for an evaluator that is not Reversi's. */
static Judge *other_judge_of(const Evaluator *evaluator)
{
    return evaluator == &classic_evaluator  ? classic_judge
           : evaluator == &wide_evaluator   ? wide_judge
           : evaluator == &narrow_evaluator ? narrow_judge
           : evaluator == &untied_evaluator ? untied_judge
                                            : NULL;
}

/* The evaluations are only ever asked about a side that has a move. */
static __attribute__((noinline)) Judgement ask_evaluation(const Estimates *estimates, Board board)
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
    Judgement judged = estimates->other_judge ? estimates->other_judge(estimates->weights, board)
                                              : network_judge(estimates->weights, board, moves);
    return (Judgement){sign * judged.score, judged.uncertainty};
}

/* The evaluations take few discs for a virtue, so by themselves they would have the search prune
 * the very line that takes the last one. */
static __attribute__((noinline)) Judgement judge_afresh(const Estimates *estimates, Board board)
{
    if (faces_wipe_out(board))
        return (Judgement){-WHOLE_BOARD, -MAX_UNCERTAINTY};
    return ask_evaluation(estimates, board);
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
