/* The network's tree search, which serves when no depth is given. */
#include "search/tree/growth.h"

#include <math.h>

#include "games/dots/symmetry.h"
#include "search/dots/network/leaf.h"

enum { LEAST_ROOT_MOVES = 24 };
/* Waiting for more drags a game out by hundreds of moves. Much less may cost wins. */
static const double DECIDED_CHANCE = 0.97;

void evaluate_in_tree(void *network_tree, int thread, const int *moves, int count, Leaf *leaf)
{
    const NetworkTree *tree = network_tree;
    NetworkScratch *scratch = tree->scratch[thread];
    const NetworkPosition *root = &((const NetworkScratch *)tree->scratch[0])->root;
    /* In a kept tree the first leaves are deep, and would be far from most of the others. */
    if (count > 1 && !scratch->baselines[root->dots.to_move ^ count % 2]->has_pass)
        evaluate_in_tree(network_tree, thread, moves, count % 2, leaf);
    position_copy(&scratch->position, root);
    /* By Polish rules a kept tree may have foreseen a capture a little differently. */
    for (int i = 0;
         i < count && field_is_free(&scratch->position.dots.field, point_of_move(moves[i])); i++)
        position_play(&scratch->position, moves[i]);
    /* Self-play needs more of a position than its leaf. */
    bool may_share = tree->search && !tree->options.restrictions;
    uint64_t key = position_key(&scratch->position) + scratch->search_number;
    KnownPosition *known = &scratch->known[key % KNOWN_LEAVES];
    if (may_share && known->key == key) {
        *leaf = known->leaf;
        return;
    }
    judge_leaf(&tree->options, scratch, leaf);
    if (may_share)
        *known = (KnownPosition){key, *leaf};
}

/* The node of the search's position, or -1. Its moves close no chain at a cost. */
static int find_kept_node(const Search *search, const TreeOrigin *origin)
{
    const Field *field = &((const DotsPosition *)search->position)->field;
    int moves[MOST_KEPT_PLIES],
        count = dots_put_since(search, origin->dots_key, origin->mover, moves);
    for (int i = 0; i < count; i++)
        moves[i] = turned_point(moves[i], field->width, field->height, origin->symmetry);
    return count < 0 ? -1 : tree_follow(search->tree, moves, count);
}

/* The network's spread is mostly that of rare large captures. By Russian rules most games see no
 * more of those, so a lead of a dot or two holds more often than it says, and the more so the more
 * dots have been put. A large lead falls only to such a capture, so there the correction fades. The
 * numbers are fitted to self-play, which scripts/calibration.py checks. */
static double in_real_play(double chance, const DotsPosition *position)
{
    const double holding = 0.06, fading = 2.2;
    if (family_of(&position->setup) != FAMILY_RUSSIAN || chance <= 0 || chance >= 1)
        return chance;
    double log_odds = log(chance / (1 - chance));
    log_odds += holding * sqrt(position->field.dot_count) * tanh(2 * log_odds) /
                (1 + pow(log_odds / fading, 2));
    return 1 / (1 + exp(-log_odds));
}

/* Safely ahead, a player grounds its dots and does not hunt for more. Analysis is for the score. */
static bool should_hasten(const Search *search, Estimate estimate)
{
    const DotsPosition *position = search->position;
    return search->limits.hurry && family_of(&position->setup) == FAMILY_RUSSIAN &&
           in_real_play(estimate.chance, position) >= DECIDED_CHANCE &&
           field_lead(&position->field, search->mover) >
               komi_against(&position->setup, search->mover);
}

static TreeOrigin origin_of(const Search *search, const LeafOptions *options)
{
    const NetworkScratch *scratch = search->scratch[0];
    const DotsPosition *root = &scratch->root.dots, *real = search->position;
    return (TreeOrigin){root->field.width,     root->field.height,
                        scratch->symmetry,     root->to_move,
                        scratch->race.is_open, options->hastens[root->to_move],
                        real->field.dots_key,  root->field.bases};
}

/* By Polish rules the dots do not tell which chains have been closed since. */
static bool may_lead_to(const TreeOrigin *origin, const NetworkScratch *scratch)
{
    const DotsPosition *root = &scratch->root.dots;
    return origin->width == root->field.width && origin->height == root->field.height &&
           origin->heeds_grounding == scratch->race.is_open &&
           (family_of(&root->setup) == FAMILY_RUSSIAN ||
            memcmp(&origin->bases, &root->field.bases, sizeof origin->bases) == 0);
}

static bool reuse_tree(Search *search, LeafOptions *options)
{
    Tree *tree = search->tree;
    const NetworkScratch *scratch = search->scratch[0];
    const TreeOrigin *origin = &scratch->origin;
    const Field *field = &scratch->root.dots.field;
    if (!may_lead_to(origin, scratch) || points_next(&scratch->race.defences, 0))
        return false;
    int found = find_kept_node(search, origin);
    if (found < 0 || tree->nodes[found].child_count < max_int(search->limits.lines, 1))
        return false;
    bool hastens = should_hasten(search, tree->nodes[found].value);
    if (hastens != origin->hastens || (hastens && origin->mover != search->mover))
        return false;
    options->hastens[search->mover] = hastens;
    for (int i = 0; i < tree->nodes[found].child_count; i++) {
        int move = point_of_move(tree->nodes[tree->nodes[found].first_child + i].move);
        if (!field_is_free(field, move) || field_is_suicide(field, search->mover, move))
            return false;
    }
    tree_reroot(tree, found);
    return true;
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
    NetworkScratch *scratch = search->scratch[0];
    Tree *tree = search->tree;
    NetworkTree game = {.scratch = search->scratch, .search = search};
    tree->count = search->limits.has_also || search->limits.restrictions ? 0 : tree->count;
    if (tree->count)
        game.options = set_network_root(search, race, scratch->origin.symmetry);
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
    scratch->origin = origin_of(search, &game.options);
    if (tree->nodes->child_count)
        run_tree_search(search, &(TreeGame){evaluate_in_tree, &game}, publish);
    else
        finish_result(search, &game.options);
    tree->count = search->limits.restrictions ? 0 : tree->count;
    return tree->nodes->value.score;
}
