/* The root of a search with few evaluations, for self-play: sequential halving among moves drawn by
 * Gumbel noise (Danihelka and others, "Policy improvement by planning with Gumbel", 2022). */
#pragma once

#include "search/tree/tree.h"
#include "support/random.h"

/* Searches a tree that has just been started, and returns the number of the root's child to play.
 * `improved` gets the improved policy, by child. */
int gumbel_search(Tree *tree, const TreeGame *game, int visits, Random *random,
                  float improved[MAX_CHILDREN]);
