/* Principal variation search with a table and Multi-ProbCut; see hooks.h.
 *
 * Threads divide the work as in ABDADA: all search the same tree, and a thread puts off any move
 * after the first that another is busy with. Results meet in the table. */
#pragma once

#include "search/alphabeta/hooks.h"
#include "support/random.h"

/* To order the moves of so deep a node may take as long as a thousand others. */
enum { POLL_DEPTH = 23 };

typedef struct {
    SharedNode at;
    bool is_shared;
    int best_score, best_move;
} Node;

static void start_unwinding(Worker *worker, int to)
{
    worker->unwinding = true;
    worker->unwind_to = to;
}

static void poll_for_news(Worker *worker)
{
    uint64_t nodes = worker->nodes - worker->counted_nodes;
    worker->counted_nodes = worker->nodes;
    if (search_must_stop(worker->search, worker->thread, nodes) || atomic_load(worker->task_done)) {
        start_unwinding(worker, -1);
        return;
    }
    for (int i = 0; i < worker->shared_count && !worker->unwinding; i++) {
        TtEntry entry;
        if (tt_probe(&worker->table, worker->shared[i].key, &entry) &&
            entry_settles(entry, worker->shared[i], &worker->settled_score)) {
            worker->guesses += entry.selectivity != FULL_WIDTH;
            start_unwinding(worker, i);
        }
    }
}

/* Searches one move, the `rank`th of its node. True if the node needs no more. */
ALWAYS_INLINE bool try_move(Worker *worker, Node *node, int move, int rank)
{
    int alpha = max_int(node->at.alpha, node->best_score), beta = node->at.beta, score;
    Undo undo;
    int depth = node->at.depth - hook_make(worker, move, &undo);
    if (rank == 0) {
        score = -search_node(worker, depth, -beta, -alpha);
    } else {
        int reduction = hook_reduction(worker, &node->at, alpha, rank);
        score = -search_node(worker, depth - reduction, -alpha - 1, -alpha);
        worker->guesses += reduction != 0;
        if (reduction && score > alpha)
            score = -search_node(worker, depth, -alpha - 1, -alpha);
        if (score > alpha && score < beta)
            score = -search_node(worker, depth, -beta, -alpha);
    }
    hook_unmake(worker, &undo);
    if (worker->unwinding)
        return true;
    if (score > node->best_score) {
        node->best_score = score;
        node->best_move = move;
    }
    return score >= beta;
}

/* Brings the best of the remaining candidates to the front: most nodes need only one. */
ALWAYS_INLINE int pick_next(Candidate *candidates, int first, int count)
{
    int best = first;
    for (int i = first + 1; i < count; i++)
        best = candidates[i].order > candidates[best].order ? i : best;
    Candidate picked = candidates[best];
    candidates[best] = candidates[first];
    candidates[first] = picked;
    return picked.move;
}

/* `searched` of the node's moves have been tried already, and are not among the candidates. */
ALWAYS_INLINE void try_moves(Worker *worker, Node *node, Candidate *candidates, int count,
                             int searched)
{
    int put_off = 0;
    for (int i = 0; i < count; i++) {
        int move = pick_next(candidates, i, count), rank = searched + i;
        bool claims = node->is_shared && rank;
        uint64_t job = claims ? scramble(node->at.key + (uint64_t)move) : 0;
        if (claims && tt_is_busy(&worker->table, job)) {
            candidates[put_off++] = (Candidate){move, rank};
            continue;
        }
        if (claims)
            tt_set_busy(&worker->table, job, true);
        bool done = try_move(worker, node, move, rank);
        if (claims)
            tt_set_busy(&worker->table, job, false);
        if (done)
            return;
    }
    for (int i = 0; i < put_off; i++)
        if (try_move(worker, node, candidates[i].move, candidates[i].order))
            return;
}

/* The table's move goes first, and usually spares the cost of ordering the others. */
ALWAYS_INLINE void expand(Worker *worker, Node *node, int table_move)
{
    Candidate candidates[MAX_CANDIDATES];
    int count = hook_generate(worker, candidates, node->at.depth, false), searched = 0, score;
    if (!count) {
        node->best_score = hook_final_score(worker);
        return;
    }
    for (int i = 0; i < count && table_move != MOVE_NONE && !searched; i++) {
        if (candidates[i].move == table_move) {
            candidates[i] = candidates[--count];
            searched = 1;
            if (try_move(worker, node, table_move, 0))
                return;
        }
    }
    if (count > 1 &&
        hook_order_or_settle(worker, candidates, count, node->at.depth,
                             max_int(node->at.alpha, node->best_score), node->at.beta, &score)) {
        node->best_move = score > node->best_score ? candidates[0].move : node->best_move;
        node->best_score = max_int(node->best_score, score);
        return;
    }
    try_moves(worker, node, candidates, count, searched);
}

/* Whether a shallow search makes the outcome of a null-window search likely enough. */
ALWAYS_INLINE bool probably_cuts(Worker *worker, int depth, int beta, int *score)
{
    Probe probe;
    if (worker->selectivity == FULL_WIDTH || !hook_probe(worker, depth, beta, &probe))
        return false;
    bool above = probe.estimate >= beta;
    int sign = above ? 1 : -1, edge = above ? beta : beta - 1;
    int miss = sign * (probe.estimate - edge);
    if (miss < probe.static_margin) {
        if (!probe.depth)
            return false;
        int probe_beta = beta + sign * probe.margin;
        miss = sign * (search_node(worker, probe.depth, probe_beta - 1, probe_beta) - edge);
        if (miss < probe.margin)
            return false;
    }
    *score = sign * hook_round_up(worker, depth, sign * edge + (probe.fails_soft ? miss / 2 : 0));
    return true;
}

ALWAYS_INLINE void remember(Worker *worker, const Node *node, bool proved)
{
    int score = node->best_score;
    bool failed_low = score <= node->at.alpha;
    tt_store(&worker->table, node->at.key,
             (TtEntry){
                 .lower = (int16_t)(failed_low ? -SCORE_INFINITE : score),
                 .upper = (int16_t)(score >= node->at.beta ? SCORE_INFINITE : score),
                 .move = (int16_t)(failed_low ? MOVE_NONE : node->best_move),
                 .depth = (uint8_t)node->at.depth,
                 .selectivity = (proved ? FULL_WIDTH : node->at.selectivity) & 7,
             });
}

ALWAYS_INLINE Node enter_node(const Worker *worker, int depth, int alpha, int beta)
{
    return (Node){
        .at = {hook_key(worker), alpha, beta, depth, worker->selectivity},
        .is_shared = worker->has_company && hook_worth_sharing(worker, depth) &&
                     worker->shared_count < COUNT_OF(worker->shared),
        .best_score = -SCORE_INFINITE,
        .best_move = MOVE_NONE,
    };
}

static __attribute__((noinline)) int search_inner_node(Worker *worker, int depth, int alpha,
                                                       int beta)
{
    if (++worker->nodes - worker->counted_nodes >= POLL_NODES || depth >= POLL_DEPTH)
        poll_for_news(worker);
    if (worker->unwinding)
        return 0;
    Node node = enter_node(worker, depth, alpha, beta);
    uint64_t guesses = worker->guesses;

    /* Use what the table knows. */
    TtEntry entry;
    int table_move = MOVE_NONE, score;
    if (tt_probe(&worker->table, node.at.key, &entry)) {
        if (entry_settles(entry, node.at, &score)) {
            worker->guesses += entry.selectivity != FULL_WIDTH;
            return score;
        }
        table_move = entry.move;
    }

    /* Guess from a shallow search, away from the principal variation. */
    if (beta == alpha + 1 && probably_cuts(worker, depth, beta, &score)) {
        worker->guesses++;
        return score;
    }
    worker->guesses = guesses;

    /* Search the moves, unless another thread finishes first. */
    if (node.is_shared)
        worker->shared[worker->shared_count++] = node.at;
    expand(worker, &node, table_move);
    worker->shared_count -= node.is_shared;
    if (worker->unwinding) {
        worker->unwinding = !node.is_shared || worker->unwind_to != worker->shared_count;
        return worker->settled_score;
    }
    remember(worker, &node, worker->guesses == guesses);
    return node.best_score;
}

static int search_node(Worker *worker, int depth, int alpha, int beta)
{
    int score;
    if (hook_settle(worker, depth, alpha, beta, &score))
        return score;
    return search_inner_node(worker, depth, alpha, beta);
}
