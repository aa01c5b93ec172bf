/* Reversi's networks. Each input selects a row of 32 bytes, and their sum feeds the head for the
 * number of empty squares. All is in integers, so every CPU path gives the same score. */
#pragma once

#include "eval/reversi/network/head.h"
#include "eval/reversi/network/untied_patterns.h"

/* Weights are a network's rows, and then its heads. */
typedef struct {
    NetworkRow rows[INPUT_ROWS];
    NetworkHead heads[NETWORK_HEADS];
} NetworkWeights;

typedef struct {
    NetworkRow rows[UNTIED_ROWS];
    NetworkHead heads[NETWORK_HEADS];
} UntiedWeights;

extern const Evaluator network_evaluator, untied_evaluator;

/* `moves` are the mover's, which most callers have at hand. */
ALWAYS_INLINE int network_evaluate(const NetworkWeights *weights, Board board, uint64_t moves)
{
    _Alignas(32) uint16_t numbers[PATTERN_COUNT];
    sum_digits(**pattern_digits, PATTERN_COUNT, board, numbers);
    KEEP_IN_MEMORY(numbers); /* Loads are cheaper than lane extractions. */
    RowSum sum;
    clear_sum(&sum);
    const uint16_t *number = numbers;
#pragma GCC unroll 12
    for (int shape = 0; shape < COUNT_OF(PATTERN_SHAPES); shape++)
#pragma GCC unroll 8
        for (unsigned image = 0; image < PATTERN_SHAPES[shape].count; image++)
            add_row(&sum, (weights->rows + PATTERN_SHAPES[shape].first_row)[*number++]);
    add_row(&sum, weights->rows[PATTERN_ROWS + mobility_number(moves, 0)]);
    add_row(&sum, weights->rows[PATTERN_ROWS + mobility_number(board_moves(board_pass(board)), 1)]);
    return head_score(weights->heads, board, &sum);
}

ALWAYS_INLINE int untied_evaluate(const UntiedWeights *weights, Board board, uint64_t moves)
{
    _Alignas(32) uint16_t numbers[UNTIED_PATTERNS];
    sum_digits(**untied_digits, UNTIED_PATTERNS, board, numbers);
    KEEP_IN_MEMORY(numbers);
    RowSum sum;
    clear_sum(&sum);
#pragma GCC unroll 32
    for (unsigned pattern = 0; pattern < UNTIED_PATTERNS; pattern++)
        add_row(&sum, (weights->rows + untied_first_row(pattern))[numbers[pattern]]);
    add_row(&sum, weights->rows[UNTIED_PATTERN_ROWS + mobility_number(moves, 0)]);
    add_row(
        &sum,
        weights->rows[UNTIED_PATTERN_ROWS + mobility_number(board_moves(board_pass(board)), 1)]);
    return head_score(weights->heads, board, &sum);
}
