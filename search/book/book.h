/* The opening book, for any game: a set of positions by symmetric key, each with a score. Moves
 * are not stored. They are found by playing each legal one, so transpositions, symmetries and
 * passes need no special care. */
#pragma once

#include "search/module.h"
#include "support/io/stored.h"
#include "support/random.h"

enum { BOOK_UNIT = 16 }; /* One disc or dot in an entry's scores. */

/* Scores are for the side to move. */
typedef struct {
    uint64_t key;
    int16_t score;     /* By negamax over the entries that follow it, or else `searched`. */
    int16_t searched;  /* What a search said of the position itself. */
    uint16_t depth;    /* Of that search. */
    uint16_t expanded; /* 1 if its best moves all lead to entries. */
} BookEntry;

/* Entries are in order of their keys. A zeroed Book is empty, and belongs to no game. */
typedef struct {
    const Rules *rules;
    const BookEntry *entries;
    size_t count;
    Stored file;
    BookEntry *edited; /* Holds the entries once they have been changed. */
    size_t capacity;
} Book;

/* A NULL path gives the book that is linked in. On failure the old book stays. */
bool book_load(Book *book, const SearchModule *module, const char *path, Error *error);
bool book_save(const Book *book, const char *path, Error *error);
void book_free(Book *book);

uint64_t book_key(const Game *game, Colour mover);
const BookEntry *book_find(const Book *book, uint64_t key);
size_t book_count_expanded(const Book *book);

/* Of two entries for one position, the deeper search stands. */
bool book_add(Book *book, BookEntry entry, Error *error);
bool book_merge(Book *book, const Book *other, Error *error);

typedef struct {
    int move;
    const BookEntry *entry; /* Of the position after it. */
} BookMove;

/* The moves that lead to entries, best first; none unless the position is expanded. */
int book_moves(const Book *book, const Game *game, Colour mover, BookMove moves[MAX_LINES]);

static inline double book_move_score(BookMove move)
{
    return (double)-move.entry->score / BOOK_UNIT;
}

/* How far the book sees: the length of its best line, plus the depth of the search at its end. 0 if
 * that is not known. */
int book_reach(const Book *book, const Game *game, Colour mover);

/* Picks among the moves that lose at most `loss` to the best. A move that is within half a point
 * of a draw is worth `draw` more to the mover. False if the book has no move. */
bool book_choose(const Book *book, const Game *game, Colour mover, double loss, double draw,
                 Random *random, Pv *line);
