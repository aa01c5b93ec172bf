/* Reversi's search hooks. A search whose depth equals the number of empty squares is solving: its
 * scores are even numbers of discs. A pass uses no depth, so that holds all the way down. */
#include "games/reversi/reversi.h"
#include "search/reversi/endgame.h"
#include "search/reversi/module.h"
#include "search/reversi/move_history.h"
#include "search/reversi/proof_cost.h"

typedef struct {
    Board board;
    Solver solver;
    Estimates estimates;
    MoveHistory history;
} State;

typedef Board Undo;

enum { SCORE_UNIT = DISC, MAX_CANDIDATES = 64, POLL_NODES = 2048 };

#include "search/reversi/frontier.h"

size_t PER_CPU(reversi_worker_size)(void)
{
    return sizeof(Worker);
}

enum { LOOKAHEAD_MARGIN = 10 * DISC };

/* From these many empty squares, an exact solve weighs proofs, and looks a move further for it. */
enum { PROOF_EMPTIES = 17, PROOF_STEP = 4, MOST_PROOF_MOVES = 2 };
enum { RIVAL_MOVE = 10 * DISC, HOPELESS = 10 * DISC, DOUBLED_PROOF = 8 * DISC };

ALWAYS_INLINE int empties_of(const Worker *worker)
{
    return count_bits(board_empties(worker->state.board));
}

static void hook_begin(Worker *worker)
{
    const Search *search = worker->search;
    worker->state.board = reversi_board(search->position, search->mover);
    worker->state.estimates.weights = search->weights;
    worker->state.estimates.other_judge = other_judge_of(search->evaluator);
}

ALWAYS_INLINE uint64_t hook_key(const Worker *worker)
{
    return board_key(worker->state.board);
}

ALWAYS_INLINE int hook_generate(Worker *worker, Candidate *candidates, int depth, bool root)
{
    (void)depth, (void)root;
    int count = 0;
    for (uint64_t moves = board_moves(worker->state.board); moves;)
        candidates[count++] = (Candidate){pop_bit(&moves), 0};
    if (!count && board_moves(board_pass(worker->state.board)))
        candidates[count++] = (Candidate){MOVE_PASS, 0};
    return count;
}

ALWAYS_INLINE int hook_make(Worker *worker, int move, Undo *undo)
{
    *undo = worker->state.board;
    worker->state.board = move == MOVE_PASS ? board_pass(*undo) : board_play(*undo, move);
    return move != MOVE_PASS;
}

ALWAYS_INLINE void hook_unmake(Worker *worker, const Undo *undo)
{
    worker->state.board = *undo;
}

static int hook_final_score(const Worker *worker)
{
    return DISC * board_final_margin(worker->state.board);
}

ALWAYS_INLINE int hook_evaluate(Worker *worker)
{
    return evaluate(&worker->state.estimates, worker->state.board);
}

/* A bold pass is quicker if ProbCut goes on for a few more plies. */
ALWAYS_INLINE int solver_empties(const Worker *worker)
{
    return SOLVER_EMPTIES - (worker->selectivity <= BOLD ? 3 : 0);
}

ALWAYS_INLINE bool hook_settle(Worker *worker, int depth, int alpha, int beta, int *score)
{
    State *state = &worker->state;
    if (depth <= 1) {
        worker->nodes += depth <= 0;
        *score =
            depth <= 0 ? hook_evaluate(worker) : search_last_ply(worker, state->board, alpha, beta);
        return true;
    }
    /* Once a wipe-out is found, nothing can beat it. */
    if (alpha >= WHOLE_BOARD || beta <= -WHOLE_BOARD) {
        *score = alpha >= WHOLE_BOARD ? WHOLE_BOARD : -WHOLE_BOARD;
        return true;
    }
    int empties = empties_of(worker), alpha_discs = alpha >> 6;
    _Static_assert(DISC == 1 << 6, "the shift rounds down to whole discs");
    if (depth < empties)
        return false;
    /* Margins are even, so a window that holds none is as good as a null one. */
    if (empties <= solver_empties(worker) && empties >= 4 &&
        beta <= DISC * ((alpha_discs | 1) + 1)) {
        state->solver.nodes = 0;
        *score = DISC * solve_last_empties(&state->solver, state->board, alpha_discs, empties);
        worker->nodes += state->solver.nodes;
        return true;
    }
    if (!stability_cuts(discs_from(state->board.own), discs_from(state->board.other), empties,
                        alpha_discs, score))
        return false;
    worker->nodes++;
    *score *= DISC;
    return true;
}

/* How deep to look after each move in order to rank it. */
ALWAYS_INLINE int ordering_depth(int depth, int empties, bool principal)
{
    if (depth < empties)
        return max_int((depth - 14 + 3 * principal) / 3, 0);
    return max_int((empties - 15 + 3 * principal) / 3, 0);
}

/* Enhanced transposition cut-off: the table may already hold a move that refutes this node. */
ALWAYS_INLINE bool table_refutes(Worker *worker, Candidate *candidates, const uint64_t *keys,
                                 int count, SharedNode child, int *score)
{
    for (int i = 0; i < count; i++) {
        TtEntry entry;
        if (!tt_probe(&worker->table, keys[i], &entry))
            continue;
        if (entry.upper <= child.alpha && entry_settles(entry, child, score)) {
            worker->guesses += entry.selectivity != FULL_WIDTH;
            candidates[0] = candidates[i];
            *score = -*score;
            return true;
        }
        /* A deep search, even a selective one, knows better than the evaluation. */
        if (entry.depth >= child.depth - 2 && entry.upper <= child.alpha)
            candidates[i].order = 8 * DISC;
    }
    return false;
}

static int look_ahead(Worker *worker, Board after, int depth, int alpha, int beta)
{
    int selectivity = worker->selectivity;
    uint64_t guesses = worker->guesses;
    worker->selectivity = BOLD;
    int score =
        search_after(worker, after, depth, alpha - LOOKAHEAD_MARGIN, beta + LOOKAHEAD_MARGIN);
    worker->selectivity = selectivity;
    worker->guesses = guesses;
    return score;
}

/* Just above the solver, an evaluation is worth making only for a move that may be the proof. */
static void order_by_promise(State *state, Candidate *candidates, const Board *after, int count,
                             int beta)
{
    enum { RIVAL_QUICKNESS = 6 * DISC, UNLIKELY_CUT = 5 * DISC, UNJUDGED = -100 * DISC };
    bool may_cut = evaluate(&state->estimates, state->board) >= beta - UNLIKELY_CUT;
    int quick[MAX_CANDIDATES], quickest = INT32_MIN;
    for (int i = 0; i < count; i++) {
        quick[i] = quickness(after[i]);
        quickest = max_int(quickest, quick[i]);
    }
    for (int i = 0; i < count; i++) {
        bool is_rival = may_cut && quick[i] >= quickest - RIVAL_QUICKNESS;
        candidates[i].order +=
            quick[i] +
            (is_rival ? useful_value(-evaluate(&state->estimates, after[i]), beta) : UNJUDGED);
    }
}

static void order_by_proof_cost(State *state, Candidate *candidates, const Board *after, int count,
                                int alpha, int beta)
{
    int best = INT32_MIN, rivals = 0;
    for (int i = 0; i < count; i++) {
        candidates[i].order += promise_of(&state->estimates, after[i], beta);
        best = max_int(best, candidates[i].order);
    }
    for (int i = 0; i < count; i++)
        rivals += candidates[i].order >= best - RIVAL_MOVE;
    /* Where all moves will fail, their order is of no use. */
    if (rivals == 1 || evaluate(&state->estimates, state->board) < alpha - HOPELESS)
        return;
    int ahead = min_int((count_bits(board_empties(state->board)) + 1 - PROOF_EMPTIES) / PROOF_STEP,
                        MOST_PROOF_MOVES);
    for (int i = 0; i < count; i++) {
        if (candidates[i].order < best - RIVAL_MOVE)
            continue;
        int octaves = rough_log2(cost_after_move(&state->estimates, after[i], beta, ahead));
        candidates[i].order =
            2 * SCORE_INFINITE + candidates[i].order / 4 - DOUBLED_PROOF * octaves / OCTAVE;
    }
}

static bool hook_order_or_settle(Worker *worker, Candidate *candidates, int count, int depth,
                                 int alpha, int beta, int *score)
{
    Board after[MAX_CANDIDATES];
    uint64_t keys[MAX_CANDIDATES];
    int empties = empties_of(worker);
    bool solving = depth == empties;
    if (!solving && depth <= FRONTIER_DEPTH && beta == alpha + 1) {
        uint64_t moves = 0;
        for (int i = 0; i < count; i++)
            moves |= bit_at(candidates[i].move);
        *score = search_frontier(worker, moves, depth, beta, &candidates[0].move);
        return true;
    }
    bool children_in_table = solving ? empties > solver_empties(worker) + 1 : depth > 2;
    for (int i = 0; i < count; i++) {
        after[i] = board_play(worker->state.board, candidates[i].move);
        keys[i] = children_in_table ? board_key(after[i]) : 0;
        __builtin_prefetch(tt_bucket(&worker->table, keys[i]));
    }
    SharedNode child = {0, -beta, -alpha, depth - 1, worker->selectivity};
    if ((solving ? children_in_table : depth > 4) &&
        table_refutes(worker, candidates, keys, count, child, score))
        return true;

    if (solving && worker->selectivity == FULL_WIDTH) {
        if (empties >= PROOF_EMPTIES)
            order_by_proof_cost(&worker->state, candidates, after, count, alpha, beta);
        else
            order_by_promise(&worker->state, candidates, after, count, beta);
        return false;
    }
    int lookahead = ordering_depth(depth, empties, beta > alpha + 1);
    for (int i = 0; i < count; i++) {
        int value = lookahead ? look_ahead(worker, after[i], lookahead, alpha, beta)
                              : -evaluate(&worker->state.estimates, after[i]);
        candidates[i].order += useful_value(value, beta) + quickness(after[i]) / (solving ? 1 : 5);
    }
    return false;
}

ALWAYS_INLINE bool hook_probe(Worker *worker, int depth, int beta, Probe *probe)
{
    Judgement judged = judge(&worker->state.estimates, worker->state.board);
    return plan_probe(worker->selectivity, judged, empties_of(worker), depth, beta, probe);
}

ALWAYS_INLINE int hook_round_up(const Worker *worker, int depth, int bound)
{
    return depth < empties_of(worker) ? bound : (bound + 2 * DISC - 1) & -(2 * DISC);
}

ALWAYS_INLINE int hook_reduction(Worker *worker, const SharedNode *node, int alpha, int rank)
{
    if (worker->selectivity > BOLD || node->depth <= FRONTIER_DEPTH ||
        node->depth > empties_of(worker))
        return 0;
    return late_move_reduction(node, alpha, rank,
                               judge(&worker->state.estimates, worker->state.board));
}

ALWAYS_INLINE bool hook_worth_sharing(const Worker *worker, int depth)
{
    return depth >= (depth + 1 < empties_of(worker) ? 6 : 13);
}

static Pass solving_pass(int empties, int selectivity)
{
    return (Pass){empties, selectivity, .reaches_end = true, .window = DISC};
}

/* Selective solving passes fill the table with good moves for the exact one. Each costs a fair
 * part of the next, so small positions skip some. */
static int next_selectivity(int empties, int selectivity)
{
    if (selectivity < RASH && empties >= 14)
        return RASH;
    if (selectivity < BOLD && empties >= 18)
        return BOLD;
    if (selectivity < CAREFUL && empties >= 23)
        return CAREFUL;
    if (selectivity < WARY && empties >= 27)
        return WARY;
    return FULL_WIDTH;
}

static bool hook_next_pass(const Worker *worker, Pass *pass)
{
    const Limits *limits = &worker->search->limits;
    int empties = empties_of(worker);
    int last = limits->depth ? min_int(limits->depth, empties) : empties;
    if (pass->reaches_end) {
        bool proved = pass->selectivity == FULL_WIDTH;
        *pass = solving_pass(empties, next_selectivity(empties, pass->selectivity));
        return !proved;
    }
    if (pass->depth >= last)
        return false;
    /* Against the clock, finer steps waste less of a pass that is cut short. */
    int depth = pass->depth + (limits->depth || pass->depth < 4 ? 2 - (last - pass->depth) % 2 : 1);
    /* On the way to a solve, the passes only fill the table. */
    int selectivity = limits->pruning == PRUNE_CAREFULLY && last < empties ? CAREFUL : BOLD;
    /* A search that may not get to the end does better to put off solving. */
    int unseen = limits->nodes || limits->seconds > 0 ? 6 : 9;
    if (last == empties && depth > empties - unseen)
        *pass = solving_pass(empties, next_selectivity(empties, -1));
    else
        *pass = (Pass){depth, limits->pruning == PRUNE_NOTHING ? FULL_WIDTH : selectivity,
                       .window = depth > 4 ? 5 * DISC / 4 : 0};
    return true;
}

#include "search/alphabeta/deepening.h"

void PER_CPU(reversi_search)(Search *search)
{
    if (search->evaluator != &network_evaluator && !other_judge_of(search->evaluator)) {
        search->failure = "the Reversi search does not know this evaluator";
        return;
    }
    deepen(search);
}
