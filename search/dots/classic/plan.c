#include "search/dots/classic/plan.h"

#include "eval/dots/connection/gaps.h"
#include "games/dots/analysis/enclosures.h"
#include "games/dots/tactics/tactics.h"
#include "search/dots/module.h"
#include "search/tuned.h"

enum {
    LADDER_BUDGET = 300,
    NETWORK_BUDGET = 24,
    ENCLOSURES_HEEDED = 8,
    MOST_MOVES = 400,
    ZONE_REACH = 4
};

static const float GAPS_STAKE = 6; /* The dots at which the gaps get half of their share. */

/* Shares out `share` more prior among the points, in proportion to their claims. */
static void raise_claimed(Plan *plan, const float claims[CELLS], float share)
{
    float total = 0;
    for (int i = 0; i < plan->count; i++)
        total += claims[plan->moves[i].point];
    for (int i = 0; i < plan->count && total > 0; i++)
        plan->moves[i].weight += share * claims[plan->moves[i].point] / total;
}

static void heed_tactics(Search *search, Plan *plan)
{
    Tactics tactics;
    float claims[CELLS] = {0};
    find_tactics(&plan->model.field, plan->model.now.mover,
                 (TacticsBudget){LADDER_BUDGET, search_has_used_its_share, search}, &tactics);
    for (int i = 0; i < tactics.count; i++)
        claims[tactics.items[i].point] += (float)tactics.items[i].gain;
    raise_claimed(plan, claims, hundredths(PLAYOUT_TACTICS_SHARE));
}

/* The missing points of an enclosure are where to build it, and where to break out of it. */
static void claim_missing_points(const Enclosures *list, float claims[CELLS])
{
    for (size_t i = 0; i < list->count && i < ENCLOSURES_HEEDED; i++) {
        const Enclosure *enclosure = &list->items[i];
        for (int j = 0; j < enclosure->length; j++)
            claims[enclosure_points(list, enclosure)[j]] +=
                (float)enclosure->value / (float)(enclosure->needed + 1);
    }
}

static void heed_enclosures(Search *search, Plan *plan)
{
    const SearchOptions *options = search->options;
    const Field *field = &plan->model.field;
    GapQuestion question = {connection_weights(&options->helper),
                            field,
                            plan->model.now.mover,
                            {NETWORK_BUDGET, search_has_used_its_share, search}};
    float claims[CELLS] = {0}, stakes[CELLS] = {0}, stake = 0;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        Enclosures list = {0};
        find_enclosures(field, colour,
                        (Method){true, options->disabled[PART_CYCLES], options->disabled[PART_CUTS],
                                 question.budget},
                        &list, NULL);
        claim_missing_points(&list, claims);
        if (!options->disabled[PART_CONNECTION_NETWORK])
            weigh_gaps(&question, colour, &list, stakes);
        free_enclosures(&list);
    }
    for (int i = 0; i < plan->count; i++)
        stake += stakes[plan->moves[i].point];
    raise_claimed(plan, claims, hundredths(PLAYOUT_ENCLOSURES_SHARE));
    raise_claimed(plan, stakes, hundredths(PLAYOUT_GAPS_SHARE) * stake / (stake + GAPS_STAKE));
}

/* Makes a move as likely as the first, so that both searches look at it. */
static void promote(Plan *plan, int point)
{
    int place = 0;
    while (place < plan->count && plan->moves[place].point != point)
        place++;
    plan->moves[place] = (Prior){point, plan->count ? plan->moves[0].weight : 1};
    plan->count += place == plan->count;
    plan->count = keep_best_priors(plan->moves, plan->count, MOST_MOVES);
}

/* Allowed points that the policy overlooks come last. */
static void keep_allowed(const Search *search, Plan *plan)
{
    Points allowed =
        allowed_points(search->limits.restrictions, &plan->model.field, search->mover, 0);
    int count = 0;
    for (int i = 0; i < plan->count; i++) {
        if (points_has(&allowed, plan->moves[i].point))
            plan->moves[count++] = plan->moves[i];
        points_remove(&allowed, plan->moves[i].point);
    }
    for (int point = 0; count < MAX_LINES && (point = points_next(&allowed, point + 1));)
        plan->moves[count++] = (Prior){point, 1e-4F};
    plan->count = count;
}

/* Ranks the policy's moves, raising those that the tactics and the cycle analysis propose. */
static void make_plan(Search *search, const Points *defences)
{
    Plan *plan = plan_of(search);
    const DotsWeights *weights = search->weights;
    model_start(&plan->model, search->position, search->mover);
    model_narrow_zone(&plan->model, ZONE_REACH);
    plan->policy = &weights->policy[plan->model.family];
    plan->value = &weights->value[plan->model.family];
    plan->count = list_priors(plan->policy, &plan->model, plan->moves);
    if (points_next(defences, 0))
        plan->count = 0;
    for (int point = points_next(defences, 0); point; point = points_next(defences, point + 1))
        plan->moves[plan->count++] = (Prior){point, 1};
    /* With next to no time left, the policy alone must do. */
    if (!search_has_used_its_share(search))
        heed_tactics(search, plan);
    if (!search_has_used_its_share(search))
        heed_enclosures(search, plan);
    if (search->limits.restrictions)
        keep_allowed(search, plan);
    plan->count = keep_best_priors(plan->moves, plan->count, MOST_MOVES);
    search->limits.also = point_of_move(search->limits.also);
    if (search->limits.has_also && field_is_free(&plan->model.field, search->limits.also))
        promote(plan, search->limits.also);
}

double classic_search(Search *search, const GroundingRace *race)
{
    Plan *plan = plan_of(search);
    plan->heeds_grounding = race->is_open;
    make_plan(search, &race->defences);
    if (plan->count == 1 && search->limits.hurry)
        search->limits.depth = 1;
    /* Playouts cannot heed restrictions below the root. */
    if (search->limits.restrictions && search->limits.restrictions->depth > 1 &&
        !search->limits.depth)
        search->limits.depth = MAX_DEPTH;
    if (plan->count)
        (search->limits.depth ? dots_alpha_beta : dots_tree_search)(search);
    return model_lead(&plan->model, search->mover);
}
