/* What both of the network's searches know about a position. */
#pragma once

#include "eval/dots/network/baseline.h"
#include "search/dots/root.h"

/* Each thread's scratch memory. Only thread 0's root is used, and it is read-only during a search.
 */
typedef struct {
    ForcedPosition root, position;
    int symmetry;       /* That turned the real position into the root. */
    GroundingRace race; /* This and the next are turned likewise. */
    int also;           /* Limits.also, or 0. */
    NetworkMemory network;
    Baseline baselines[2]; /* By the side to move: the first position that it was judged in. */
} NetworkScratch;

typedef struct {
    const DotsNetwork *network;
    CpuPath cpu;
    bool plays_to_win; /* Self-play is for the score alone. */
    bool heeds_grounding;
    bool hastens[2];    /* By colour: it has all but won, and makes for the edge to end the game. */
    int least_moves;    /* A leaf lists the likely moves, and at least this many. */
    const Points *only; /* If it is not NULL or empty, a leaf lists just these. */
} LeafOptions;

/* Judges scratch->position. */
void judge_leaf(const LeafOptions *options, NetworkScratch *scratch, Leaf *leaf);

/* Sets thread 0's root from the search's position, and gives the options for the nodes below it. */
LeafOptions set_network_root(Search *search, const GroundingRace *race, int symmetry);
/* Judges that root. It has moves unless no dot is worth putting. */
void judge_root(Search *search, LeafOptions options, int least_moves, Leaf *leaf);
/* Turns the result's moves back, and adds the losses if they are wanted. */
void finish_result(Search *search, const LeafOptions *options);

size_t network_worker_size(void);
DotsSearch network_alpha_beta, network_tree_search;

/* For a TreeGame. */
typedef struct {
    LeafOptions options;
    void *const *scratch; /* By thread. */
    Search *search;       /* NULL in self-play. */
} NetworkTree;

void evaluate_in_tree(void *network_tree, int thread, const int *moves, int count, Leaf *leaf);

/* How to turn the field. Analysis takes its canonical form, so that mirror images get equal scores.
 * In play the seed chooses, which varies the games at no cost. */
int choose_symmetry(const Search *search);
