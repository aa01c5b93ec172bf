/* The last plies of the middle game's search, where nearly all evaluations are made. Moves are
 * tried as their history suggests, so that a cut-off needs few. Like hooks.h, it follows the State.
 */
#pragma once

#include "search/alphabeta/hooks.h"
#include "search/reversi/estimates.h"
#include "search/reversi/move_history.h"
#include "search/reversi/pruning.h"

enum { FRONTIER_DEPTH = 3 };
enum { BOLD_LONG_SHOTS = 3 }; /* How many of the moves that are judged too poor get a search. */

/* The tempo is measured for the default network alone. */
ALWAYS_INLINE int leaf_value(const Estimates *estimates, Judgement judged, int empties)
{
    bool is_settled = judged.uncertainty == -MAX_UNCERTAINTY;
    return judged.score + (estimates->other_judge || is_settled ? 0 : leaf_tempo(empties));
}

/* One ply needs no table. */
static int search_last_ply(Worker *worker, Board board, int alpha, int beta)
{
    State *state = &worker->state;
    uint64_t moves = board_moves(board);
    worker->nodes++;
    if (!moves)
        return board_moves(board_pass(board))
                   ? -search_last_ply(worker, board_pass(board), -beta, -alpha)
                   : DISC * board_final_margin(board);
    Judgement judged = judge(&state->estimates, board);
    int empties = count_bits(board_empties(board));
    if (worker->selectivity != FULL_WIDTH && beta == alpha + 1 &&
        state->estimates.other_judge != classic_judge && empties > 1) {
        worker->guesses++;
        if (evaluation_settles_last_ply(worker->selectivity, judged, empties, beta))
            return judged.score + ((judged.score >= beta ? beta : alpha) - judged.score) / 2;
    }
    Prospects list;
    list_prospects(&state->history, board, moves, judged.score, &list);
    int best = -SCORE_INFINITE;
    for (int i; best < beta && (i = take_best(list.orders, list.count)) >= 0;) {
        worker->nodes++;
        Judgement leaf = judge(&state->estimates, list.moves[i].after);
        note_score(&list, &list.moves[i], -leaf.score);
        best = max_int(best, -leaf_value(&state->estimates, leaf, empties - 1));
    }
    return best;
}

ALWAYS_INLINE int search_after(Worker *worker, Board after, int depth, int alpha, int beta)
{
    Board board = worker->state.board;
    worker->state.board = after;
    int score = -search_node(worker, depth, -beta, -alpha);
    worker->state.board = board;
    return score;
}

/* A null-window node near the leaves, where judging every move costs as much as searching. A move
 * that is judged good enough is searched at once. `square` gets the one that reaches beta. */
static int search_frontier(Worker *worker, uint64_t moves, int depth, int beta, int *square)
{
    State *state = &worker->state;
    Prospects list;
    list_prospects(&state->history, state->board, moves, hook_evaluate(worker), &list);
    int best = -SCORE_INFINITE, put_off[MAX_CANDIDATES];
    for (int i = 0; i < list.count; i++)
        put_off[i] = INT32_MIN;
    for (int i; best < beta && (i = take_best(list.orders, list.count)) >= 0;) {
        const Prospect *move = &list.moves[i];
        if (depth > 2)
            __builtin_prefetch(tt_bucket(&worker->table, board_key(move->after)));
        int score = -evaluate(&state->estimates, move->after);
        note_score(&list, move, score);
        if (score < beta) {
            put_off[i] = 64 * score + i;
            continue;
        }
        best = max_int(best, search_after(worker, move->after, depth - 1, beta - 1, beta));
        *square = move->square;
    }
    for (int i, tried = 0; best < beta && (i = take_best(put_off, list.count)) >= 0; tried++) {
        if (tried == BOLD_LONG_SHOTS && worker->selectivity <= BOLD) {
            worker->guesses++;
            break;
        }
        best = max_int(best, search_after(worker, list.moves[i].after, depth - 1, beta - 1, beta));
        *square = list.moves[i].square;
    }
    return best;
}
