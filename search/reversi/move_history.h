/* What moves did to the evaluation lately. Neighbouring positions have many moves in common, so
 * this forecasts a move's score for a small part of what the network costs. */
#pragma once

#include "games/reversi/moves.h"

enum { HISTORY_BITS = 12 };

typedef struct {
    uint16_t tag;
    int16_t gain;
} KnownMove;

typedef struct {
    int16_t by_square[2][64]; /* By the parity of the discs, which stands for the mover. */
    KnownMove by_flips[1 << HISTORY_BITS];
} MoveHistory;

typedef struct {
    Board after;
    int square;
    bool is_familiar; /* The slot holds a move that flipped the very same discs. */
    uint16_t tag;
    KnownMove *slot;
} Prospect;

/* A position's moves, to be taken best first. */
typedef struct {
    int estimate, count;
    int16_t *by_square;
    int orders[64]; /* The low bits are the index, so that picking one needs no branch. */
    Prospect moves[64];
} Prospects;

/* `estimate` is the evaluation of the board. */
ALWAYS_INLINE void list_prospects(MoveHistory *history, Board board, uint64_t moves, int estimate,
                                  Prospects *list)
{
    int side = count_bits(board.own | board.other) & 1, count = 0;
    list->estimate = estimate;
    list->by_square = history->by_square[side];
    for (; moves; count++) {
        Prospect *move = &list->moves[count];
        move->square = pop_bit(&moves);
        move->after = board_play(board, move->square);
        uint64_t changed = board.own ^ move->after.other;
        uint64_t hash = (side ? ~changed : changed) * 0x9E3779B97F4A7C15;
        move->slot = &history->by_flips[hash >> (64 - HISTORY_BITS)];
        move->tag = (uint16_t)(hash >> (48 - HISTORY_BITS));
        move->is_familiar = move->slot->tag == move->tag;
        int gains[2] = {list->by_square[move->square], move->slot->gain};
        list->orders[count] = 64 * gains[move->is_familiar] + count;
    }
    list->count = count;
}

/* The index of the highest order, which is struck out; -1 if none is left. */
ALWAYS_INLINE int take_best(int *orders, int count)
{
    int top = INT32_MIN;
    for (int i = 0; i < count; i++)
        top = max_int(top, orders[i]);
    if (top == INT32_MIN)
        return -1;
    orders[top & 63] = INT32_MIN;
    return top & 63;
}

ALWAYS_INLINE void note_score(const Prospects *list, const Prospect *move, int score)
{
    int gain = score - list->estimate;
    int16_t *usual = &list->by_square[move->square];
    *usual = (int16_t)((3 * *usual + gain) / 4);
    *move->slot =
        (KnownMove){move->tag, (int16_t)(move->is_familiar ? (move->slot->gain + gain) / 2 : gain)};
}
