#include "search/tree/tree.h"

#include <math.h>
#include <string.h>

#include "search/tuned.h"
#include "support/bits.h"
#include "support/system.h"

enum { LARGEST_CAPACITY = 1 << 30, RECORD_BYTES = sizeof(MoveRecord) * 2 * RECORD_SLOTS };

bool tree_allocate(Tree *tree, size_t bytes, Error *error)
{
    if (tree->nodes)
        return true;
    size_t capacity =
        bytes / sizeof(TreeNode) < LARGEST_CAPACITY ? bytes / sizeof(TreeNode) : LARGEST_CAPACITY;
    char *memory = system_allocate(RECORD_BYTES + capacity * sizeof(TreeNode));
    if (!memory)
        return FAIL_MEMORY(error);
    *tree = (Tree){.records = (MoveRecord(*)[2])memory,
                   .nodes = (TreeNode *)(memory + RECORD_BYTES),
                   .capacity = (int)capacity};
    pthread_mutex_init(&tree->lock, NULL);
    return true;
}

void tree_free(Tree *tree)
{
    if (tree->nodes)
        pthread_mutex_destroy(&tree->lock);
    system_release(tree->records, RECORD_BYTES + (size_t)tree->capacity * sizeof(TreeNode));
    *tree = (Tree){0};
}

void leaf_add(Leaf *leaf, PriorMove move, int most)
{
    if (leaf->count == most && move.prior <= leaf->moves[most - 1].prior)
        return;
    int place = leaf->count < most ? leaf->count++ : most - 1;
    for (; place && leaf->moves[place - 1].prior < move.prior; place--)
        leaf->moves[place] = leaf->moves[place - 1];
    leaf->moves[place] = move;
}

static MoveRecord *record_of(const Tree *tree, const TreeNode *node)
{
    return &tree->records[(uint16_t)node->move % RECORD_SLOTS][node->side];
}

static void expand(Tree *tree, TreeNode *node, const Leaf *leaf)
{
    node->own = node->value = leaf->estimate;
    node->outlook = (uint8_t)leaf->outlook;
    node->first_child = tree->count;
    node->child_count = (uint8_t)(tree->count + leaf->count <= tree->capacity ? leaf->count : 0);
    TreeNode *children = tree->nodes + tree->count;
    float total = 0;
    for (int i = 0; i < node->child_count; i++) {
        children[i] =
            (TreeNode){.move = (int16_t)leaf->moves[i].move,
                       .side = !node->side,
                       .prior = leaf->moves[i].prior,
                       .flat_prior = powf(leaf->moves[i].prior, hundredths(TREE_FLATTENING))};
        total += children[i].flat_prior;
    }
    for (int i = 0; i < node->child_count; i++)
        children[i].flat_prior /= total;
    tree->count += node->child_count;
}

void tree_start(Tree *tree, const Leaf *root)
{
    memset(tree->records, 0, RECORD_BYTES);
    tree->count = 1;
    tree->nodes[0] = (TreeNode){.visits = 1};
    expand(tree, tree->nodes, root);
}

/* One sweep from the root on, which works since children come after their parent. Only nodes with a
 * `new_parent` stay. */
static void keep_branches(Tree *tree, int root, int least_visits)
{
    TreeNode *nodes = tree->nodes;
    int kept = 0;
    memset(tree->records, 0, RECORD_BYTES);
    nodes[root].new_parent = 1;
    for (int old = root; old < tree->count; old++) {
        TreeNode node = nodes[old];
        if (!node.new_parent)
            continue;
        if (kept && nodes[node.new_parent - 1].first_child == old)
            nodes[node.new_parent - 1].first_child = kept;
        node.new_parent = 0;
        if (kept && node.visits < least_visits && node.child_count)
            node = (TreeNode){.move = node.move,
                              .prior = node.prior,
                              .flat_prior = node.flat_prior,
                              .side = node.side};
        for (int i = 0; i < node.child_count; i++)
            nodes[node.first_child + i].new_parent = kept + 1;
        if (kept && node.visits) {
            record_of(tree, &node)->advantages += node.advantage;
            record_of(tree, &node)->count++;
        }
        nodes[kept++] = node;
    }
    tree->count = kept;
}

int tree_follow(const Tree *tree, const int *moves, int count)
{
    int found = 0;
    for (int i = 0; found >= 0 && i < count; i++) {
        const TreeNode *node = &tree->nodes[found];
        found = -1;
        for (int child = node->first_child; child < node->first_child + node->child_count; child++)
            found = tree->nodes[child].move == moves[i] ? child : found;
    }
    return found;
}

void tree_reroot(Tree *tree, int node)
{
    if (node)
        keep_branches(tree, node, 0);
}

void tree_compact(Tree *tree)
{
    for (int least_visits = 2; tree->count > tree->capacity / 2; least_visits *= 2)
        keep_branches(tree, 0, least_visits);
}

/* For the player at `node`. The record counts only what the move did in other lines. */
static float expected_utility(const Tree *tree, const TreeNode *node, const TreeNode *child,
                              float first_play_doubt)
{
    const MoveRecord *record = record_of(tree, child);
    float count = (float)(record->count - (child->visits > 0));
    float advantages = (float)record->advantages - child->advantage;
    if (!child->visits)
        return node->value.utility - first_play_doubt + advantages / (count + 1);
    float weight = hundredths(TREE_RECORD_VISITS) / (count + 2);
    return (weight * (count * node->value.utility + advantages) -
            (float)child->visits * child->value.utility) /
           (weight * count + (float)child->visits);
}

static TreeNode *select_child(const Tree *tree, const TreeNode *node)
{
    TreeNode *children = tree->nodes + node->first_child, *best = children;
    float tried = 0, best_urgency = -INFINITY;
    for (int i = 0; i < node->child_count; i++)
        tried += children[i].visits ? children[i].flat_prior : 0;
    float first_play_doubt = hundredths(TREE_FIRST_PLAY_DOUBT) * sqrtf(tried);
    float exploration = (hundredths(TREE_EXPLORATION) +
                         hundredths(TREE_EXPLORATION_A_DEVIATION) * sqrtf(node->variance)) *
                        sqrtf((float)(node->visits + node->pending - 1) + 0.01F);
    for (TreeNode *child = children; child < children + node->child_count; child++) {
        float visits = (float)(child->visits + child->pending);
        float utility = expected_utility(tree, node, child, first_play_doubt);
        /* A leaf that another thread is judging is the last resort. */
        if (child->pending)
            utility -= child->visits
                           ? hundredths(TREE_VIRTUAL_LOSS) * (float)child->pending / visits
                           : 1e4F;
        float urgency = utility + exploration * child->flat_prior / (1 + visits);
        if (urgency > best_urgency) {
            best_urgency = urgency;
            best = child;
        }
    }
    return best;
}

/* `best` is the highest utility among its siblings. */
static float weight_of(const TreeNode *child, float best)
{
    float deficit = (best + child->value.utility) / hundredths(TREE_TOLERANCE);
    return (float)child->visits / (1 + deficit * deficit);
}

static float best_utility(const Tree *tree, const TreeNode *node)
{
    float best = -INFINITY;
    for (int i = node->first_child; i < node->first_child + node->child_count; i++)
        if (tree->nodes[i].visits && -tree->nodes[i].value.utility > best)
            best = -tree->nodes[i].value.utility;
    return best;
}

static void update_value(const Tree *tree, TreeNode *node)
{
    const TreeNode *children = tree->nodes + node->first_child, *end = children + node->child_count;
    for (const TreeNode *child = children; child < end; child++) {
        if (child->outlook == PROVED_LOSS) {
            node->outlook = PROVED_WIN;
            node->value = for_opponent(child->value);
            return;
        }
    }
    Estimate sum = node->own;
    float best = best_utility(tree, node), total = 1, squares = sum.utility * sum.utility;
    for (const TreeNode *child = children; child < end; child++) {
        if (!child->visits)
            continue;
        Estimate value = for_opponent(child->value);
        float weight = weight_of(child, best);
        sum = (Estimate){sum.utility + weight * value.utility, sum.score + weight * value.score,
                         sum.chance + weight * value.chance};
        squares += weight * (value.utility * value.utility + child->variance);
        total += weight;
    }
    node->value = (Estimate){sum.utility / total, sum.score / total, sum.chance / total};
    node->variance = fmaxf(squares / total - node->value.utility * node->value.utility, 0);
}

void tree_shares(const Tree *tree, const TreeNode *node, float shares[MAX_CHILDREN])
{
    const TreeNode *children = tree->nodes + node->first_child;
    float best = best_utility(tree, node), total = 1;
    for (int i = 0; i < node->child_count; i++)
        total += shares[i] = children[i].visits ? weight_of(children + i, best) : 0;
    for (int i = 0; i < node->child_count; i++)
        shares[i] /= total;
}

/* After a visit to the child. */
static void update_record(const Tree *tree, const TreeNode *node, TreeNode *child)
{
    float advantage = fmaxf(
        fminf(-child->value.utility - node->value.utility, hundredths(TREE_LARGEST_ADVANTAGE)),
        -hundredths(TREE_LARGEST_ADVANTAGE));
    MoveRecord *record = record_of(tree, child);
    record->advantages += (double)advantage - child->advantage;
    record->count += child->visits == 1;
    child->advantage = advantage;
}

bool tree_visit(Tree *tree, const TreeGame *game, int thread, int first)
{
    TreeNode *path[MAX_TREE_DEPTH + 1] = {tree->nodes}, *node = tree->nodes;
    int moves[MAX_TREE_DEPTH], depth = 0;
    pthread_mutex_lock(&tree->lock);
    if (tree->count > tree->capacity - tree->capacity / 4) {
        pthread_mutex_unlock(&tree->lock);
        return false;
    }
    for (node->pending++; node->child_count && depth < MAX_TREE_DEPTH && (!depth || !node->outlook);
         node->pending++) {
        node = !depth && first >= 0 ? tree->nodes + node->first_child + first
                                    : select_child(tree, node);
        moves[depth++] = node->move;
        path[depth] = node;
    }
    if (!node->visits) {
        Leaf leaf;
        pthread_mutex_unlock(&tree->lock);
        game->evaluate(game->context, thread, moves, depth, &leaf);
        pthread_mutex_lock(&tree->lock);
        if (!node->visits)
            expand(tree, node, &leaf);
    }
    for (; depth >= 0; depth--) {
        path[depth]->pending--;
        path[depth]->visits++;
        if (path[depth] != node) {
            update_value(tree, path[depth]);
            update_record(tree, path[depth], path[depth + 1]);
        }
    }
    pthread_mutex_unlock(&tree->lock);
    return true;
}

/* Visits count most, but a move that has just proved better need not wait for them. */
static float merit_of(const TreeNode *child)
{
    if (!child->visits)
        return child->prior - 1e5F;
    float proof = child->outlook == PROVED_LOSS ? 1e4F : child->outlook == PROVED_WIN ? -1e4F : 0;
    return proof + logf((float)child->visits + child->prior) -
           child->value.utility / hundredths(TREE_RANKING_SCALE);
}

int tree_ranking(const Tree *tree, const TreeNode *node, const TreeNode *ranked[MAX_CHILDREN])
{
    for (int i = 0; i < node->child_count; i++) {
        const TreeNode *child = tree->nodes + node->first_child + i;
        int place = i;
        for (; place && merit_of(ranked[place - 1]) < merit_of(child); place--)
            ranked[place] = ranked[place - 1];
        ranked[place] = child;
    }
    return node->child_count;
}
