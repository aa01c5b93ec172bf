/* A third game on the same hooks: players take one or two coins from either end of a row. */
#include <stdlib.h>

#include "search/search.h"
#include "tests/suites.h"

enum { COINS = 13, SCORE_UNIT = 1, MAX_CANDIDATES = 4, POLL_NODES = 8 };

typedef struct {
    int coins[COINS], left, right; /* Those from left up to right remain. */
    int lead;                      /* The mover's. */
} State;

typedef State Undo;

/* Bit 0 of a move says which end, and bit 1 that it takes two. */
static State after(State row, int move)
{
    for (int taken = 0; taken <= move / 2; taken++)
        row.lead += move % 2 ? row.coins[--row.right] : row.coins[row.left++];
    row.lead = -row.lead;
    return row;
}

static int move_count(const State *row)
{
    return min_int(2 * (row->right - row->left), MAX_CANDIDATES);
}

#include "search/alphabeta/hooks.h"

static void hook_begin(Worker *worker)
{
    worker->state = *(const State *)worker->search->position;
}

static uint64_t hook_key(const Worker *worker)
{
    const State *row = &worker->state;
    int description = (row->lead * 16 + row->left) * 16 + row->right;
    return scramble((uint64_t)description + 1);
}

static int hook_generate(Worker *worker, Candidate *candidates, int depth, bool root)
{
    (void)depth, (void)root;
    for (int move = 0; move < move_count(&worker->state); move++)
        candidates[move] = (Candidate){move, 0};
    return move_count(&worker->state);
}

static bool hook_order(Worker *worker, Candidate *candidates, int count, int depth, int alpha,
                       int beta, int *score)
{
    (void)depth, (void)alpha, (void)beta, (void)score;
    for (int i = 0; i < count; i++)
        candidates[i].order = -after(worker->state, candidates[i].move).lead;
    return false;
}

/* Depth counts coins, so that a position is always met with the same depth left. */
static int hook_make(Worker *worker, int move, Undo *undo)
{
    *undo = worker->state;
    worker->state = after(*undo, move);
    return 1 + move / 2;
}

static void hook_unmake(Worker *worker, const Undo *undo)
{
    worker->state = *undo;
}

static int hook_evaluate(Worker *worker)
{
    return worker->state.lead;
}

static int hook_final_score(const Worker *worker)
{
    return worker->state.lead;
}

static bool hook_leaf(Worker *worker, int depth, int alpha, int beta, int *score)
{
    (void)alpha, (void)beta;
    *score = worker->state.lead;
    return depth <= 0;
}

static bool hook_probe(const Worker *worker, int depth, Probe *probe)
{
    (void)worker, (void)depth, (void)probe;
    return false;
}

static int hook_round_up(const Worker *worker, int depth, int bound)
{
    (void)worker, (void)depth;
    return bound;
}

static int hook_reduction(const Worker *worker, int depth, int rank)
{
    (void)worker, (void)depth, (void)rank;
    return 0;
}

static bool hook_worth_sharing(const Worker *worker, int depth)
{
    (void)worker;
    return depth >= 2;
}

static bool hook_next_pass(const Worker *worker, Pass *pass)
{
    *pass = (Pass){pass->depth + 1, FULL_WIDTH, pass->depth + 1 >= COINS, 2};
    return pass->depth <= worker->search->limits.depth;
}

#include "search/alphabeta/deepening.h"

static int minimax(State row, int depth)
{
    int best = depth <= 0 || !move_count(&row) ? row.lead : INT16_MIN;
    for (int move = 0; depth > 0 && move < move_count(&row); move++)
        best = max_int(best, -minimax(after(row, move), depth - 1 - move / 2));
    return best;
}

START_TEST(every_root_score_equals_minimax)
{
    Worker *workers = calloc(3, sizeof *workers);
    void *memory[] = {&workers[0], &workers[1], &workers[2]};
    TranspositionTable table = {0};
    ThreadPool *pool = pool_new(_i);
    Random random = {10};
    ck_assert(tt_resize(&table, 1, NULL));
    for (int round = 0; round < 130; round++) {
        State row = {.right = COINS};
        for (int i = 0; i < COINS; i++)
            row.coins[i] = random_below(&random, 30) - 10;
        Analysis analysis;
        int depth = 1 + round % COINS;
        tt_clear(&table);
        deepen(&(Search){.position = &row,
                         .limits = {.depth = depth, .lines = 4},
                         .table = &table,
                         .pool = pool,
                         .workers = memory,
                         .result = &analysis});
        ck_assert_int_eq(analysis.count, 4);
        ck_assert_double_eq(analysis.lines[0].score, minimax(row, depth));
        for (const Pv *line = analysis.lines; line < analysis.lines + 4; line++)
            ck_assert_double_eq(
                line->score, -minimax(after(row, line->moves[0]), depth - 1 - line->moves[0] / 2));
    }
    pool_free(pool);
    tt_free(&table);
    free(workers);
}
END_TEST

void tiny_game_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_root_score_equals_minimax, 1, 4);
}
