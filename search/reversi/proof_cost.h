/* Move ordering for exact solves. A move that reaches beta need not be the best one: it should be
 * the cheapest to prove. */
#pragma once

#include "search/reversi/estimates.h"
#include "search/reversi/octaves.h"

enum {
    COMFORTABLE_LEAD = 14 * DISC,
    THIN_LEAD = 2 * DISC,
    HALVING_LEAD = 25 * DISC / 4, /* Each lead of this much halves a proof. */
    RIVAL_REPLY = 4 * DISC,
    MOST_OCTAVES = 10,
};

/* A lead beyond what is needed counts for little. */
ALWAYS_INLINE int useful_value(int value, int beta)
{
    int enough = beta + COMFORTABLE_LEAD;
    return value > enough ? enough + (value - enough) / 4 : value;
}

/* Fastest first: a move is the better, the fewer replies it leaves, now and soon. */
ALWAYS_INLINE int quickness(Board after)
{
    uint64_t replies = board_moves(after), soon = spread(after.other) & board_empties(after);
    return -2 * DISC * (count_bits(replies) + count_bits(replies & CORNERS)) -
           DISC / 2 * count_bits(soon);
}

static int promise_of(Estimates *estimates, Board after, int beta)
{
    return useful_value(-evaluate(estimates, after), beta) + quickness(after);
}

static uint64_t cost_after_move(Estimates *estimates, Board after, int beta, int moves_ahead);

/* The prover needs only one move. */
static uint64_t cost_before_move(Estimates *estimates, Board board, int beta, int moves_ahead)
{
    uint64_t moves = board_moves(board);
    if (!moves_ahead || !moves) {
        int lead = evaluate(estimates, board) - beta;
        lead += min_int(lead - THIN_LEAD, 0) / 2;
        int octaves = clamp_int(MOST_OCTAVES * OCTAVE - lead * OCTAVE / HALVING_LEAD, 0,
                                2 * MOST_OCTAVES * OCTAVE);
        uint64_t least = rough_exp2(MOST_OCTAVES * OCTAVE) / 100;
        return (rough_exp2(octaves) + least) *
               (uint64_t)(2 + count_bits(board_moves(board_pass(board))));
    }
    Board after[64];
    int promises[64], count = 0, best = INT32_MIN;
    for (; moves; count++) {
        after[count] = board_play(board, pop_bit(&moves));
        promises[count] = promise_of(estimates, after[count], beta);
        best = max_int(best, promises[count]);
    }
    uint64_t least = UINT64_MAX;
    for (int i = 0; i < count; i++) {
        if (promises[i] < best - RIVAL_REPLY)
            continue;
        uint64_t cost = cost_after_move(estimates, after[i], beta, moves_ahead - 1);
        least = cost < least ? cost : least;
    }
    return least;
}

/* The prover must answer every reply. It looks `moves_ahead` more of its own moves on. */
static uint64_t cost_after_move(Estimates *estimates, Board after, int beta, int moves_ahead)
{
    uint64_t sum = OCTAVE;
    for (uint64_t replies = board_moves(after); replies;)
        sum += cost_before_move(estimates, board_play(after, pop_bit(&replies)), beta, moves_ahead);
    return sum;
}
