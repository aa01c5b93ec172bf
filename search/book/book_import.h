/* Other books, added to one of cordon's. */
#pragma once

#include "search/book/book.h"
#include "support/io/stream.h"

/* Entries in any order, perhaps with repeats. A zeroed list is empty. */
struct BookList {
    BookEntry *entries;
    size_t count, capacity;
    bool needs_negamax; /* Its scores are not yet those of its best moves. */
};

bool book_list_add(BookList *list, uint64_t key, double score, int depth, bool expanded,
                   Error *error);

typedef struct {
    const Game *root;  /* Where lines of moves start. */
    int depth;         /* For lines that give none. */
    bool scores_black; /* Their scores are Black's, not the mover's. */
    const char *encoding;
    size_t conflicts; /* Counts the positions that came with another score at the same depth. */
} BookImport;

/* Reads a book of cordon's, its export, lines of moves with scores, or one of the game's own
 * foreign formats. In a conflict the book's score stays, or the file's lowest. On failure the book
 * is as it was. */
bool book_import(Book *book, const char *path, BookImport *import, Error *error);
