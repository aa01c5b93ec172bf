/* The network's hooks for the shared alpha-beta: the policy picks a few moves and orders them, and
 * unlikely ones are searched less deeply. */
#include <math.h>

#include "search/dots/network/leaf.h"

enum { KNOWN_SLOTS = 1 << 13, INNER_WIDTH = 6, ROOT_WIDTH = 12 };

/* A node is judged once, though every pass asks for its moves again. */
typedef struct {
    uint64_t key;
    int16_t score, count, moves[INNER_WIDTH];
} KnownLeaf;

/* What the threads share; thread 0's is used. */
typedef struct {
    LeafOptions options;
    Leaf leaf;
    Listener listener;
} RootPlan;

typedef struct {
    RootPlan plan;
    NetworkScratch *scratch;
    const LeafOptions *options;
    int ply;
    KnownLeaf known[KNOWN_SLOTS];
} State;

typedef int Undo;

enum { SCORE_UNIT = 16, MAX_CANDIDATES = MAX_CHILDREN, POLL_NODES = 1 };

#include "search/dots/common_hooks.h"

static const float INNER_UNLIKELY = 0.04F;

size_t network_worker_size(void)
{
    return sizeof(Worker);
}

static RootPlan *plan_of(const Search *search)
{
    return &((Worker *)search->workers[0])->state.plan;
}

static void hook_begin(Worker *worker)
{
    State *state = &worker->state;
    state->scratch = worker->search->scratch[worker->thread];
    state->options = &plan_of(worker->search)->options;
    state->ply = 0;
    position_copy(&state->scratch->position,
                  &((const NetworkScratch *)worker->search->scratch[0])->root);
}

static uint64_t hook_key(const Worker *worker)
{
    const DotsPosition *position = &worker->state.scratch->position.dots;
    return position_key(&worker->state.scratch->position) ^
           scramble(
               ~(uint64_t)(4 * position->field.width + worker->state.options->heeds_grounding));
}

static const KnownLeaf *judge(Worker *worker)
{
    uint64_t key = hook_key(worker);
    KnownLeaf *known = &worker->state.known[key % KNOWN_SLOTS];
    if (known->key == key)
        return known;
    Leaf leaf;
    judge_leaf(worker->state.options, worker->state.scratch, &leaf);
    *known = (KnownLeaf){.key = key,
                         .score = (int16_t)in_units(
                             leaf.estimate.score +
                             (leaf.outlook ? copysignf(SURE_WIN_DOTS, leaf.estimate.score) : 0))};
    for (; known->count < min_int(leaf.count, INNER_WIDTH); known->count++) {
        if (known->count >= 2 && leaf.moves[known->count].prior < INNER_UNLIKELY)
            break;
        known->moves[known->count] = (int16_t)leaf.moves[known->count].move;
    }
    return known;
}

static int hook_generate(Worker *worker, Candidate *candidates, int depth, bool root)
{
    (void)depth;
    int count = 0;
    if (root) {
        const Leaf *leaf = &plan_of(worker->search)->leaf;
        for (; count < min_int(leaf->count, max_int(worker->search->limits.lines, ROOT_WIDTH));
             count++)
            candidates[count] = (Candidate){leaf->moves[count].move, -count};
        return count;
    }
    /* Equal dots may have been captured in different ways, so a known move is checked. */
    const KnownLeaf *known = judge(worker);
    for (int i = 0; i < known->count; i++)
        if (field_is_free(&worker->state.scratch->position.dots.field,
                          point_of_move(known->moves[i])))
            candidates[count++] = (Candidate){known->moves[i], -i};
    return count;
}

static int hook_make(Worker *worker, int move, Undo *undo)
{
    *undo = position_play(&worker->state.scratch->position, move);
    worker->state.ply++;
    return 1;
}

static void hook_unmake(Worker *worker, const Undo *undo)
{
    position_undo(&worker->state.scratch->position, *undo);
    worker->state.ply--;
}

/* Once the time is up, a root move that has not been judged gets the root's own score, a little
 * less for each that came before it. */
static int hook_evaluate(Worker *worker)
{
    if (worker->state.ply == 1 && !worker->nodes &&
        search_must_stop(worker->search, worker->thread, 0)) {
        const Leaf *root = &plan_of(worker->search)->leaf;
        int rank = 0, move = worker->state.scratch->position.last[worker->search->mover];
        while (rank + 1 < root->count && point_of_move(root->moves[rank].move) != move)
            rank++;
        return SCORE_UNIT + rank - in_units(root->estimate.score);
    }
    return judge(worker)->score;
}

static int hook_final_score(const Worker *worker)
{
    return worker->state.known[hook_key(worker) % KNOWN_SLOTS].score;
}

static bool hook_settle(Worker *worker, int depth, int alpha, int beta, int *score)
{
    (void)alpha, (void)beta;
    if (depth > 0)
        return false;
    worker->nodes++;
    *score = judge(worker)->score;
    return true;
}

static int hook_reduction(Worker *worker, const SharedNode *node, int alpha, int rank)
{
    (void)alpha;
    return worker->selectivity != FULL_WIDTH && node->depth >= 3 && rank >= 2 ? 2 : 0;
}

#include "search/alphabeta/deepening.h"

static void finish(Search *search)
{
    finish_result(search, &plan_of(search)->options);
}

static bool is_interrupted(void *context)
{
    const Listener *listener = &plan_of(context)->listener;
    return listener->interrupted && listener->interrupted(listener->context);
}

/* The listener must hear moves of the real field. */
static void report(void *context, const Analysis *analysis)
{
    const Listener *listener = &plan_of(context)->listener;
    Search *search = context;
    bool wants_losses = search->limits.wants_losses;
    search->limits.wants_losses = false;
    finish(search);
    search->limits.wants_losses = wants_losses;
    listener->report(listener->context, analysis);
}

double network_alpha_beta(Search *search, const GroundingRace *race)
{
    RootPlan *plan = plan_of(search);
    plan->options = set_network_root(search, race, choose_symmetry(search));
    plan->listener = search->listener;
    /* What is known of a position must not depend on the restrictions, so only the root heeds them
     * here. */
    LeafOptions at_root = plan->options;
    plan->options.restrictions = NULL;
    search->limits.also = ((const NetworkScratch *)search->scratch[0])->also;
    judge_root(search, at_root, max_int(search->limits.lines, ROOT_WIDTH), &plan->leaf);
    search->listener = (Listener){is_interrupted, plan->listener.report ? report : NULL, search};
    const Restrictions *unturned = search->limits.restrictions;
    search->limits.restrictions = at_root.restrictions;
    if (plan->leaf.count)
        deepen(search);
    search->limits.restrictions = unturned;
    finish(search);
    return plan->leaf.estimate.score;
}
