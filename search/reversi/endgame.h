/* The solver for the last empty squares. It answers one request, whether the mover's final margin
 * exceeds alpha, in discs, and fails soft. */
#pragma once

#include "games/reversi/moves.h"
#include "games/reversi/stability.h"

/* The numbers in this file and in search_cpu.c were tuned by the time and the nodes needed to solve
 * positions from cordon's own games. */
enum { SOLVER_EMPTIES = 10, UNSORTED_EMPTIES = 5 };
enum { SOLVED_SLOTS = 1 << 13, NO_SQUARE = 64 };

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

/* Whether the opponent's stable discs alone keep the mover at or under alpha. */
ALWAYS_INLINE bool stability_cuts(Board board, int empties, int alpha, int *score)
{
    /* Below this the test seldom succeeds, and costs more than it saves. */
    if (alpha < 2 * empties - 4 || 64 - 2 * count_bits(board.other) > alpha)
        return false;
    *score = 64 - 2 * count_bits(stable_discs(board.other, board.own));
    return *score <= alpha;
}

ALWAYS_INLINE int solve_1(uint64_t own, int alpha, int square)
{
    int margin = 2 * count_bits(own) - 63, flips = count_last_flips(own, square);
    if (flips)
        return margin + 2 * flips + 1;
    int unplayed = margin > 0 ? margin + 1 : margin - 1;
    if (unplayed <= alpha)
        return unplayed;
    flips = count_last_flips(~own, square);
    return flips ? margin - 2 * flips - 1 : unplayed;
}

ALWAYS_INLINE uint64_t flips_if_any(Board board, int square)
{
    return board_tables.neighbours[square] & board.other ? board_flips(board, square) : 0;
}

enum { NO_MOVE_SCORE = -100 };

ALWAYS_INLINE int best_of_2(Solver *solver, Board board, int alpha, int a, int b)
{
    int best = NO_MOVE_SCORE;
    uint64_t flips = board_flips(board, a), other_flips = board_flips(board, b);
    if (flips) {
        solver->nodes++;
        best = -solve_1(board.other ^ flips, -alpha - 1, b);
        if (best > alpha)
            return best;
    }
    if (other_flips) {
        solver->nodes++;
        best = max_int(best, -solve_1(board.other ^ other_flips, -alpha - 1, a));
    }
    return best;
}

ALWAYS_INLINE int solve_2(Solver *solver, Board board, int alpha, int a, int b)
{
    solver->nodes++;
    int best = best_of_2(solver, board, alpha, a, b);
    if (best != NO_MOVE_SCORE)
        return best;
    best = best_of_2(solver, board_pass(board), -alpha - 1, a, b);
    return best != NO_MOVE_SCORE ? -best : board_final_margin(board);
}

static int solve_3(Solver *solver, Board board, int alpha, int a, int b, int c)
{
    solver->nodes++;
    for (int sign = 1;; sign = -1) {
        int best = NO_MOVE_SCORE;
        uint64_t flips = flips_if_any(board, a);
        if (flips &&
            (best = -solve_2(solver, board_after(board, a, flips), -alpha - 1, b, c)) > alpha)
            return sign * best;
        if ((flips = flips_if_any(board, b)))
            best = max_int(best, -solve_2(solver, board_after(board, b, flips), -alpha - 1, a, c));
        if (best <= alpha && (flips = flips_if_any(board, c)))
            best = max_int(best, -solve_2(solver, board_after(board, c, flips), -alpha - 1, a, b));
        if (best != NO_MOVE_SCORE)
            return sign * best;
        if (sign < 0)
            return -board_final_margin(board);
        board = board_pass(board);
        alpha = -alpha - 1;
    }
}

/* Takes one of `squares`, from the `preferred` ones while any is left. */
ALWAYS_INLINE int pop_preferred(uint64_t *squares, uint64_t preferred)
{
    int square = lowest_bit(*squares & preferred ? *squares & preferred : *squares);
    *squares ^= bit_at(square);
    return square;
}

static int solve_few(Solver *solver, Board board, int alpha, int empties, uint64_t odd,
                     uint64_t moves);

ALWAYS_INLINE int solve_child(Solver *solver, Board board, int alpha, int empties, uint64_t odd)
{
    if (empties > 3)
        return solve_few(solver, board, alpha, empties, odd, board_moves(board));
    uint64_t squares = board_empties(board);
    int a = pop_preferred(&squares, odd), b = pop_bit(&squares);
    return solve_3(solver, board, alpha, a, b, lowest_bit(squares));
}

/* From four empties up to UNSORTED_EMPTIES, parity alone orders the moves. */
static int solve_few(Solver *solver, Board board, int alpha, int empties, uint64_t odd,
                     uint64_t moves)
{
    int best = NO_MOVE_SCORE;
    solver->nodes++;
    if (stability_cuts(board, empties, alpha, &best))
        return best;
    if (!moves) {
        moves = board_moves(board_pass(board));
        return moves ? -solve_few(solver, board_pass(board), -alpha - 1, empties, odd, moves)
                     : board_final_margin(board);
    }
    best = NO_MOVE_SCORE;
    do {
        uint64_t preferred = moves & odd ? moves & odd : moves;
        int square = lowest_bit(preferred & CORNERS ? preferred & CORNERS : preferred);
        moves ^= bit_at(square);
        best = max_int(best, -solve_child(solver, board_play(board, square), -alpha - 1,
                                          empties - 1, odd ^ quadrant_of(square)));
    } while (moves && best <= alpha);
    return best;
}

/* Fastest first: a move is promising if it leaves the opponent few replies, now or soon. */
ALWAYS_INLINE int quickness(Board after, uint64_t replies)
{
    uint64_t soon = spread(after.other) & board_empties(after);
    return -8 * (count_bits(replies) + count_bits(replies & CORNERS)) - 2 * count_bits(soon);
}

typedef struct {
    Board board;
    uint64_t replies;
} Successor;

static int solve_sorted(Solver *solver, Board board, int alpha, int empties, uint64_t odd,
                        uint64_t moves);

ALWAYS_INLINE int solve_successor(Solver *solver, Successor next, int alpha, int empties,
                                  uint64_t odd)
{
    if (empties > UNSORTED_EMPTIES)
        return solve_sorted(solver, next.board, alpha, empties, odd, next.replies);
    return solve_few(solver, next.board, alpha, empties, odd, next.replies);
}

ALWAYS_INLINE int best_sorted_move(Solver *solver, Board board, int alpha, int empties,
                                   uint64_t odd, uint64_t moves, int *best_square)
{
    /* An order's low bits hold the successor's index and its square. */
    Successor successors[16];
    int orders[16], count = 0, best = NO_MOVE_SCORE;
    for (; moves; count++) {
        int square = pop_bit(&moves);
        Board after = board_play(board, square);
        uint64_t replies = board_moves(after);
        int order = quickness(after, replies) + 3 * (int)(odd >> square & 1) +
                    6 * (int)(CORNERS >> square & 1) + (square == *best_square ? 1000 : 0);
        successors[count] = (Successor){after, replies};
        orders[count] = order * 1024 + count * 64 + square;
    }
    for (int left = count; left && best <= alpha; left--) {
        int top = orders[0];
        for (int i = 1; i < count; i++)
            top = max_int(top, orders[i]);
        int index = top >> 6 & 15, square = top & 63;
        orders[index] = INT32_MIN;
        int score = -solve_successor(solver, successors[index], -alpha - 1, empties - 1,
                                     odd ^ quadrant_of(square));
        *best_square = score > best ? square : *best_square;
        best = max_int(best, score);
    }
    return best;
}

static int solve_sorted(Solver *solver, Board board, int alpha, int empties, uint64_t odd,
                        uint64_t moves)
{
    uint64_t hash = board.own * 0x9E3779B97F4A7C15 + board.other * 0xC2B2AE3D27D4EB4F;
    SolvedPosition *slot = &solver->known[hash / (UINT64_MAX / SOLVED_SLOTS + 1)];
    int score, square = NO_SQUARE;
    solver->nodes++;
    if (slot->board.own == board.own && slot->board.other == board.other) {
        if (slot->lower > alpha || slot->upper <= alpha)
            return slot->lower > alpha ? slot->lower : slot->upper;
        square = slot->square;
    }
    if (stability_cuts(board, empties, alpha, &score))
        return score;
    if (!moves) {
        moves = board_moves(board_pass(board));
        return moves ? -solve_sorted(solver, board_pass(board), -alpha - 1, empties, odd, moves)
                     : board_final_margin(board);
    }
    score = best_sorted_move(solver, board, alpha, empties, odd, moves, &square);
    *slot = (SolvedPosition){board, (int8_t)(score > alpha ? score : -64),
                             (int8_t)(score > alpha ? 64 : score), (uint8_t)square};
    return score;
}

/* For 4 to SOLVER_EMPTIES empty squares. */
ALWAYS_INLINE int solve_last_empties(Solver *solver, Board board, int alpha, int empties)
{
    return solve_successor(solver, (Successor){board, board_moves(board)}, alpha, empties,
                           odd_quadrants(board_empties(board)));
}
