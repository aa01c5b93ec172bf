/* Dots' search hooks: few candidates, forced answers extended, and ladders read at the leaves. */
#include <math.h>

#include "games/dots/tactics/ladder.h"
#include "search/dots/classic/plan.h"

typedef struct {
    const Plan *plan;
    int extensions;
    CutMemory cuts;
    Model model;
} State;

typedef struct {
    ModelUndo model;
    int extensions;
} Undo;

enum { SCORE_UNIT = 8, MAX_CANDIDATES = 64, POLL_NODES = 2 };

#include "search/dots/common_hooks.h"

size_t classic_worker_size(void)
{
    return sizeof(Worker);
}

enum { ROOT_WIDTH = 20, INNER_WIDTH = 8, MOST_EXTENSIONS = 4, LADDER_BUDGET = 30 };

static void hook_begin(Worker *worker)
{
    worker->state.plan = plan_of(worker->search);
    worker->state.extensions = 0;
    model_copy(&worker->state.model, &worker->state.plan->model);
}

static uint64_t hook_key(const Worker *worker)
{
    const Model *model = &worker->state.model;
    return field_key(&model->field) ^
           scramble(~(uint64_t)(model->now.mover + 2 * !worker->state.plan->heeds_grounding));
}

static int hook_generate(Worker *worker, Candidate *candidates, int depth, bool root)
{
    (void)depth;
    const Plan *plan = worker->state.plan;
    Prior inner[MAX_POINTS];
    int count =
        root ? min_int(plan->count,
                       clamp_int(worker->search->limits.lines, ROOT_WIDTH, MAX_CANDIDATES))
             : keep_best_priors(inner, list_priors(plan->policy, &worker->state.model, inner),
                                INNER_WIDTH);
    for (int i = 0; i < count; i++)
        candidates[i] = (Candidate){root ? plan->moves[i].point : inner[i].point, -i};
    return count;
}

static int hook_make(Worker *worker, int move, Undo *undo)
{
    State *state = &worker->state;
    Closure threat = best_closure(&state->model.now.closures[opponent(state->model.now.mover)]);
    bool extends = threat.point == move && state->extensions < MOST_EXTENSIONS &&
                   state->model.field.step_count;
    undo->extensions = state->extensions;
    state->extensions += extends;
    model_make(&state->model, move, &undo->model);
    return !extends;
}

static void hook_unmake(Worker *worker, const Undo *undo)
{
    worker->state.extensions = undo->extensions;
    model_unmake(&worker->state.model, &undo->model);
}

static int hook_evaluate(Worker *worker)
{
    State *state = &worker->state;
    return in_units(estimate_value(state->plan->value, &state->model, &state->cuts));
}

static int hook_final_score(const Worker *worker)
{
    return in_units(model_lead(&worker->state.model, worker->state.model.now.mover));
}

/* The evaluation knows of captures that can be made now, but not of longer ladders. */
static bool hook_settle(Worker *worker, int depth, int alpha, int beta, int *score)
{
    (void)alpha;
    Model *model = &worker->state.model;
    float grounded = grounding_result(worker->state.plan, model);
    if (depth > 0 && grounded == 0)
        return false;
    worker->nodes++;
    if (grounded != 0) {
        *score = in_units(grounded + copysignf(SURE_WIN_DOTS, grounded));
        return true;
    }
    *score = hook_evaluate(worker);
    if (*score < beta) {
        Ladder ladder =
            read_ladder(&model->field, model->now.mover, NULL,
                        (TacticsBudget){LADDER_BUDGET, search_is_late, worker->search}, NULL);
        *score =
            min_int(*score + (ladder.length > 1 ? SCORE_UNIT * ladder.gain : 0), LARGEST_SCORE);
    }
    return true;
}

static int hook_reduction(Worker *worker, const SharedNode *node, int alpha, int rank)
{
    (void)alpha;
    return worker->selectivity != FULL_WIDTH && node->depth >= 4 && rank >= 3 ? 2 : 0;
}

#include "search/alphabeta/deepening.h"

void dots_alpha_beta(Search *search)
{
    deepen(search);
}
