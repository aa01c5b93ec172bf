/* The positions that people's games reach most, for a book to follow. */
#pragma once

#include "search/book/book_growth.h"
#include "search/study/line_graph.h"

/* Visits, depth first from `root`, each position that at least `least_games` lines reach. Its entry
 * is NULL if the book lacks it, and no parent is given. */
bool walk_popular_lines(const Book *book, const LineGraph *games, const Game *root, int least_games,
                        BookVisitor *visit, void *context, Error *error);
