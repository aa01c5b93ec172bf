/* The evaluation that a person can read: six named factors, each the mover's count less the
 * opponent's, with a weight for each factor in each sixth of the game. */
#pragma once

#include "eval/reversi/sample.h"
#include "games/reversi/moves.h"
#include "games/reversi/stability.h"

enum {
    FACTOR_DISCS,
    FACTOR_MOBILITY,
    FACTOR_CORNERS,
    FACTOR_STABLE_LINES,
    FACTOR_FRONTIER,
    FACTOR_PARITY,
    FACTOR_COUNT
};

enum { CLASSIC_ONE = 1024 }; /* The weight that makes one unit of a factor worth one disc. */

typedef struct {
    int16_t weight[GAME_PHASES][FACTOR_COUNT];
} ClassicWeights;

extern const Evaluator classic_evaluator;

ALWAYS_INLINE int classic_phase(Board board)
{
    return clamp_int((count_bits(board.own | board.other) - 4) / 10, 0, GAME_PHASES - 1);
}

/* A corner held counts double; a disc diagonally next to an empty one counts against. */
ALWAYS_INLINE int corner_standing(uint64_t discs, uint64_t empties)
{
    uint64_t exposed = spread(empties & CORNERS) & INNER_COLUMNS & ~EDGE_ROWS;
    return 2 * count_bits(discs & CORNERS) - count_bits(discs & exposed);
}

ALWAYS_INLINE void classic_factors(Board board, int factors[FACTOR_COUNT])
{
    uint64_t own = board.own, other = board.other, empties = board_empties(board);
    uint64_t frontier = spread(empties);
    factors[FACTOR_DISCS] = count_bits(own) - count_bits(other);
    factors[FACTOR_MOBILITY] =
        count_bits(board_moves(board)) - count_bits(board_moves(board_pass(board)));
    factors[FACTOR_CORNERS] = corner_standing(own, empties) - corner_standing(other, empties);
    factors[FACTOR_STABLE_LINES] =
        count_bits(stable_edge_discs(own, other)) - count_bits(stable_edge_discs(other, own));
    factors[FACTOR_FRONTIER] = count_bits(other & frontier) - count_bits(own & frontier);
    factors[FACTOR_PARITY] = count_bits(empties) % 2 ? 1 : -1;
}

ALWAYS_INLINE int classic_evaluate(const ClassicWeights *weights, Board board)
{
    int factors[FACTOR_COUNT], sum = 0;
    classic_factors(board, factors);
    for (int factor = 0; factor < FACTOR_COUNT; factor++)
        sum += weights->weight[classic_phase(board)][factor] * factors[factor];
    return clamp_int(sum / (CLASSIC_ONE / DISC), -MAX_ESTIMATE, MAX_ESTIMATE);
}
