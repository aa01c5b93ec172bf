/* Between a tree and the games that its lines make. */
#pragma once

#include "games/game.h"
#include "games/records/game_tree.h"

/* Where a game's turns lie in a tree. A forced pass needs no node, so it may leave the place as it
 * was. A zeroed Path is empty. */
typedef struct {
    int *nodes; /* By the number of turns made. */
    int count;  /* One more than the turns that it covers. */
    size_t capacity;
} Path;

static inline int path_end(const Path *path)
{
    return path->count ? path->nodes[path->count - 1] : 0;
}

void path_free(Path *path);

/* Plays from the root to the node. `path` may be NULL. A failure changes neither it nor the game.
 */
bool replay_line(const GameTree *tree, const Rules *rules, const Setup *setup, int node, Game *game,
                 Path *path, Error *error);

/* Follows those of the game's turns that the path does not cover yet, and adds the nodes that the
 * tree lacks. With `as_main_line`, they come before their siblings. */
bool extend_line(GameTree *tree, const Game *game, Path *path, bool as_main_line, Error *error);

/* Gives the root of a tree that did not come from SGF what says how its game starts. */
void write_root_header(GameTree *tree, const Game *game);

/* The child that makes this move, perhaps by way of nodes that change nothing; 0 if there is none.
 */
int find_child(const GameTree *tree, int node, const Game *game, Colour colour, const char *value);
