/* The root of a search with few evaluations, for self-play. Moves that are drawn by Gumbel noise
 * get a first look, and the policy is improved by the values found (Danihelka and others, "Policy
 * improvement by planning with Gumbel", 2022). The other visits go where the tree search sends
 * them, which finds better moves in Dots than that paper's sequential halving. */
#pragma once

#include "search/tree/tree.h"
#include "support/random.h"

/* Searches a tree that has just been started, and returns the number of the root's child to play.
 * `improved` gets the improved policy, by child. */
int gumbel_search(Tree *tree, const TreeGame *game, int visits, Random *random,
                  float improved[MAX_CHILDREN]);
