/* Reversi's network. Each input selects a row of bytes, and their sum feeds the head for the
 * number of empty squares. All is in integers, so every CPU path gives the same score. */
#pragma once

#include "eval/reversi/network/head.h"
#include "eval/reversi/sample.h"

extern const Evaluator network_evaluator;

/* A score tends to be off by exp(uncertainty / UNCERTAINTY_ONE) times what is usual with that many
 * empty squares. Weights that have not learned this say 0. */
enum { UNCERTAINTY_ONE = 32, MAX_UNCERTAINTY = 48 };

typedef struct {
    int score, uncertainty;
} Judgement;

ALWAYS_INLINE Judgement judgement_from(HeadOutput output, const HeadTop *top)
{
    enum { SUM_ONE = ACTIVATION_ONE << WEIGHT_SHIFT };
    int uncertainty = top->has_uncertainty ? output.first_hidden : 0;
    return (Judgement){
        clamp_int(output.score / (SUM_ONE / (OUTPUT_DISCS * DISC)), -MAX_ESTIMATE, MAX_ESTIMATE),
        clamp_int(uncertainty / (SUM_ONE / UNCERTAINTY_ONE), -MAX_UNCERTAINTY, MAX_UNCERTAINTY)};
}

/* The row of a pattern of discs, or of an access pattern after those. */
ALWAYS_INLINE const uint8_t *small_row(const uint8_t *rows, const uint16_t *numbers,
                                       unsigned pattern)
{
    unsigned first = pattern < PATTERN_COUNT ? first_pattern_row(pattern)
                                             : first_access_row(pattern - PATTERN_COUNT);
    return rows + (size_t)NETWORK_WIDTH * first + (size_t)NETWORK_WIDTH * numbers[pattern];
}

ALWAYS_INLINE void add_small_rows(RowSum *sum, const uint8_t *rows, Board board, Board moves)
{
    enum { COUNT = PATTERN_COUNT + ACCESS_PATTERNS };
    _Alignas(32) uint16_t numbers[COUNT];
    sum_digits(**pattern_digits, PATTERN_COUNT, board, numbers);
    sum_access_digits(board, moves, numbers + PATTERN_COUNT);
    KEEP_IN_MEMORY(numbers);
#pragma GCC unroll 16
    for (unsigned i = 0; i < COUNT; i += 4)
        add_four_rows(sum, small_row(rows, numbers, i), small_row(rows, numbers, i + 1),
                      small_row(rows, numbers, i + 2), small_row(rows, numbers, i + 3));
}

/* `moves` are the mover's, which most callers have at hand. */
ALWAYS_INLINE Judgement network_judge(const void *weights, Board board, uint64_t moves)
{
    const uint8_t *mobility = (const uint8_t *)weights + (size_t)NETWORK_WIDTH * PATTERN_ROWS;
    uint64_t others_moves = board_moves(board_pass(board));
    RowSum sum;
    clear_sum(&sum);
    add_small_rows(&sum, weights, board, (Board){moves, others_moves});
    add_row(&sum, mobility + (size_t)NETWORK_WIDTH * mobility_number(moves, 0));
    add_row(&sum, mobility + (size_t)NETWORK_WIDTH * mobility_number(others_moves, 1));
    NetworkHead head = head_at(weights, head_index(board));
    return judgement_from(run_head(head, &sum), head.top);
}
