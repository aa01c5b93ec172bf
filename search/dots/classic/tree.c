/* Best-first search for Dots: Monte Carlo tree search with the policy for priors and playouts, and
 * RAVE. Each thread grows a tree of its own, which it keeps from move to move. */
#include <math.h>
#include <stdlib.h>

#include "games/dots/tactics/ladder.h"
#include "search/dots/classic/plan.h"
#include "search/tuned.h"

enum { TREE_DEPTH = 64, LEAD_PLAYOUTS = 16, LADDER_SLOTS = 1 << 10, TREE_NODES = 900000 };

enum { INNER_WIDTH = 40, LADDER_PLIES = 2, LADDER_BUDGET = 30 };

/* Sums are for the side that made the node's move. */
typedef struct {
    float prior, worth, rave_worth, lead;
    int32_t visits, rave_visits, first_child;
    int16_t move, child_count;
} PlayoutNode;

typedef struct {
    uint64_t key;
    Ladder ladder;
} KnownLadder;

typedef struct {
    uint64_t epoch, root_key; /* Which table and position the tree was grown for. */
    Colour root_mover;
    int root, count;
    float par,
        spread; /* Black's lead that is worth 0, and the lead above that which is worth much. */
    const Plan *plan;
    Search *search;
    Random random;
    OpenPoints open;
    KnownLadder ladders[LADDER_SLOTS];
    Model model;
    PlayoutNode nodes[TREE_NODES];
} PlayoutTree;

typedef struct {
    Plan plan;
    PlayoutTree tree;
} Scratch;

size_t classic_scratch_size(const void *weights)
{
    (void)weights;
    return sizeof(Scratch);
}

static PlayoutTree *tree_of(const Search *search, int thread)
{
    return &((Scratch *)search->scratch[thread])->tree;
}

static void add_children(PlayoutTree *tree, PlayoutNode *node, const Prior *priors, int count)
{
    float total = 0;
    node->first_child = tree->count;
    node->child_count = (int16_t)count;
    for (int i = 0; i < count; i++)
        total += priors[i].weight;
    for (int i = 0; i < count; i++)
        tree->nodes[tree->count++] =
            (PlayoutNode){.move = (int16_t)priors[i].point, .prior = priors[i].weight / total};
}

static const Ladder *ladder_for_mover(PlayoutTree *tree)
{
    Model *model = &tree->model;
    uint64_t key = field_key(&model->field) + model->now.mover + tree->epoch;
    KnownLadder *known = &tree->ladders[key % LADDER_SLOTS];
    if (known->key != key)
        *known = (KnownLadder){
            key, read_ladder(&model->field, model->now.mover, NULL,
                             (TacticsBudget){LADDER_BUDGET, search_is_late, tree->search}, NULL)};
    return &known->ladder;
}

static void expand(PlayoutTree *tree, PlayoutNode *node)
{
    Prior priors[MAX_POINTS];
    int count = list_priors(tree->plan->policy, &tree->model, priors);
    const Ladder *ladder = ladder_for_mover(tree);
    for (int i = 0; i < count && ladder->gain > 0; i++)
        priors[i].weight += priors[i].point == ladder->line[0] ? 2 : 0;
    add_children(tree, node, priors, keep_best_priors(priors, count, INNER_WIDTH));
}

static PlayoutNode *select_child(PlayoutTree *tree, const PlayoutNode *node)
{
    PlayoutNode *children = &tree->nodes[node->first_child], *best = children;
    float par = -node->worth / (float)max_int(node->visits, 1);
    float urge = hundredths(PLAYOUT_EXPLORATION) * sqrtf((float)node->visits + 1),
          best_score = -INFINITY;
    for (PlayoutNode *child = children; child < children + node->child_count; child++) {
        float visits = (float)child->visits, rave_visits = (float)child->rave_visits;
        float rave = (child->rave_worth + (float)PLAYOUT_PAR_VISITS * par) /
                     (rave_visits + (float)PLAYOUT_PAR_VISITS);
        float score = (child->worth + (float)PLAYOUT_RAVE_VISITS * rave) /
                          (visits + (float)PLAYOUT_RAVE_VISITS) +
                      urge * child->prior / (visits + 1);
        if (score > best_score) {
            best_score = score;
            best = child;
        }
    }
    return best;
}

/* The policy cannot read ladders, so a playout starts with any that either side has. */
static void begin_playout(PlayoutTree *tree)
{
    Model *model = &tree->model;
    for (int ply = 0; ply < LADDER_PLIES; ply++) {
        const Ladder *ladder = ladder_for_mover(tree);
        if (ladder->gain > 0 && ladder->length > 1) {
            for (int i = 0; i < ladder->length && field_is_free(&model->field, ladder->line[i]);
                 i++)
                model_play(model, ladder->line[i]);
            return;
        }
        play_by_policy(tree->plan->policy, model, &tree->open, &tree->random);
    }
}

static float finish_game(PlayoutTree *tree)
{
    list_open_points(&tree->open, &tree->model);
    begin_playout(tree);
    while (play_by_policy(tree->plan->policy, &tree->model, &tree->open, &tree->random))
        continue;
    return model_lead(&tree->model, BLACK);
}

/* RAVE: a move that the side made at any later time counts as if it had been made first. */
static void credit_later_moves(PlayoutTree *tree, const PlayoutNode *node, const Points *dots,
                               float worth)
{
    PlayoutNode *children = &tree->nodes[node->first_child];
    for (PlayoutNode *child = children; child < children + node->child_count; child++) {
        bool made = points_has(dots, child->move);
        child->rave_visits += made;
        child->rave_worth += made ? worth : 0;
    }
}

static void simulate(PlayoutTree *tree)
{
    Model *model = &tree->model;
    PlayoutNode *path[TREE_DEPTH] = {&tree->nodes[tree->root]};
    int length = 1;
    model_copy(model, &tree->plan->model);
    for (PlayoutNode *node = path[0]; length < TREE_DEPTH; path[length++] = node) {
        if (!node->first_child && node->visits >= PLAYOUT_EXPAND_AT &&
            tree->count + INNER_WIDTH <= TREE_NODES)
            expand(tree, node);
        if (!node->child_count)
            break;
        node = select_child(tree, node);
        if (!field_is_free(&model->field, node->move))
            break;
        model_play(model, node->move);
    }
    float grounded =
        grounding_result(tree->plan, model) * (model->now.mover == BLACK ? 1.0F : -1.0F);
    float lead = grounded != 0 ? grounded : finish_game(tree);
    float worth = grounded != 0 ? copysignf(1, grounded) : tanhf((lead - tree->par) / tree->spread);
    Colour mover = tree->root_mover;
    for (int i = 0; i < length; i++, mover = opponent(mover)) {
        float sign = mover == BLACK ? 1 : -1;
        path[i]->visits++;
        path[i]->worth -= sign * worth;
        path[i]->lead -= sign * lead;
        credit_later_moves(tree, path[i], &model->field.dots[mover], sign * worth);
    }
}

/* The node of the search's position, or 0. */
static int find_kept_node(const PlayoutTree *tree, const Search *search)
{
    int points[MOST_KEPT_PLIES],
        count = dots_put_since(search, tree->root_key, tree->root_mover, points);
    int found = count < 0 ? 0 : tree->root;
    for (int i = 0; found && i < count; i++) {
        const PlayoutNode *node = &tree->nodes[found];
        found = 0;
        for (int child = node->first_child; child < node->first_child + node->child_count; child++)
            found = tree->nodes[child].move == points[i] ? child : found;
    }
    return found;
}

/* A few playouts tell what lead to expect, so that the search presses on when ahead or behind. */
static bool estimate_lead(Search *search, int thread, float *par, float *spread)
{
    PlayoutTree *tree = tree_of(search, thread);
    float sum = 0, squares = 0, count = 0;
    for (bool going = true; going && count < LEAD_PLAYOUTS; count++) {
        model_copy(&tree->model, &tree->plan->model);
        float lead = finish_game(tree);
        sum += lead;
        squares += lead * lead;
        going = !search_must_stop(search, thread, 0);
    }
    float deviation = sqrtf(fmaxf(squares / count - sum * sum / count / count, 0));
    *spread = hundredths(PLAYOUT_SPREAD) * (deviation + 1);
    *par = hundredths(PLAYOUT_HANDICAP) * sum / count;
    *par = fmaxf(fminf(*par, sum / count + *spread), sum / count - *spread);
    return !search_must_stop(search, thread, 0);
}

/* The root gets the plan's moves, with whatever the last search had learned about them. */
static void set_root(PlayoutTree *tree, const Search *search, float par, float spread)
{
    const Plan *plan = tree->plan;
    bool usable = tree->epoch == search->table->epoch && tree->count < TREE_NODES / 2 &&
                  fabsf(par - tree->par) < spread / 2;
    int kept = usable ? find_kept_node(tree, search) : 0;
    PlayoutNode old = kept ? tree->nodes[kept] : (PlayoutNode){0};
    if (!old.child_count) {
        old = (PlayoutNode){0};
        tree->count = 1;
        tree->par = par;
        tree->spread = spread;
    }
    tree->epoch = search->table->epoch;
    tree->root_key = plan->model.field.dots_key;
    tree->root_mover = plan->model.now.mover;
    tree->root = tree->count++;
    PlayoutNode *root = &tree->nodes[tree->root];
    *root = old;
    add_children(tree, root, plan->moves, plan->count);
    for (PlayoutNode *child = root + 1; child <= root + plan->count; child++) {
        for (int i = old.first_child; i < old.first_child + old.child_count; i++) {
            if (tree->nodes[i].move == child->move) {
                tree->nodes[i].prior = child->prior;
                *child = tree->nodes[i];
            }
        }
    }
}

static void publish(Search *search, int trees);

static ThreadPool *pool_for(const Search *search)
{
    double seconds = search->limits.seconds;
    return seconds > 0 && seconds < TIME_SLICE ? NULL : search->pool;
}

/* A limit on nodes is shared out beforehand, so the result does not depend on which thread is
 * quicker. */
static uint64_t playouts_for(const Search *search, int thread)
{
    uint64_t threads = (uint64_t)pool_size(pool_for(search)), nodes = search->limits.nodes;
    return nodes ? nodes / threads + ((uint64_t)thread < nodes % threads) : UINT64_MAX;
}

static void grow_tree(void *context, int thread)
{
    Search *search = context;
    PlayoutTree *tree = tree_of(search, thread);
    float par, spread;
    tree->plan = plan_of(search);
    tree->search = search;
    tree->random =
        random_stream(search->seed + (uint64_t)thread, field_key(&tree->plan->model.field));
    bool going = estimate_lead(search, thread, &par, &spread);
    set_root(tree, search, par, spread);
    double target = search->limits.target_seconds, next_report = 0;
    for (uint64_t left = playouts_for(search, thread);
         going && left && tree->nodes[tree->root].visits < INT32_MAX / 128; left--) {
        simulate(tree);
        if (thread == 0 && search->listener.report &&
            search_elapsed(search) >= next_report + REPORT_INTERVAL) {
            next_report = search_elapsed(search);
            publish(search, 1);
            search_report(search);
        }
        going = !search_must_stop(search, thread, 1) &&
                !(target > 0 && search_elapsed(search) > 1.4 * target);
    }
}

static Pv follow_visits(const PlayoutTree *tree, const PlayoutNode *node)
{
    Pv line = {0};
    while (node && line.length < MAX_PV) {
        line.moves[line.length++] = node->move;
        const PlayoutNode *children = &tree->nodes[node->first_child], *best = NULL;
        for (const PlayoutNode *child = children; child < children + node->child_count; child++)
            best = child->visits > (best ? best->visits : 0) ? child : best;
        node = best;
    }
    line.depth = line.length;
    return line;
}

typedef struct {
    int index; /* In the plan. */
    float visits, lead, rank;
} RootMove;

static int by_rank(const void *first, const void *second)
{
    const RootMove *a = first, *b = second;
    return a->rank != b->rank ? (a->rank < b->rank) - (a->rank > b->rank) : a->index - b->index;
}

/* Moves rank by their visits in all trees. A lower one's score is capped by those above it. */
static void publish(Search *search, int trees)
{
    const PlayoutTree *tree = tree_of(search, 0);
    const Plan *plan = tree->plan;
    RootMove moves[MAX_POINTS];
    for (int i = 0; i < plan->count; i++) {
        float visits = 0, lead = 0;
        for (int thread = 0; thread < trees; thread++) {
            const PlayoutTree *each = tree_of(search, thread);
            visits += (float)each->nodes[each->root + 1 + i].visits;
            lead += each->nodes[each->root + 1 + i].lead;
        }
        lead = visits > 0 ? lead / visits : tree->root_mover == BLACK ? tree->par : -tree->par;
        moves[i] = (RootMove){i, visits, lead, visits + plan->moves[i].weight / 4};
    }
    qsort(moves, (size_t)plan->count, sizeof *moves, by_rank);

    Analysis *result = search->result;
    result->count = min_int(plan->count, clamp_int(search->limits.lines, 1, MAX_LINES));
    for (int i = result->count;
         search->limits.has_also && result->count < MAX_LINES && i < plan->count; i++)
        if (plan->moves[moves[i].index].point == search->limits.also)
            moves[result->count++] = moves[i];
    for (int i = 0; i < result->count; i++) {
        Pv *line = &result->lines[i];
        *line = follow_visits(tree, &tree->nodes[tree->root + 1 + moves[i].index]);
        line->score = fmin(moves[i].lead, i ? line[-1].score : INFINITY);
        line->visits = (int)moves[i].visits;
    }
}

void dots_tree_search(Search *search)
{
    ThreadPool *pool = pool_for(search);
    pool_run(pool, grow_tree, search);
    publish(search, pool_size(pool));
}
