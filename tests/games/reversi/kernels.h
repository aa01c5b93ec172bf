/* The inlined kernels of each CPU path, as functions that a test can compare. */
#pragma once

#include "eval/reversi/network/network.h"
#include "support/cpu.h"

typedef struct {
    uint64_t (*moves)(Board board);
    uint64_t (*flips)(Board board, int square);
    int (*last_flips)(uint64_t own, int square);
    Judgement (*judge)(const void *weights, Board board);
} Kernels;

extern const Kernels kernels_portable, kernels_avx2, kernels_avx512;

/* A CpuPath, or the best that this machine has if it lacks that one. */
static inline Kernels kernels_of(int path)
{
    return CPU_CHOOSE(min_int(path, (int)cpu_path()), kernels);
}

/* Makes a random move, or passes. False when the game is over. */
static inline bool step_randomly(Board *board, Random *random)
{
    uint64_t moves = board_moves(*board);
    if (!moves) {
        *board = board_pass(*board);
        return board_moves(*board) != 0;
    }
    for (int skipped = random_below(random, count_bits(moves)); skipped; skipped--)
        pop_bit(&moves);
    *board = board_play(*board, lowest_bit(moves));
    return true;
}
