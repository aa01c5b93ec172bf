#include "search/dots/network/loss_tree.h"

void start_loss_tree(LossTree *kept, NetworkTree *game, const Tree *tree)
{
    kept->game = game;
    kept->tree = tree;
    kept->count = 0;
}

void evaluate_and_keep(void *loss_tree, int thread, const int *moves, int count, Leaf *leaf)
{
    LossTree *kept = loss_tree;
    evaluate_in_tree(kept->game, thread, moves, count, leaf);
    if (kept->count == MOST_KEPT_LEAVES)
        return;
    const NetworkScratch *scratch = kept->game->scratch[thread];
    kept->nodes[kept->count] = tree_follow(kept->tree, moves, count);
    expected_losses(scratch->network, &kept->losses[kept->count++]);
}

float add_losses_below(const LossTree *kept, const TreeNode *node, float share, Losses *sum)
{
    int slot = 0;
    while (slot < kept->count && kept->tree->nodes + kept->nodes[slot] != node)
        slot++;
    if (slot == kept->count)
        return 0;
    float shares[MAX_CHILDREN], own = share;
    tree_shares(kept->tree, node, shares);
    for (int i = 0; i < node->child_count; i++)
        if (shares[i] > 0)
            own -= add_losses_below(kept, kept->tree->nodes + node->first_child + i,
                                    share * shares[i], sum);
    const Field *field = &((const NetworkScratch *)kept->game->scratch[0])->root.dots.field;
    mix_losses(field, 1, sum, own, &kept->losses[slot]);
    return share;
}
