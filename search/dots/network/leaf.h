/* What both of the network's searches know about a position. */
#pragma once

#include "eval/dots/network/layers.h"
#include "search/dots/root.h"

/* What a kept tree was grown for. */
typedef struct {
    int width, height, symmetry;
    Colour mover;
    bool heeds_grounding, hastens;
    uint64_t dots_key; /* Of the real position, which is not turned. */
    Points bases;
} TreeOrigin;

/* Moves commute, so a search meets many positions more than once. */
enum { KNOWN_LEAVES = 2048 };

typedef struct {
    uint64_t key;
    Leaf leaf;
} KnownPosition;

/* Each thread's scratch memory. Only thread 0's root is used, and it is read-only during a search.
 */
typedef struct {
    _Alignas(64) NetworkPosition root;
    NetworkPosition position;
    int symmetry;       /* That turned the real position into the root. */
    GroundingRace race; /* This and the next two are turned likewise. */
    int also;           /* Limits.also, or 0. */
    Restrictions restrictions;
    TreeOrigin origin;
    uint64_t
        search_number; /* Part of each key, so that no position is known from another search. */
    KnownPosition known[KNOWN_LEAVES];
    /* These three lie after it. */
    NetworkMemory *network;
    Layers *baselines[2]; /* By the side to move: the first position that it was judged in. */
} NetworkScratch;

size_t network_scratch_size(const void *network);
/* Readies it for a new root. It was zeroed once. */
void start_scratch(NetworkScratch *scratch, const DotsNetwork *network);

typedef struct {
    const DotsNetwork *network;
    CpuPath cpu;
    bool plays_to_win; /* Self-play is for the score alone. */
    bool heeds_grounding;
    bool hastens[2];    /* By colour: it has all but won, and makes for the edge to end the game. */
    int least_moves;    /* A leaf lists the likely moves, and at least this many. */
    const Points *only; /* If it is not NULL or empty, a leaf lists just these. */
    const Restrictions *restrictions;
    bool is_root;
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
