#include "support/random.h"
#include "tests/coins/coins.h"

typedef Row State;
typedef Row Undo;
enum { SCORE_UNIT = 1, MAX_CANDIDATES = 4, POLL_NODES = 8 };

#include "search/alphabeta/plain_hooks.h"

static void hook_begin(Worker *worker)
{
    worker->state = *(const Row *)worker->search->position;
}

static uint64_t hook_key(const Worker *worker)
{
    return row_key(&worker->state);
}

static int hook_generate(Worker *worker, Candidate *candidates, int depth, bool root)
{
    (void)depth, (void)root;
    int moves[MAX_CANDIDATES], count = list_takes(&worker->state, moves);
    for (int i = 0; i < count; i++)
        candidates[i] = (Candidate){moves[i], 0};
    return count;
}

static bool hook_order_or_settle(Worker *worker, Candidate *candidates, int count, int depth,
                                 int alpha, int beta, int *score)
{
    (void)depth, (void)alpha, (void)beta, (void)score;
    for (int i = 0; i < count; i++) {
        Row after = after_take(worker->state, candidates[i].move);
        candidates[i].order = -row_lead(&after);
    }
    return false;
}

/* Depth counts coins, so that a position is always met with the same depth left. */
static int hook_make(Worker *worker, int move, Undo *undo)
{
    *undo = worker->state;
    worker->state = after_take(*undo, move);
    return coins_rules.moves_left(undo) - coins_rules.moves_left(&worker->state);
}

static void hook_unmake(Worker *worker, const Undo *undo)
{
    worker->state = *undo;
}

static int hook_evaluate(Worker *worker)
{
    return row_lead(&worker->state);
}

static int hook_final_score(const Worker *worker)
{
    return row_lead(&worker->state);
}

static bool hook_settle(Worker *worker, int depth, int alpha, int beta, int *score)
{
    (void)alpha, (void)beta;
    *score = row_lead(&worker->state);
    return depth <= 0;
}

static int hook_reduction(Worker *worker, const SharedNode *node, int alpha, int rank)
{
    (void)worker, (void)node, (void)alpha, (void)rank;
    return 0;
}

static bool hook_next_pass(const Worker *worker, Pass *pass)
{
    int last = worker->search->limits.depth ? worker->search->limits.depth : COINS;
    *pass = (Pass){pass->depth + 1, FULL_WIDTH, pass->depth + 1 >= COINS, 2};
    return pass->depth <= last;
}

#include "search/alphabeta/deepening.h"

static size_t worker_size(void)
{
    return sizeof(Worker);
}

static double moves_to_plan(const void *position, double seconds)
{
    (void)seconds;
    return coins_rules.moves_left(position);
}

/* It has nothing to learn, so its weights are a stored file with no payload. */
static const unsigned char NO_WEIGHTS[STORED_HEADER_SIZE];
static const Level LEVELS[MAX_LEVEL - 1] = {{.depth = 1, .noise = 20}};

const SearchModule coins_module = {
    .rules = &coins_rules,
    .evaluator =
        &(const Evaluator){.name = "default", .kind = {"coins", 1, NULL}, .shipped = NO_WEIGHTS},
    .worker_size = worker_size,
    .search = deepen,
    .levels = LEVELS,
    .review = {{.depth = COINS}, 0, 4, NULL},
    .moves_to_plan = moves_to_plan,
};
