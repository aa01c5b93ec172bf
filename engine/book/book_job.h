/* What the actions of cordon book share. */
#pragma once

#include "engine/options.h"
#include "search/book/book_growth.h"
#include "search/study/line_graph.h"

typedef struct {
    Session *session;
    Book book;
    const char *path;
    Text target; /* Where it is saved: the path, or a shard's own file. */
    Operands others;
    int positions, moves, all_lines;
    double ply_cost;
    Shard shard;
    bool skipped_any, scores_black;
} BookJob;

static inline Growth growth_into(BookJob *job, Book *book)
{
    Player *player = &job->session->player;
    Limits limits = limits_or(player->limits, player_module(player, book->rules)->review.limits);
    return (Growth){book, player, limits, {0}};
}

/* First along the lines of `games`, which may be empty, and then by drop-out expansion. */
bool grow_book(BookJob *job, const LineGraph *games, Error *error);
