/* A whole third game, which proves the seams: players take one or two coins from either end of a
 * row, and name the innermost. Nothing outside this folder knows it but the list of games. */
#pragma once

#include "search/module.h"

enum { COINS = 15 };

typedef struct {
    int left, right; /* The coins from left up to right remain. */
    int taken[2];
    Colour to_move;
} Row;

extern const Rules coins_rules;
extern const SearchModule coins_module;

int list_takes(const Row *row, int moves[4]);
Row after_take(Row row, int move);
uint64_t row_key(const Row *row);

static inline int row_lead(const Row *row)
{
    return row->taken[row->to_move] - row->taken[opponent(row->to_move)];
}
