#include "search/dots/root.h"

#include <math.h>
#include <stdlib.h>

#include "games/dots/closing.h"
#include "games/dots/score.h"
#include "games/dots/tactics/grounding.h"

enum { GROUNDING_MOVES = 4, GROUNDING_BUDGET = 1500 };

double decided_by_grounding(const Field *field, Colour mover, double komi)
{
    double lead = field_lead(field, mover) - komi;
    if (lead > 0)
        return fmax(lead_after_grounding(field, mover) - komi, 0);
    return lead < 0 ? fmin(-lead_after_grounding(field, opponent(mover)) - komi, 0) : 0;
}

/* Only houses are left. Filling its own joins a side's groups to the edge, so that grounding costs
 * nothing; by Polish rules it is the price of closing a chain that the opponent could break. */
static int last_resort(const DotsPosition *position, Colour mover)
{
    const Field *field = &position->field;
    Points empty = field_free_points(field), land = territory_of(field, mover);
    Points houses = points_common(&empty, &land);
    if (family_of(&position->setup) == FAMILY_POLISH) {
        Field *trial = points_next(&houses, 0) ? malloc(sizeof *trial) : NULL;
        if (trial)
            field_copy(trial, field);
        bool must_close = trial && close_due_chains(trial, mover, NULL, NULL);
        free(trial);
        return must_close ? points_next(&houses, 0) : MOVE_PASS;
    }
    Points loose = ungrounded_points(field, mover),
           enemy_land = territory_of(field, opponent(mover));
    houses = points_without(&houses, &enemy_land);
    Points beside = points_grow(&loose, FOUR_WAYS, &houses);
    return points_next(&beside, 0) ? points_next(&beside, 0) : MOVE_GROUND;
}

/* Most of the time belongs to the search itself. */
static bool has_used_its_share(void *context)
{
    Search *search = context;
    return search->limits.seconds > 0 && search_elapsed(search) > search->limits.seconds / 4;
}

static GroundingProof prove_for(Search *search, const Field *field, Colour colour, Colour mover)
{
    const DotsPosition *position = search->position;
    TacticsBudget budget = {GROUNDING_BUDGET, has_used_its_share, search};
    double komi = komi_against(&position->setup, colour);
    /* A win in one move is always looked for, however short the time. */
    GroundingProof proof = prove_grounding(field, colour, mover, komi, 1,
                                           (TacticsBudget){.positions = GROUNDING_BUDGET});
    return proof.wins ? proof
                      : prove_grounding(field, colour, mover, komi, GROUNDING_MOVES, budget);
}

/* The moves after which the opponent's threat to ground by force can no longer be proved. */
static Points find_defences(Search *search)
{
    const Field *real = &((const DotsPosition *)search->position)->field;
    Colour mover = search->mover, enemy = opponent(mover);
    Points threat = prove_for(search, real, enemy, enemy).carrier, defences = {{0}};
    Field *field = points_next(&threat, 0) ? malloc(sizeof *field) : NULL;
    if (!field)
        return defences;
    field_copy(field, real);
    for (int point = points_next(&threat, 0); point; point = points_next(&threat, point + 1)) {
        field_play(field, mover, point);
        if (points_has(&field->held[mover], point) && !prove_for(search, field, enemy, enemy).wins)
            points_add(&defences, point);
        field_undo(field);
    }
    free(field);
    return defences;
}

static void cap_scores(Analysis *result, int first, double cap)
{
    for (int i = first; i < result->count; i++)
        result->lines[i].score = fmin(result->lines[i].score, cap);
}

static void put_first(Search *search, Pv line)
{
    Analysis *result = search->result;
    int place = 0;
    while (place < result->count && result->lines[place].moves[0] != line.moves[0])
        place++;
    if (place == result->count &&
        place < clamp_int(search->limits.lines + search->limits.has_also, 1, MAX_LINES))
        result->count++;
    memmove(result->lines + 1, result->lines,
            (size_t)min_int(place, result->count - 1) * sizeof line);
    result->lines[0] = line;
    cap_scores(result, 1, line.score);
}

void search_dots(Search *search, DotsSearch *inner)
{
    const DotsPosition *position = search->position;
    Analysis *result = search->result;
    Colour mover = search->mover;
    GroundingProof win = {0}, loss = {0};
    GroundingRace race = {0};
    if (family_of(&position->setup) == FAMILY_RUSSIAN) {
        win = prove_for(search, &position->field, mover, mover);
        loss = prove_for(search, &position->field, opponent(mover), mover);
        race.is_open = !win.wins && !loss.wins;
    }
    if (race.is_open)
        race.defences = find_defences(search);

    /* The lines that a listener hears on the way would lack what is added here, so it hears only
     * the last, and an endless search of a decided game is cut short. */
    Listener listener = search->listener;
    search->listener.report = win.wins || loss.wins ? NULL : listener.report;
    if ((win.wins || loss.wins) && !has_limit(search->limits))
        search->limits.seconds = 0.1;
    bool needs_search =
        !win.wins || search->limits.lines > 1 || (win.moves && !search->limits.hurry);
    double lead = needs_search ? inner(search, &race) : 0;
    /* The search's own chances are completed before the sure ones go in. */
    search->listener.report = NULL;
    search_report(search);
    result->has_chances = true;
    if (win.wins) {
        double score =
            win.moves && result->count ? fmax(win.margin, result->lines[0].score) : win.margin;
        put_first(search, (Pv){{win.moves ? win.point : MOVE_GROUND},
                               1,
                               score,
                               2 * win.moves + 1,
                               .exact = !win.moves,
                               .chance = 1});
    } else if (!result->count) {
        put_first(search, (Pv){{last_resort(position, mover)},
                               1,
                               lead,
                               1,
                               .chance = lead > 0   ? 1
                                         : lead < 0 ? 0
                                                    : 0.5});
    }
    if (loss.wins) {
        cap_scores(result, 0, -loss.margin);
        for (int i = 0; i < result->count; i++)
            result->lines[i].chance = 0;
    }
    search->listener = listener;
    search_report(search);
}
