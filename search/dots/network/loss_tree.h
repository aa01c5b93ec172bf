/* The losses that a search expects: those of its leaves, mixed as the tree mixes their scores. They
 * make a steadier label than the rest of one game does. */
#pragma once

#include "search/dots/network/leaf.h"

/* Leaves beyond this many count as their parents do. */
enum { MOST_KEPT_LEAVES = 512 };

typedef struct {
    NetworkTree *game;
    const Tree *tree;
    int count;
    int nodes[MOST_KEPT_LEAVES];
    Losses losses[MOST_KEPT_LEAVES];
} LossTree;

/* For one thread, and a tree that has just been started. */
void start_loss_tree(LossTree *kept, NetworkTree *game, const Tree *tree);
/* For a TreeGame: judges a leaf as evaluate_in_tree does, and keeps its losses. */
void evaluate_and_keep(void *loss_tree, int thread, const int *moves, int count, Leaf *leaf);

/* Adds `share` times the losses below a node other than the root. Returns the share that it added:
 * 0 if the node's were not kept. */
float add_losses_below(const LossTree *kept, const TreeNode *node, float share, Losses *sum);
