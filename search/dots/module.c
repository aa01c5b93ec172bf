#include "search/dots/module.h"

#include "games/dots/closing.h"
#include "games/dots/score.h"
#include "search/dots/classic/plan.h"
#include "search/selfplay/self_play.h"
#include "support/stored.h"

EMBED(shipped_dots_book, "search/dots/dots.book");

/* Only houses are left. Filling its own joins a side's groups to the edge, so that grounding costs
 * nothing; by Polish rules it is the price of closing a chain that the opponent could break. */
static int last_resort(const DotsPosition *position, Colour mover)
{
    const Field *field = &position->field;
    Points free = field_free_points(field), land = territory_of(field, mover);
    Points houses = points_common(&free, &land);
    if (family_of(&position->setup) == FAMILY_POLISH) {
        Chain chain;
        bool must_close = points_next(&houses, 0) && next_chain_to_close(field, mover, &chain);
        return must_close ? points_next(&houses, 0) : MOVE_PASS;
    }
    Points loose = ungrounded_points(field, mover),
           enemy_land = territory_of(field, opponent(mover));
    houses = points_without(&houses, &enemy_land);
    Points beside = points_grow(&loose, FOUR_WAYS, &houses);
    return points_next(&beside, 0) ? points_next(&beside, 0) : MOVE_GROUND;
}

static void put_first(Analysis *result, Pv line, int most)
{
    result->count = min_int(result->count + 1, most);
    memmove(result->lines + 1, result->lines, (size_t)(result->count - 1) * sizeof line);
    result->lines[0] = line;
    for (int i = 1; i < result->count; i++)
        result->lines[i].score =
            result->lines[i].score < line.score ? result->lines[i].score : line.score;
}

static void search(Search *search)
{
    const DotsPosition *position = search->position;
    const Plan *plan = plan_of(search);
    int lines = clamp_int(search->limits.lines, 1, MAX_LINES);
    double if_grounded = grounded_margin(position, search->mover);
    bool grounding_wins = family_of(&position->setup) == FAMILY_RUSSIAN && if_grounded > 0;
    search->result->nodes = 0;
    search->result->seconds = 0;
    if (!grounding_wins || lines > 1) {
        make_plan(search);
        if (plan->count == 1 && search->limits.hurry)
            search->limits.depth = 1;
        if (plan->count)
            (search->limits.depth ? dots_alpha_beta : dots_tree_search)(search);
    }
    if (grounding_wins)
        put_first(search->result, (Pv){{MOVE_GROUND}, 1, if_grounded, 1, .exact = true}, lines);
    else if (!plan->count)
        put_first(search->result,
                  (Pv){{last_resort(position, search->mover)},
                       1,
                       model_lead(&plan->model, search->mover),
                       1,
                       .exact = false},
                  lines);
}

/* Many points end up in bases or are filled without thought. */
static double moves_to_plan(const void *position, double seconds)
{
    (void)seconds;
    return 4 + dots_rules.moves_left(position) / 4.0;
}

static const Level LEVELS[MAX_LEVEL - 1] = {{.depth = 1, .noise = 4},
                                            {.depth = 1, .noise = 1},
                                            {.depth = 1, .noise = 0.25},
                                            {.depth = 1},
                                            {.nodes = 20},
                                            {.nodes = 60},
                                            {.nodes = 200},
                                            {.nodes = 600},
                                            {.nodes = 2000}};

const SearchModule dots_module = {
    .rules = &dots_rules,
    .evaluator = &dots_classic_evaluator,
    .worker_size = classic_worker_size,
    .scratch_size = classic_scratch_size,
    .search = search,

    .book = shipped_dots_book,
    .levels = LEVELS,
    .self_play = play_td_game,
    .training = {.width = 14,
                 .height = 14,
                 .generations = 4,
                 .games = 200,
                 .depth = 1,
                 .random_opening = 6,
                 .random_share = 0.03,
                 .epochs = 10,
                 .window = 3,
                 .lambda = 0.95,
                 .match_games = 100,
                 .match_limits = {.nodes = 30}},
    .bench = {20, 8, {.nodes = 500}},
    .review = {{.nodes = 300}, 0},
    .moves_to_plan = moves_to_plan,
};
