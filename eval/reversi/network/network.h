/* Reversi's networks. Each input selects a row of bytes, and their sum feeds the head for the
 * number of empty squares. All is in integers, so every CPU path gives the same score. */
#pragma once

#include "eval/reversi/network/head.h"
#include "eval/reversi/sample.h"

extern const Evaluator network_evaluator, wide_evaluator, narrow_evaluator, untied_evaluator;

/* A score tends to be off by exp(uncertainty / UNCERTAINTY_ONE) times what is usual with that many
 * empty squares. Weights that have not learned this say 0. */
enum { UNCERTAINTY_ONE = 32, MAX_UNCERTAINTY = 48 };

typedef struct {
    int score, uncertainty;
} Judgement;

ALWAYS_INLINE void add_tied_patterns(RowSum *sum, int width, const uint8_t *rows, Board board)
{
    _Alignas(32) uint16_t numbers[PATTERN_COUNT];
    sum_digits(**pattern_digits, PATTERN_COUNT, board, numbers);
    KEEP_IN_MEMORY(numbers); /* Loads are cheaper than lane extractions. */
#pragma GCC unroll 48
    for (unsigned pattern = 0; pattern < PATTERN_COUNT; pattern++)
        add_row(sum, width,
                rows + (size_t)width * first_pattern_row(pattern) +
                    (size_t)width * numbers[pattern]);
}

/* The row of a tied pattern, or of an access pattern after those. */
ALWAYS_INLINE const uint8_t *small_row(const uint8_t *rows, const uint16_t *numbers,
                                       unsigned pattern)
{
    unsigned first = pattern < PATTERN_COUNT ? first_pattern_row(pattern)
                                             : first_access_row(pattern - PATTERN_COUNT);
    return rows + (size_t)WIDE * first + (size_t)WIDE * numbers[pattern];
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

ALWAYS_INLINE void add_untied_patterns(RowSum *sum, int width, const uint8_t *rows, Board board)
{
    _Alignas(32) uint16_t numbers[UNTIED_PATTERNS];
    sum_digits(**untied_digits, UNTIED_PATTERNS, board, numbers);
    KEEP_IN_MEMORY(numbers);
#pragma GCC unroll 32
    for (unsigned pattern = 0; pattern < UNTIED_PATTERNS; pattern++)
        add_row(sum, width,
                rows + (size_t)width * untied_first_row(pattern) +
                    (size_t)width * numbers[pattern]);
}

/* `moves` are the mover's, which most callers have at hand. */
ALWAYS_INLINE Judgement network_judge(Layout layout, const void *weights, Board board,
                                      uint64_t moves)
{
    size_t width = (size_t)layout.width;
    const uint8_t *mobility = (const uint8_t *)weights + width * first_mobility_row(layout);
    uint64_t others_moves = board_moves(board_pass(board));
    RowSum sum;
    clear_sum(&sum);
    if (layout.inputs == UNTIED)
        add_untied_patterns(&sum, layout.width, weights, board);
    else if (layout.inputs == TIED)
        add_tied_patterns(&sum, layout.width, weights, board);
    else
        add_small_rows(&sum, weights, board, (Board){moves, others_moves});
    add_row(&sum, layout.width, mobility + width * mobility_number(moves, 0));
    add_row(&sum, layout.width, mobility + width * mobility_number(others_moves, 1));
    enum { SUM_ONE = ACTIVATION_ONE << WEIGHT_SHIFT };
    NetworkHead head = head_at(layout, weights, head_index(board));
    HeadOutput output = run_head(head, layout.width, &sum);
    int uncertainty = head.top->has_uncertainty ? output.first_hidden : 0;
    return (Judgement){
        clamp_int(output.score / (SUM_ONE / (OUTPUT_DISCS * DISC)), -MAX_ESTIMATE, MAX_ESTIMATE),
        clamp_int(uncertainty / (SUM_ONE / UNCERTAINTY_ONE), -MAX_UNCERTAINTY, MAX_UNCERTAINTY)};
}

ALWAYS_INLINE int network_evaluate(Layout layout, const void *weights, Board board, uint64_t moves)
{
    return network_judge(layout, weights, board, moves).score;
}
