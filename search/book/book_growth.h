/* Making a book: drop-out expansion, learning from games, and scoring by negamax. */
#pragma once

#include "search/player.h"

typedef struct {
    Book *book;
    Player *player; /* Does the searching. */
    Limits limits;
    Listener listener;
} Growth;

enum { EXPANDED_MOVES = 3 };

/* Adds the position and its best `count` moves. Nothing is added if the search is interrupted. */
bool book_expand_moves(Growth *growth, const Game *game, int count, Error *error);
/* The same with EXPANDED_MOVES. */
bool book_expand(Growth *growth, const Game *game, Error *error);

/* Adds every line of `plies` moves from `game`, and the best move after each. It counts `searches`
 * down, and has finished if some are left. */
bool book_widen(Growth *growth, Game *game, int plies, int *searches, Error *error);

/* Adds the first `moves` moves of a game, expanding every position on the way. */
bool book_learn_game(Growth *growth, const Game *game, int moves, Error *error);

/* Gives every expanded entry that can be reached from `root` the score of its best move, unless its
 * own search saw further. */
bool book_negamax(Book *book, const Game *root, Error *error);

/* The same for a book whose expanded entries' own scores mean nothing. */
bool book_rescore(Book *book, const Game *root, Error *error);

/* Saves the book, after merging in what another process may have added to the file meanwhile. */
bool book_update_file(Book *book, const Game *root, const char *path, Error *error);

/* Walks the book from `root`, and visits each position once, by its cheapest path. A path costs
 * what its moves lose against the best ones, more if both sides lose, plus `ply_cost` a move.
 * Cheaper positions come first, which is the order that drop-out expansion wants. The visitor must
 * leave the book alone; it returns false to end the walk. The root has no parent. */
typedef bool BookVisitor(void *context, const Game *game, const BookEntry *entry,
                         const BookEntry *parent);
bool book_walk(const Book *book, const Game *root, double ply_cost, BookVisitor *visit,
               void *context, Error *error);
