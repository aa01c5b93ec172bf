/* The syntax that SGF and GGF share: nodes of NAME[value] properties in a tree. Neither reading nor
 * writing recurses. */
#pragma once

#include "games/records/game_tree.h"

enum { MAX_NESTING = 10000 };

/* `text` starts at the opening bracket. After a failure the tree holds what came before it. */
bool parse_tree(const Text *text, bool wants_variations, GameTree *tree, Error *error);

/* Adds the tree, but for the node `left_out` if that is not 0. */
void write_tree(const GameTree *tree, int left_out, Text *out);

/* Adds NAME[value] with the value escaped; nothing if it is empty. */
void write_property(Text *out, const char *name, const char *value);
