/* The plies in which a host has barred some moves. Their scores hold only for this search, so they
 * stay out of the table, and get no pruning. The table only keeps their best moves, under keys of
 * their own. */
#pragma once

#include "search/alphabeta/alphabeta.h"

static bool is_restricted(const Worker *worker, int ply)
{
    const Restrictions *restrictions = worker->search->limits.restrictions;
    return restrictions && ply < restrictions->depth;
}

static uint64_t key_at_ply(const Worker *worker, int ply)
{
    return is_restricted(worker, ply) ? scramble(hook_key(worker) + (uint64_t)ply)
                                      : hook_key(worker);
}

static int generate_allowed(Worker *worker, Candidate *candidates, int ply)
{
    const Search *search = worker->search;
    Colour mover = ply % 2 ? opponent(search->mover) : search->mover;
    int count = hook_generate(worker, candidates, MAX_DEPTH, !ply), allowed = 0;
    for (int i = 0; i < count; i++)
        if (!is_barred(search->limits.restrictions, mover, candidates[i].move, ply))
            candidates[allowed++] = candidates[i];
    return allowed ? allowed : count;
}

static int search_restricted(Worker *worker, int depth, int alpha, int beta, int ply);

static void try_restricted_moves(Worker *worker, Node *node, Candidate *candidates, int count,
                                 int ply)
{
    for (int i = 0; i < count && node->best_score < node->at.beta; i++) {
        Undo undo;
        int move = pick_next(candidates, i, count);
        int depth = node->at.depth - hook_make(worker, move, &undo);
        int score = -search_restricted(worker, depth, -node->at.beta,
                                       -max_int(node->at.alpha, node->best_score), ply + 1);
        hook_unmake(worker, &undo);
        if (worker->unwinding)
            return;
        node->best_move = score > node->best_score ? move : node->best_move;
        node->best_score = max_int(node->best_score, score);
    }
}

static int search_restricted(Worker *worker, int depth, int alpha, int beta, int ply)
{
    if (depth <= 0 || !is_restricted(worker, ply))
        return search_node(worker, depth, alpha, beta);
    if (++worker->nodes - worker->counted_nodes >= POLL_NODES)
        poll_for_news(worker);
    Candidate candidates[MAX_CANDIDATES];
    int count = generate_allowed(worker, candidates, ply);
    if (!count)
        return hook_final_score(worker);
    TtEntry entry;
    uint64_t key = key_at_ply(worker, ply);
    bool is_known = tt_probe(&worker->table, key, &entry);
    for (Candidate *each = candidates; each < candidates + count; each++) {
        Undo undo;
        hook_make(worker, each->move, &undo);
        each->order =
            is_known && each->move == entry.move ? SCORE_INFINITE : -hook_evaluate(worker);
        hook_unmake(worker, &undo);
    }
    Node node = enter_node(worker, depth, alpha, beta);
    try_restricted_moves(worker, &node, candidates, count, ply);
    if (!worker->unwinding)
        tt_store(&worker->table, key,
                 (TtEntry){.lower = -SCORE_INFINITE,
                           .upper = SCORE_INFINITE,
                           .move = (int16_t)node.best_move,
                           .depth = (uint8_t)depth});
    return node.best_score;
}
