/* A session's record, and its place in it. Moves are made on the session's game alone, which is
 * quick, and each function here first enters them in the tree. A move that leaves the line starts a
 * variation. */
#pragma once

#include "protocol/session.h"

/* The tree, and the node of the position in hand. NULL if memory ran out. */
GameTree *session_tree(Session *session, int *node, Error *error);
/* The same, for a change that must be kept when the game is written out. */
GameTree *session_edit_tree(Session *session, int *node, Error *error);

/* The moves stay in the tree. */
bool session_undo(Session *session, int count, Error *error);
bool session_go_to(Session *session, int node, Error *error);
/* Makes the line to the node the main line. */
bool session_promote(Session *session, int node, Error *error);
/* Removes a node and all below it. If the position in hand is among those, it goes to their parent.
 */
bool session_delete(Session *session, int node, Error *error);

/* A game with all that belongs to it, kept while the session is used for another. */
typedef struct {
    Game game;
    SessionTree tree;
    Clock clocks[2];
} SetAside;

bool session_set_aside(Session *session, SetAside *aside, Error *error);
void session_bring_back(Session *session, SetAside *aside);

/* Takes the record over, and goes to the end of its main line. */
bool session_take_record(Session *session, Record *record, Error *error);
/* The same for the `number`th game of a file. `warning` gets what is amiss with it, if anything. */
bool session_load(Session *session, const char *path, int number, Text *warning, Error *error);
/* What is written out: the session's record, or `line` filled with the game in hand. NULL on
 * failure. */
Record *session_record(Session *session, Record *line, Error *error);
bool session_write(Session *session, Text *sgf, Error *error);
bool session_save(Session *session, const char *path, Error *error);

/* The result of the position in hand. At the end of a loaded game, that may be a resignation or a
 * loss on time that only the record tells of. Returns whether the game has ended. */
bool session_add_result(Session *session, Text *out);

/* A node's move, as "b f5", or nothing if it has none. */
void session_add_node_move(const Session *session, int node, Text *out);
