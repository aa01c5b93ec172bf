#include "games/dots/analysis/enclosures.h"

#include <stdlib.h>
#include <string.h>

#include "games/dots/analysis/cut.h"
#include "games/dots/analysis/cycles.h"
#include "games/dots/analysis/reduction.h"
#include "games/dots/analysis/shortcuts.h"
#include "games/dots/analysis/straightening.h"
#include "games/dots/score.h"

enum { COSTLIEST = 4 * MAX_SIDE };

typedef struct {
    Colour attacker;
    bool forced;
    TacticsBudget budget;
    Enclosures *list;
    Cutter cutter;
    Field field;
} Survey;

void build_graph(const Field *field, Colour attacker, const RegionFinder *finder, Region *region)
{
    Hull hull = convex_hull(&region->marks);
    add_shortcuts(&region->marks, &hull, &finder->usable);
    reduce_marks(&region->marks, &field->held[attacker]);
}

static void add_cycle(void *context, Chain *cycle)
{
    Survey *survey = context;
    if (!budget_lasts(survey->budget))
        return;
    straighten_cycle(&survey->field, survey->attacker, cycle);
    add_enclosure(survey->list, &survey->field, survey->attacker, survey->forced, cycle);
}

static bool add_cut(Survey *survey, const Points *group)
{
    Chain chain;
    return cheapest_cut(&survey->cutter, group, COSTLIEST) < COSTLIEST &&
           cut_chain(&survey->cutter, &survey->field, &chain) &&
           add_enclosure(survey->list, &survey->field, survey->attacker, survey->forced, &chain);
}

/* A cut through the enemy's houses may not be playable; then the cheapest one round them is. */
static void add_cheapest(Survey *survey, const Points *group)
{
    if (add_cut(survey, group) || !survey->forced)
        return;
    Points cuttable = survey->cutter.cuttable;
    Points houses = territory_of(&survey->field, opponent(survey->attacker));
    survey->cutter.cuttable = points_without(&cuttable, &houses);
    add_cut(survey, group);
    survey->cutter.cuttable = cuttable;
}

static void add_cuts(Survey *survey, const Region *region)
{
    Points rest = region->dots, group;
    int groups = 0;
    for (; budget_lasts(survey->budget) && take_group(&rest, &group); groups++)
        add_cheapest(survey, &group);
    if (groups > 1 && budget_lasts(survey->budget))
        add_cheapest(survey, &region->dots);
}

bool find_enclosures(const Field *field, Colour attacker, Method method, Enclosures *list,
                     Error *error)
{
    Survey *survey = malloc(sizeof *survey);
    if (!survey)
        return FAIL_MEMORY(error);
    memset(survey, 0, offsetof(Survey, field));
    survey->attacker = attacker;
    survey->forced = method.forced;
    survey->list = list;
    survey->budget = method.budget;
    field_copy(&survey->field, field);
    Points grounded = grounded_points(field, opponent(attacker));
    cutter_start(&survey->cutter, field, attacker, &grounded);

    RegionFinder finder = find_regions(field, attacker);
    for (Region region; budget_lasts(method.budget) && next_region(&finder, &region);) {
        if (!method.no_cuts)
            add_cuts(survey, &region);
        if (method.no_cycles || !budget_lasts(method.budget))
            continue;
        build_graph(field, attacker, &finder, &region);
        search_cycles(&region.marks, add_cycle, survey);
    }
    rank_enclosures(list);
    free(survey);
    return !list->failed || FAIL_MEMORY(error);
}
