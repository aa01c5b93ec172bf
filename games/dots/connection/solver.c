#include "games/dots/connection/solver.h"

#include "games/dots/connection/routes.h"

static uint64_t beside_same_end(const Links *links, int cell)
{
    return (links->near[0] & bit_at(cell) ? links->near[0] : 0) |
           (links->near[1] & bit_at(cell) ? links->near[1] : 0);
}

/* A chain has no use for a step between two cells that touch the same end. */
static uint64_t useful_links(const Links *links, uint64_t free, int cell)
{
    return links->links[cell] & free & ~beside_same_end(links, cell);
}

static bool reaches_all(const Links *links, int cell, uint64_t cells)
{
    return !(cells & ~(links->links[cell] | beside_same_end(links, cell) | bit_at(cell)));
}

/* Any chain through a dead cell could step over it. */
static bool is_dead(const Links *links, uint64_t free, int cell)
{
    uint64_t neighbours = useful_links(links, free, cell);
    if (beside_same_end(links, cell))
        return !neighbours && !(links->near[0] & links->near[1] & bit_at(cell));
    for (uint64_t rest = neighbours; rest;)
        if (!reaches_all(links, pop_bit(&rest), neighbours))
            return false;
    return true;
}

static uint64_t without_dead_cells(const Links *links, uint64_t free)
{
    for (uint64_t rest = free; rest;) {
        int cell = pop_bit(&rest);
        free &= is_dead(links, free, cell) ? ~bit_at(cell) : free;
    }
    return free;
}

/* Those of `cells` whose every chain could go through `better` instead. */
static uint64_t dominated_by(const Links *links, uint64_t free, int better, uint64_t cells)
{
    for (int end = 0; end < 2; end++)
        cells &= links->near[end] & bit_at(better) ? cells : ~links->near[end];
    for (uint64_t rest = cells; rest;) {
        int cell = pop_bit(&rest);
        cells &=
            reaches_all(links, better, useful_links(links, free, cell)) ? cells : ~bit_at(cell);
    }
    return cells;
}

/* Many different windows come to the same graph. */
static uint64_t graph_key(const Links *links, uint64_t free, Role mover)
{
    uint64_t key = scramble(scramble(scramble(free) + mover + (links->near[0] & free) * 2) +
                            (links->near[1] & free));
    for (uint64_t rest = free; rest;) {
        int cell = pop_bit(&rest);
        key += scramble(useful_links(links, free, cell) << 6 | (uint64_t)cell);
    }
    return key;
}

static int busiest_cell(const Routes *routes, uint64_t cells)
{
    int best = lowest_bit(cells);
    while (cells) {
        int cell = pop_bit(&cells);
        best = routes->traffic[cell] > routes->traffic[best] ? cell : best;
    }
    return best;
}

static Proof prove(ConnectionSolver *solver, const Links *links, uint64_t free, Role mover);

static Proof prove_after(ConnectionSolver *solver, const Links *links, uint64_t free, Role mover,
                         int cell)
{
    if (mover == BLOCKER)
        return prove(solver, links, free & ~bit_at(cell), CONNECTOR);
    Links joined = *links;
    links_join(&joined, free, cell);
    return prove(solver, &joined, free & ~bit_at(cell), BLOCKER);
}

/* A cell that one end cannot reach is on no chain that wastes nothing, whoever gets the others. */
static Proof try_moves(ConnectionSolver *solver, const Links *links, uint64_t free, Role mover)
{
    Routes routes;
    Proof loss = {other_role(mover), 0};
    if (!find_routes(links, free, &routes))
        return (Proof){BLOCKER, 0};
    for (uint64_t must_play = routes.usable; must_play;) {
        int cell = busiest_cell(&routes, must_play);
        Proof after = prove_after(solver, links, routes.usable, mover, cell);
        if (after.winner != loss.winner)
            return (Proof){after.winner, after.carrier | bit_at(cell)};
        must_play &= after.carrier;
        /* The same plan answers a weaker move, with the two cells swapped. */
        uint64_t weaker = dominated_by(links, routes.usable, cell, must_play);
        must_play &= ~weaker;
        loss.carrier |= after.carrier | (weaker ? bit_at(cell) : 0);
    }
    return loss;
}

static Proof prove(ConnectionSolver *solver, const Links *links, uint64_t free, Role mover)
{
    uint64_t joining = links->near[0] & links->near[1] & free, spare = joining & (joining - 1);
    if (mover == CONNECTOR ? joining : spare)
        return (Proof){CONNECTOR, (joining & -joining) | (mover == BLOCKER ? spare & -spare : 0)};
    free = without_dead_cells(links, free);
    uint64_t key = graph_key(links, free, mover);
    KnownProof *known = &solver->known[key % COUNT_OF(solver->known)];
    if (known->key == key && key)
        return known->proof;
    if (solver->budget-- <= 0)
        return (Proof){NOBODY, 0};
    Proof proof = try_moves(solver, links, free, mover);
    if (proof.winner != NOBODY)
        *known = (KnownProof){key, proof};
    return proof;
}

Proof solve_connection(ConnectionSolver *solver, const Window *window, Role mover)
{
    if (window->ends[0] & window->ends[1])
        return (Proof){CONNECTOR, 0};
    Links links;
    find_links(window, &links);
    return prove(solver, &links, window->free, mover);
}

bool find_winning_moves(ConnectionSolver *solver, const Window *window, Role mover,
                        uint64_t *winning)
{
    Proof proof = solve_connection(solver, window, mover);
    *winning = 0;
    if (proof.winner != mover)
        return proof.winner != NOBODY;
    /* A dot never hurts its owner, so if passing would win, every move does. */
    proof = solve_connection(solver, window, other_role(mover));
    *winning = proof.winner == mover ? window->free : 0;
    for (uint64_t rest = proof.winner == mover ? 0 : proof.carrier;
         rest && proof.winner != NOBODY;) {
        int cell = pop_bit(&rest);
        Window after = window_play(*window, mover, cell);
        proof = solve_connection(solver, &after, other_role(mover));
        if (proof.winner == mover)
            *winning |= bit_at(cell);
        else
            rest &= proof.carrier;
    }
    return proof.winner != NOBODY;
}

static bool loses_within(const Window *window, Role mover, int moves)
{
    Role winner = window_winner(window);
    if (winner != NOBODY || !moves)
        return winner == other_role(mover);
    for (uint64_t rest = window->free; rest;) {
        Window after = window_play(*window, mover, pop_bit(&rest));
        if (!wins_within(&after, other_role(mover), moves))
            return false;
    }
    return true;
}

bool wins_within(const Window *window, Role mover, int moves)
{
    Role winner = window_winner(window);
    if (winner != NOBODY)
        return winner == mover;
    for (uint64_t rest = moves ? window->free : 0; rest;) {
        Window after = window_play(*window, mover, pop_bit(&rest));
        if (loses_within(&after, other_role(mover), moves - 1))
            return true;
    }
    return false;
}
