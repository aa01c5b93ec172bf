/* A best-first search tree (PUCT) for a game whose evaluation gives a value and priors. All threads
 * share it under one lock, which is cheap beside an evaluation, and it is kept between moves.
 *
 * A node's value is not the mean of its visits: it is worked out from its children's, weighted by
 * their visits and against those that have proved much worse than the best. So trying a blunder
 * does not spoil the node above it.
 *
 * Distant fights are nearly independent, so a move tends to fare alike in many lines. Its *record*
 * over the whole tree stands in for the visits that it has not had in this one. */
#pragma once

#include <pthread.h>
#include <stdint.h>

#include "support/error.h"

enum { MAX_CHILDREN = 64, MAX_TREE_DEPTH = 96, RECORD_SLOTS = 4096 };

/* For the side to move. The search maximises the utility, which counts in the units of the score.
 */
typedef struct {
    float utility, score, chance;
} Estimate;

typedef enum { UNPROVED, PROVED_WIN, PROVED_LOSS } Outlook;

typedef struct {
    int move;
    float prior;
} PriorMove;

/* What the game makes of a position. With no moves, the tree ends there. */
typedef struct {
    Estimate estimate;
    Outlook outlook;
    int count;
    PriorMove moves[MAX_CHILDREN]; /* The likeliest first. */
} Leaf;

/* Keeps the likeliest `most`, in order. */
void leaf_add(Leaf *leaf, PriorMove move, int most);

/* A node's children lie side by side, and after it. */
typedef struct {
    Estimate own, value;
    float variance;  /* Of the utilities below it. */
    float advantage; /* Its utility less its parent's, as it stands in its move's record. */
    float prior,
        flat_prior; /* A search is there to doubt the prior, so it explores by a flatter one. */
    int32_t visits, first_child;
    union {
        int32_t pending; /* Threads on their way through it. */
        int32_t
            new_parent; /* While the tree is compacted: its parent's new place plus one, or 0. */
    };
    int16_t move;
    uint8_t child_count, outlook;
    bool side; /* Of the player who made the move. It alternates. */
} TreeNode;

typedef struct {
    double advantages;
    int count;
} MoveRecord;

/* The root is node 0. A zeroed Tree has no memory yet. */
typedef struct {
    TreeNode *nodes;
    MoveRecord (*records)[2]; /* By move and side. They share the nodes' allocation. */
    int count, capacity;      /* A count of 0 is no tree. */
    pthread_mutex_t lock;
} Tree;

typedef struct {
    /* Judges the position that `moves` lead to from the root. Called without the lock. */
    void (*evaluate)(void *context, int thread, const int *moves, int count, Leaf *leaf);
    void *context;
} TreeGame;

/* Takes memory if the tree has none. It is not resident until it is used. */
bool tree_allocate(Tree *tree, size_t bytes, Error *error);
void tree_free(Tree *tree);

void tree_start(Tree *tree, const Leaf *root);
/* The node that the moves lead to from the root, or -1. */
int tree_follow(const Tree *tree, const int *moves, int count);
/* Makes a node the root, and drops all but what lies below it. */
void tree_reroot(Tree *tree, int node);
/* Drops the least visited branches until half the memory is free. No thread may be searching. */
void tree_compact(Tree *tree);

/* Adds one visit, through the root's child number `first`, or the most promising if that is -1.
 * False if the tree is too full for it. */
bool tree_visit(Tree *tree, const TreeGame *game, int thread, int first);

/* What each child counts for in the value of an unproved node. The rest is its own estimate. */
void tree_shares(const Tree *tree, const TreeNode *node, float shares[MAX_CHILDREN]);

/* Lists a node's children, best first. Hold the lock if threads are searching. */
int tree_ranking(const Tree *tree, const TreeNode *node, const TreeNode *ranked[MAX_CHILDREN]);

static inline Estimate for_opponent(Estimate estimate)
{
    return (Estimate){-estimate.utility, -estimate.score, 1 - estimate.chance};
}
