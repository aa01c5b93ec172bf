/* Runs a Search on its tree. */
#pragma once

#include "search/search.h"

/* Grows the tree, which must have a root with children, on all threads until a limit is reached.
 * `publish` is called on the asking thread: now and then if there is a listener, and at the end. */
void run_tree_search(Search *search, const TreeGame *game, void (*publish)(void *context));

/* Fills the search's result from the tree. */
void read_tree(Search *search);
