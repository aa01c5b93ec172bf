/* The solver for the last empty squares. It answers one question, whether the mover's final margin
 * exceeds alpha, in discs, and fails soft. Its boards stay in vector registers. */
#pragma once

#include <stdbool.h>

#include "games/reversi/stability.h"
#include "search/reversi/fastest_first.h"
#include "search/reversi/last_empties.h"

/* The numbers here, in fastest_first.h and in proof_cost.h were tuned by the time and the nodes
 * needed to solve positions from cordon's own games. */
enum { SOLVER_EMPTIES = 13, SOLVED_SLOTS = 1 << 13, NO_SQUARE = 64 };

typedef struct {
    Board board;
    int8_t lower, upper;
    uint8_t square;
} SolvedPosition;

/* One thread's own: small enough to stay in its cache, where the shared table would not. */
typedef struct {
    uint64_t nodes;
    SolvedPosition known[SOLVED_SLOTS];
} Solver;

ALWAYS_INLINE uint64_t quadrant_of(int square)
{
    return UINT64_C(0x0F0F0F0F) << (square & 36);
}

/* The quadrants with an odd number of empties: moving there first tends to get the last move. */
ALWAYS_INLINE uint64_t odd_quadrants(uint64_t empties)
{
    empties ^= empties >> 1;
    empties ^= empties >> 2;
    empties ^= empties >> 8;
    empties ^= empties >> 16;
    return (empties & 0x0000001100000011) * 0x0F0F0F0F;
}

static __attribute__((noinline)) int most_left_by(Discs own, Discs other)
{
    return 64 - 2 * count_bits(stable_discs(bits_of(other), bits_of(own)));
}

/* Whether the opponent's stable discs alone keep the mover at or under alpha. */
ALWAYS_INLINE bool stability_cuts(Discs own, Discs other, int empties, int alpha, int *score)
{
    /* With a low alpha, or few discs to spare, the test costs more than it saves. */
    if (alpha < 2 * empties - 4 || 64 - 2 * (count_bits(bits_of(other)) - empties) > alpha)
        return false;
    *score = most_left_by(own, other);
    return *score <= alpha;
}

/* Takes one of `squares`, from the `preferred` ones while any is left. */
ALWAYS_INLINE int pop_preferred(uint64_t *squares, uint64_t preferred)
{
    int square = lowest_bit(*squares & preferred ? *squares & preferred : *squares);
    *squares ^= bit_at(square);
    return square;
}

/* `odd` are the odd quadrants of the `empty` squares, and `moves` are the mover's. */
typedef int SolverLevel(Discs own, Discs other, Solver *solver, int alpha, uint64_t empty,
                        uint64_t odd, uint64_t moves);

ALWAYS_INLINE int solve_after_pass(SolverLevel *level, Discs own, Discs other, Solver *solver,
                                   int alpha, uint64_t empty, uint64_t odd)
{
    uint64_t moves = flanking_squares(other, own) & empty;
    return moves ? -level(other, own, solver, -alpha - 1, empty, odd, moves)
                 : final_margin(own, other);
}

/* Parity alone orders the moves. */
ALWAYS_INLINE int pop_by_parity(uint64_t *moves, uint64_t odd)
{
    uint64_t preferred = *moves & odd ? *moves & odd : *moves;
    int square = lowest_bit(preferred & CORNERS ? preferred & CORNERS : preferred);
    *moves ^= bit_at(square);
    return square;
}

static __attribute__((noinline)) int solve_4(Discs own, Discs other, Solver *solver, int alpha,
                                             uint64_t empty, uint64_t odd, uint64_t moves)
{
    int best = NO_MOVE_SCORE, score;
    solver->nodes++;
    if (stability_cuts(own, other, 4, alpha, &score))
        return score;
    if (!moves)
        return solve_after_pass(solve_4, own, other, solver, alpha, empty, odd);
    do {
        int square = pop_by_parity(&moves, odd);
        uint64_t left = empty ^ bit_at(square);
        int a = pop_preferred(&left, odd ^ quadrant_of(square)), b = pop_bit(&left);
        Discs flips = flipped_discs(own, other, square);
        best = max_int(best, -solve_3(&solver->nodes, other ^ flips, own ^ flips ^ disc_at(square),
                                      -alpha - 1, a, b, lowest_bit(left)));
    } while (moves && best <= alpha);
    return best;
}

static __attribute__((noinline)) int solve_5(Discs own, Discs other, Solver *solver, int alpha,
                                             uint64_t empty, uint64_t odd, uint64_t moves)
{
    int best = NO_MOVE_SCORE, score;
    solver->nodes++;
    if (stability_cuts(own, other, 5, alpha, &score))
        return score;
    if (!moves)
        return solve_after_pass(solve_5, own, other, solver, alpha, empty, odd);
    do {
        int square = pop_by_parity(&moves, odd);
        Discs flips = flipped_discs(own, other, square), mover = own ^ flips ^ disc_at(square);
        uint64_t left = empty ^ bit_at(square);
        best = max_int(best, -solve_4(other ^ flips, mover, solver, -alpha - 1, left,
                                      odd ^ quadrant_of(square),
                                      flanking_squares(other ^ flips, mover) & left));
    } while (moves && best <= alpha);
    return best;
}

static SolverLevel solve_sorted;

/* `best_square` goes first, and is replaced by the best one. */
ALWAYS_INLINE int best_sorted_move(Discs own, Discs other, Solver *solver, int alpha,
                                   uint64_t empty, uint64_t odd, uint64_t moves, int *best_square)
{
    _Static_assert((int)SOLVER_EMPTIES <= MOST_RANKED, "there is room for every move");
    const Choice choice = {empty, odd, moves, *best_square == NO_SQUARE ? 0 : bit_at(*best_square)};
    RankedMoves list;
    int rank = rank_moves(&choice, own, other, &list), best = NO_MOVE_SCORE;
    for (int count = count_bits(moves), left = count;; rank = rank_below(&list, count, rank)) {
        int index = rank >> INDEX_SHIFT & (MOST_RANKED - 1), square = rank & 63;
        Discs flips = discs_from(list.flips[index]), mover = own ^ flips ^ disc_at(square);
        uint64_t rest = empty ^ bit_at(square), parity = odd ^ quadrant_of(square);
        int score = count_bits(rest) > 5 ? -solve_sorted(other ^ flips, mover, solver, -alpha - 1,
                                                         rest, parity, list.replies[index])
                                         : -solve_5(other ^ flips, mover, solver, -alpha - 1, rest,
                                                    parity, list.replies[index]);
        *best_square = score > best ? square : *best_square;
        best = max_int(best, score);
        if (best > alpha || !--left)
            return best;
    }
}

static int solve_sorted(Discs own, Discs other, Solver *solver, int alpha, uint64_t empty,
                        uint64_t odd, uint64_t moves)
{
    Board board = {bits_of(own), bits_of(other)};
    uint64_t hash = board.own * 0x9E3779B97F4A7C15 + board.other * 0xC2B2AE3D27D4EB4F;
    SolvedPosition *slot = &solver->known[hash / (UINT64_MAX / SOLVED_SLOTS + 1)];
    int score, square = NO_SQUARE;
    solver->nodes++;
    if (slot->board.own == board.own && slot->board.other == board.other) {
        if (slot->lower > alpha || slot->upper <= alpha)
            return slot->lower > alpha ? slot->lower : slot->upper;
        square = slot->square;
    }
    if (stability_cuts(own, other, count_bits(empty), alpha, &score))
        return score;
    if (!moves)
        return solve_after_pass(solve_sorted, own, other, solver, alpha, empty, odd);
    score = best_sorted_move(own, other, solver, alpha, empty, odd, moves, &square);
    *slot = (SolvedPosition){board, (int8_t)(score > alpha ? score : -64),
                             (int8_t)(score > alpha ? 64 : score), (uint8_t)square};
    return score;
}

/* For 4 to SOLVER_EMPTIES empty squares. */
ALWAYS_INLINE int solve_last_empties(Solver *solver, Board board, int alpha, int empties)
{
    SolverLevel *level = empties > 5 ? solve_sorted : empties == 5 ? solve_5 : solve_4;
    uint64_t empty = board_empties(board);
    return level(discs_from(board.own), discs_from(board.other), solver, alpha, empty,
                 odd_quadrants(empty), board_moves(board));
}
