/* The network's tree search, which serves when no depth is given. */
#include "search/tree/tree_search.h"

#include <math.h>

#include "games/dots/symmetry.h"
#include "search/dots/network/leaf.h"

enum { REUSED_PLIES = 2 };

void evaluate_in_tree(void *network_tree, int thread, const int *moves, int count, Leaf *leaf)
{
    const NetworkTree *tree = network_tree;
    NetworkScratch *scratch = tree->scratch[thread];
    forced_copy(&scratch->position, &((const NetworkScratch *)tree->scratch[0])->root);
    /* By Polish rules a kept tree may have foreseen a capture a little differently. */
    for (int i = 0; i < count && field_is_free(&scratch->position.dots.field, moves[i]); i++)
        forced_play(&scratch->position, moves[i]);
    judge_leaf(&tree->options, scratch, leaf);
}

/* The node, at most `plies` below, whose moves add the dots of `key` and leave `wanted` to move; or
 * -1. */
static int find_descendant(const Tree *tree, int index, Colour mover, Colour wanted, uint64_t key,
                           int plies)
{
    const TreeNode *node = &tree->nodes[index];
    if (!key)
        return mover == wanted ? index : -1;
    int found = -1;
    for (int child = node->first_child;
         plies && found < 0 && child < node->first_child + node->child_count; child++)
        found = find_descendant(tree, child, opponent(mover), wanted,
                                key ^ dot_key(tree->nodes[child].move, mover), plies - 1);
    return found;
}

/* Tree.context holds what the tree cannot be used without, and in its low bits how it was turned
 * and who moved first. */
enum { MOVER_BIT = 3, CONTEXT_SHIFT = 4 };

static uint64_t context_of(const NetworkScratch *scratch)
{
    const DotsPosition *root = &scratch->root.dots;
    uint64_t setup =
        (uint64_t)point_of(root->field.width, root->field.height) << 1 | scratch->race.is_open;
    return setup << CONTEXT_SHIFT | (uint64_t)root->to_move << MOVER_BIT |
           (uint64_t)scratch->symmetry;
}

static bool reuse_tree(Search *search)
{
    Tree *tree = search->tree;
    const NetworkScratch *scratch = search->scratch[0];
    const Field *field = &scratch->root.dots.field;
    if ((tree->context ^ context_of(scratch)) >> CONTEXT_SHIFT ||
        points_next(&scratch->race.defences, 0))
        return false;
    int found = find_descendant(tree, 0, (Colour)(tree->context >> MOVER_BIT & 1), search->mover,
                                tree->root_key ^ field->dots_key, REUSED_PLIES);
    if (found < 0 || tree->nodes[found].child_count < max_int(search->limits.lines, 1))
        return false;
    for (int i = 0; i < tree->nodes[found].child_count; i++) {
        int move = tree->nodes[tree->nodes[found].first_child + i].move;
        if (!field_is_free(field, move) || field_is_suicide(field, search->mover, move))
            return false;
    }
    tree_reroot(tree, found);
    return true;
}

/* The network learns from games with random moves, where a lead is less safe than in real play. The
 * exponent is read off scripts/calibration.py. */
static double in_real_play(double chance)
{
    const double sharpness = 2;
    return pow(chance, sharpness) / (pow(chance, sharpness) + pow(1 - chance, sharpness));
}

static void publish(void *network_tree)
{
    NetworkTree *tree = network_tree;
    read_tree(tree->search);
    Analysis *result = tree->search->result;
    for (int i = 0; i < result->count; i++)
        result->lines[i].chance = in_real_play(result->lines[i].chance);
    finish_result(tree->search, &tree->options);
    if (!atomic_load(&tree->search->stopped))
        search_report(tree->search);
}

double network_tree_search(Search *search, const GroundingRace *race)
{
    const NetworkScratch *scratch = search->scratch[0];
    Tree *tree = search->tree;
    NetworkTree game = {.scratch = search->scratch, .search = search};
    tree->count = search->limits.has_also ? 0 : tree->count;
    if (tree->count)
        game.options = set_network_root(search, race, (int)(tree->context % FIELD_SYMMETRIES));
    if (!tree->count || !reuse_tree(search)) {
        Leaf root;
        game.options = set_network_root(search, race, choose_symmetry(search));
        judge_root(search, game.options, search->limits.lines, &root);
        search_must_stop(search, 0, 1);
        tree_start(tree, &root);
    }
    search->limits.also = scratch->also;
    tree->context = context_of(scratch);
    tree->root_key = scratch->root.dots.field.dots_key;
    if (tree->nodes->child_count)
        run_tree_search(search, &(TreeGame){evaluate_in_tree, &game}, publish);
    else
        finish_result(search, &game.options);
    return tree->nodes->value.score;
}
