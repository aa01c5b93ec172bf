/* What both Reversi evaluations share: the unit of their scores, and their training samples. */
#pragma once

#include "eval/evaluator.h"
#include "games/reversi/board.h"

/* Scores count in 64ths of a disc. An estimate never claims a wipe-out. */
enum { DISC = 64, MAX_ESTIMATE = 63 * DISC };

typedef struct __attribute__((packed)) {
    uint64_t own, other;
    int16_t score;
} ReversiSample;

static inline Board sample_board(const ReversiSample *sample)
{
    return (Board){sample->own, sample->other & ~sample->own};
}

void reversi_make_sample(const void *position, Colour mover, float score, void *sample);

/* Evaluator.miss, given the evaluation's score for the sample. */
float reversi_sample_miss(const ReversiSample *sample, int score, int *phase);
