/* The network's tree search, which serves when no depth is given. */
#include "search/tree/tree_search.h"

#include <math.h>

#include "games/dots/symmetry.h"
#include "search/dots/network/leaf.h"

enum { REUSED_PLIES = 2, LEAST_ROOT_MOVES = 24 };
static const float DECIDED_CHANCE = 0.97F;

void evaluate_in_tree(void *network_tree, int thread, const int *moves, int count, Leaf *leaf)
{
    const NetworkTree *tree = network_tree;
    NetworkScratch *scratch = tree->scratch[thread];
    const ForcedPosition *root = &((const NetworkScratch *)tree->scratch[0])->root;
    /* In a kept tree the first leaves are deep, and would be far from most of the others. */
    if (count > 1 && !scratch->baselines[root->dots.to_move ^ count % 2].count)
        evaluate_in_tree(network_tree, thread, moves, count % 2, leaf);
    forced_copy(&scratch->position, root);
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

/* Far ahead, a player grounds its dots and does not hunt for more. Analysis is for the score. */
static bool should_hasten(const Search *search, Estimate estimate)
{
    const DotsPosition *position = search->position;
    return search->limits.hurry && family_of(&position->setup) == FAMILY_RUSSIAN &&
           estimate.chance >= DECIDED_CHANCE &&
           field_lead(&position->field, search->mover) >
               komi_against(&position->setup, search->mover);
}

/* Tree.context holds what the tree cannot be used without, and in its low bits how it was turned,
 * who moved first, and whether that side hastened. */
enum { MOVER_BIT = 3, HASTE_BIT = 4, CONTEXT_SHIFT = 5 };

static uint64_t context_of(const NetworkScratch *scratch)
{
    const DotsPosition *root = &scratch->root.dots;
    uint64_t setup =
        (uint64_t)point_of(root->field.width, root->field.height) << 1 | scratch->race.is_open;
    return setup << CONTEXT_SHIFT | (uint64_t)root->to_move << MOVER_BIT |
           (uint64_t)scratch->symmetry;
}

static bool reuse_tree(Search *search, LeafOptions *options)
{
    Tree *tree = search->tree;
    const NetworkScratch *scratch = search->scratch[0];
    const Field *field = &scratch->root.dots.field;
    if ((tree->context ^ context_of(scratch)) >> CONTEXT_SHIFT ||
        points_next(&scratch->race.defences, 0))
        return false;
    Colour last_mover = (Colour)(tree->context >> MOVER_BIT & 1);
    int found = find_descendant(tree, 0, last_mover, search->mover,
                                tree->root_key ^ field->dots_key, REUSED_PLIES);
    if (found < 0 || tree->nodes[found].child_count < max_int(search->limits.lines, 1))
        return false;
    bool hastens = should_hasten(search, tree->nodes[found].value);
    if (hastens != (tree->context >> HASTE_BIT & 1) || (hastens && last_mover != search->mover))
        return false;
    options->hastens[search->mover] = hastens;
    for (int i = 0; i < tree->nodes[found].child_count; i++) {
        int move = tree->nodes[tree->nodes[found].first_child + i].move;
        if (!field_is_free(field, move) || field_is_suicide(field, search->mover, move))
            return false;
    }
    tree_reroot(tree, found);
    return true;
}

/* The network learns from games with random moves, where a lead is less safe than in real play. By
 * Russian rules its spread also covers later dots, which the score leaves out; that exponent is
 * read off scripts/calibration.py. */
static double in_real_play(double chance, const DotsPosition *position)
{
    double sharpness = family_of(&position->setup) == FAMILY_RUSSIAN ? 1.85 : 1.2;
    return pow(chance, sharpness) / (pow(chance, sharpness) + pow(1 - chance, sharpness));
}

static void publish(void *network_tree)
{
    NetworkTree *tree = network_tree;
    read_tree(tree->search);
    Analysis *result = tree->search->result;
    for (int i = 0; i < result->count; i++)
        result->lines[i].chance = in_real_play(result->lines[i].chance, tree->search->position);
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
    if (!tree->count || !reuse_tree(search, &game.options)) {
        Leaf root;
        int least_moves = max_int(search->limits.lines, LEAST_ROOT_MOVES);
        game.options = set_network_root(search, race, choose_symmetry(search));
        judge_root(search, game.options, least_moves, &root);
        game.options.hastens[search->mover] = should_hasten(search, root.estimate);
        if (game.options.hastens[search->mover])
            judge_root(search, game.options, least_moves, &root);
        search_must_stop(search, 0, 1);
        tree_start(tree, &root);
    }
    search->limits.also = scratch->also;
    tree->context = context_of(scratch) | (uint64_t)game.options.hastens[search->mover]
                                              << HASTE_BIT;
    tree->root_key = scratch->root.dots.field.dots_key;
    if (tree->nodes->child_count)
        run_tree_search(search, &(TreeGame){evaluate_in_tree, &game}, publish);
    else
        finish_result(search, &game.options);
    return tree->nodes->value.score;
}
