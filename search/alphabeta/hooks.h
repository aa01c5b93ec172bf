/* The search hooks. Alpha-beta is written once, in alphabeta.h and deepening.h, and compiled once
 * for each game with that game's hooks inlined. A game's search file:
 *
 *   1. defines State (a thread's position and scratch space), Undo, and the constants
 *      SCORE_UNIT (one disc or dot), MAX_CANDIDATES and POLL_NODES;
 *   2. includes this header and defines the hooks below (plain_hooks.h has three of them);
 *   3. includes deepening.h, and calls deepen().
 */
#pragma once

#include "search/search.h"

typedef struct {
    int move, order; /* Higher orders are tried first. */
} Candidate;

/* A node that threads may be sharing, so that one can leave when another has settled it. */
typedef struct {
    uint64_t key;
    int alpha, beta, depth, selectivity;
} SharedNode;

typedef struct {
    Search *search;
    TranspositionTable table;
    int thread;
    bool has_company;
    atomic_bool *task_done;

    uint64_t nodes, counted_nodes;
    uint64_t guesses; /* How many cut-offs so far were not proved. */
    int selectivity;

    bool unwinding;
    int unwind_to, settled_score; /* A shared node to go on from; -1 to give up the task. */
    int shared_count;
    SharedNode shared[2 * MAX_DEPTH];

    State state;
} Worker;

/* One iteration of the deepening. */
typedef struct {
    int depth, selectivity;
    bool reaches_end; /* Its scores are results of finished games. */
    int window;       /* Half the first aspiration window; 0 for none. */
} Pass;

/* A ProbCut test: a search to `depth` that misses the window by `margin` stands for the real one.
 */
typedef struct {
    int depth, margin;
    int estimate, static_margin; /* The same for the evaluation alone. */
    bool fails_soft;             /* Half of the miss counts towards the score. */
} Probe;

static void hook_begin(Worker *worker); /* Copies the search's position. */
static uint64_t hook_key(const Worker *worker);
/* None means that the game is over. */
static int hook_generate(Worker *worker, Candidate *candidates, int depth, bool root);
/* Gives each candidate its order. True, with the best one first and its score, if doing so
 * settled them all. */
static bool hook_order_or_settle(Worker *worker, Candidate *candidates, int count, int depth,
                                 int alpha, int beta, int *score);
/* Returns the depth that the move uses up: 0 extends the search. */
static int hook_make(Worker *worker, int move, Undo *undo);
static void hook_unmake(Worker *worker, const Undo *undo);
static int hook_evaluate(Worker *worker);
static int hook_final_score(const Worker *worker);
/* True, with a score, if the game settles this node by its own means. It must at depth 0. */
static bool hook_settle(Worker *worker, int depth, int alpha, int beta, int *score);
static bool hook_probe(Worker *worker, int depth, int beta, Probe *probe);
/* The nearest score at or beyond `bound`, upwards, that a search to `depth` can give. */
static int hook_round_up(const Worker *worker, int depth, int bound);
/* How much less deep the first look at the move that was just made may be. It is the `rank`th of
 * its node, and must beat `alpha`. */
static int hook_reduction(Worker *worker, const SharedNode *node, int alpha, int rank);
static bool hook_worth_sharing(const Worker *worker, int depth);
/* Turns the last pass (at first, a zeroed one) into the next. False if none is left. */
static bool hook_next_pass(const Worker *worker, Pass *pass);

/* Only the two hooks that settle may call this, and they must leave the position as it was. The
 * score fails soft, and means nothing once the worker is unwinding. */
static int search_node(Worker *worker, int depth, int alpha, int beta);

/* Whether an entry answers a search with this depth, selectivity and window. */
ALWAYS_INLINE bool entry_settles(TtEntry entry, SharedNode node, int *score)
{
    if (entry.depth < node.depth || entry.selectivity < node.selectivity)
        return false;
    *score = entry.lower >= node.beta ? entry.lower : entry.upper;
    return entry.lower >= node.beta || entry.upper <= node.alpha || entry.lower == entry.upper;
}
