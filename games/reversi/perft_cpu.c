#include "games/reversi/perft.h"

#include "games/reversi/moves.h"
#include "support/cpu.h"

enum { BATCH = 256, MOST_MOVES = 64 };

/* Positions one ply from the end wait here, so that several can be counted at once. */
typedef struct {
    _Alignas(32) uint64_t own[BATCH + MOST_MOVES], other[BATCH + MOST_MOVES];
    int count;
    uint64_t leaves;
} Batch;

#ifdef CPU_PATH_AVX2
typedef uint64_t FourBoards __attribute__((vector_size(32), may_alias));

/* Here the lanes are boards, not directions, which saves gathering the lanes together. */
DEFINE_MOVES(moves_of_four, FourBoards)

/* Replaces each `own` by its moves. */
static void find_moves(Batch *batch)
{
    for (int i = 0; i < batch->count; i += 4)
        *(FourBoards *)&batch->own[i] =
            moves_of_four(*(FourBoards *)&batch->own[i], *(FourBoards *)&batch->other[i]);
}
#else
static void find_moves(Batch *batch)
{
    for (int i = 0; i < batch->count; i++)
        batch->own[i] = board_moves((Board){batch->own[i], batch->other[i]});
}
#endif

/* With no move there is still one leaf: the pass, or the finished game. */
static void count_batch(Batch *batch)
{
    uint64_t leaves = 0;
    find_moves(batch);
    for (int i = 0; i < batch->count; i++)
        leaves += (uint64_t)count_bits(batch->own[i] ? batch->own[i] : 1);
    batch->leaves += leaves;
    batch->count = 0;
}

static void descend(Batch *batch, Board board, int depth)
{
    uint64_t moves = board_moves(board);
    if (depth == 1 || (!moves && !board_moves(board_pass(board)))) {
        batch->leaves += (uint64_t)max_int(count_bits(moves), 1);
    } else if (!moves) {
        descend(batch, board_pass(board), depth - 1);
    } else if (depth > 2) {
        while (moves)
            descend(batch, board_play(board, pop_bit(&moves)), depth - 1);
    } else {
        int count = batch->count;
        for (; moves; count++) {
            Board next = board_play(board, pop_bit(&moves));
            batch->own[count] = next.own;
            batch->other[count] = next.other;
        }
        batch->count = count;
        if (count >= BATCH)
            count_batch(batch);
    }
}

uint64_t PER_CPU(perft)(Board board, int depth)
{
    Batch batch = {.leaves = depth == 0};
    if (depth)
        descend(&batch, board, depth);
    count_batch(&batch);
    return batch.leaves;
}
