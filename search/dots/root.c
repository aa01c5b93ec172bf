#include "search/dots/root.h"

#include <math.h>
#include <stdlib.h>

#include "games/dots/closing.h"
#include "games/dots/score.h"
#include "games/dots/tactics/grounding.h"
#include "search/dots/polish_ending.h"
#include "search/dots/quick_move.h"

enum { GROUNDING_MOVES = 4, GROUNDING_BUDGET = 1500 };

double decided_by_grounding(const Field *field, Colour mover, double komi)
{
    double lead = field_lead(field, mover) - komi;
    if (lead > 0)
        return fmax(lead_after_grounding(field, mover) - komi, 0);
    return lead < 0 ? fmin(-lead_after_grounding(field, opponent(mover)) - komi, 0) : 0;
}

Points allowed_points(const Restrictions *restrictions, const Field *field, Colour colour, int ply)
{
    Points allowed = field_free_points(field);
    for (int point = 0; (point = points_next(&allowed, point + 1));)
        if (is_barred(restrictions, colour, point, ply))
            points_remove(&allowed, point);
    return allowed;
}

int dots_put_since(const Search *search, uint64_t dots_key, Colour mover,
                   int points[MOST_KEPT_PLIES])
{
    const Field *field = &((const DotsPosition *)search->position)->field;
    const FieldStep *step = field->steps + field->step_count;
    Colour colour = search->mover;
    int count = 0;
    for (; dots_key != field->dots_key; count++) {
        colour = opponent(colour);
        if (count == min_int(MOST_KEPT_PLIES, field->step_count) || (--step)->colour != (int)colour)
            return -1;
        dots_key ^= dot_key(step->point, colour);
    }
    for (int i = 0; i < count; i++)
        points[i] = step[i].point;
    return colour == mover ? count : -1;
}

/* Only houses are left. Filling its own joins a side's groups to the edge, so that grounding costs
 * nothing; by Polish rules it is the price of closing a chain that the opponent could break. */
static int last_resort(const DotsPosition *position, Colour mover)
{
    const Field *field = &position->field;
    Points empty = field_free_points(field), land = territory_of(field, mover);
    Points houses = points_common(&empty, &land);
    if (family_of(&position->setup) == FAMILY_POLISH) {
        Closing closings[MOST_CLOSINGS];
        return list_closings(field, mover, closings) && closings[0].prey && points_next(&houses, 0)
                   ? points_next(&houses, 0)
                   : MOVE_PASS;
    }
    Points loose = ungrounded_points(field, mover),
           enemy_land = territory_of(field, opponent(mover));
    houses = points_without(&houses, &enemy_land);
    Points beside = points_grow(&loose, FOUR_WAYS, &houses);
    return points_next(&beside, 0) ? points_next(&beside, 0) : MOVE_GROUND;
}

static GroundingProof prove_for(Search *search, const Field *field, Colour colour, Colour mover,
                                bool reads_ladders)
{
    const DotsPosition *position = search->position;
    TacticsBudget budget = {GROUNDING_BUDGET, search_has_used_its_share, search};
    double komi = komi_against(&position->setup, colour);
    /* A win in one move is always looked for, however short the time. */
    GroundingProof proof = prove_grounding(field, colour, mover, komi, (GroundingReach){.moves = 1},
                                           (TacticsBudget){.positions = GROUNDING_BUDGET});
    if (!proof.wins)
        proof = prove_grounding(field, colour, mover, komi,
                                (GroundingReach){.moves = GROUNDING_MOVES}, budget);
    if (!proof.wins && reads_ladders)
        proof = prove_grounding(field, colour, mover, komi, (GroundingReach){GROUNDING_MOVES, true},
                                budget);
    return proof;
}

/* The moves after which the opponent's threat to ground by force can no longer be proved. */
static Points find_defences(Search *search, bool reads_ladders)
{
    const Field *real = &((const DotsPosition *)search->position)->field;
    Colour mover = search->mover, enemy = opponent(mover);
    Points threat = prove_for(search, real, enemy, enemy, reads_ladders).carrier, defences = {{0}};
    Field *field = points_next(&threat, 0) ? malloc(sizeof *field) : NULL;
    if (!field)
        return defences;
    field_copy(field, real);
    for (int point = points_next(&threat, 0); point; point = points_next(&threat, point + 1)) {
        field_play(field, mover, point);
        if (points_has(&field->held[mover], point) &&
            !prove_for(search, field, enemy, enemy, reads_ladders).wins)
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

/* Lines after it can be no better. */
static void put_line(Search *search, Pv line, int rank)
{
    Analysis *result = search->result;
    int place = rank,
        most = clamp_int(search->limits.lines + search->limits.has_also, 1, MAX_LINES);
    while (place < result->count && result->lines[place].moves[0] != line.moves[0])
        place++;
    if (place == result->count && place < most)
        result->count++;
    if (rank == result->count)
        return;
    memmove(result->lines + rank + 1, result->lines + rank,
            (size_t)(min_int(place, result->count - 1) - rank) * sizeof line);
    result->lines[rank] = line;
    cap_scores(result, rank + 1, line.score);
}

/* Grounding forfeits loose dots. A player takes that sure win, but in an analysis the moves that
 * are all but as sure, and win by more, come before it. */
static int rank_of_grounding(const Search *search, double margin)
{
    const double all_but_sure = 0.97, clearly_more = 0.5;
    const Analysis *result = search->result;
    int rank = 0;
    while (!search->limits.hurry && rank < result->count &&
           result->lines[rank].chance >= all_but_sure &&
           result->lines[rank].score >= margin + clearly_more)
        rank++;
    return rank;
}

/* Whether the restrictions leave no dot to put. */
static bool must_end_game(const Search *search)
{
    if (!search->limits.restrictions)
        return false;
    Points allowed =
        allowed_points(search->limits.restrictions,
                       &((const DotsPosition *)search->position)->field, search->mover, 0);
    return !points_next(&allowed, 0);
}

/* The search's lead is an estimate, whose last digits must not turn a draw into a sure win. */
static Pv settled_line(const DotsPosition *position, Colour mover, int move, double lead)
{
    double komi = komi_against(&position->setup, mover);
    long dots =
        move == MOVE_GROUND ? lead_after_grounding(&position->field, mover) : lround(lead + komi);
    double margin = (double)dots - komi;
    return (Pv){{move}, 1, margin, 1, .chance = sure_chance(margin)};
}

static bool move_at_once(Search *search)
{
    const DotsPosition *position = search->position;
    int move = dots_rules.wins_by_grounding(position, search->mover)
                   ? MOVE_GROUND
                   : quick_move(&position->field, search->mover);
    if (!move)
        return false;
    put_line(search, (Pv){{move}, 1, .chance = 0.5}, 0);
    search->result->has_chances = true;
    search_report(search);
    return true;
}

void search_dots(Search *search, DotsSearch *inner)
{
    const DotsPosition *position = search->position;
    Analysis *result = search->result;
    Colour mover = search->mover;
    const Restrictions *restrictions = search->limits.restrictions;
    if (search->limits.is_desperate && !restrictions && move_at_once(search))
        return;
    if (family_of(&position->setup) == FAMILY_POLISH && solve_polish_ending(search)) {
        search_report(search);
        return;
    }
    GroundingProof win = {0}, loss = {0};
    GroundingRace race = {0};
    if (family_of(&position->setup) == FAMILY_RUSSIAN) {
        win = prove_for(search, &position->field, mover, mover, true);
        loss = prove_for(search, &position->field, opponent(mover), mover, true);
        /* A proof may rest on moves that are barred. */
        if (restrictions) {
            win.wins &= !win.moves && !is_barred(restrictions, mover, MOVE_GROUND, 0);
            loss.wins &= restrictions->depth <= 1;
        }
        /* The opponent may go astray in a long ladder, so it is made to play that out. */
        race.is_open = !win.wins && (!loss.wins || loss.moves > GROUNDING_MOVES);
    }
    if (race.is_open && !restrictions)
        race.defences = find_defences(search, !loss.wins);

    /* The lines that a listener hears on the way would lack what is added here, so it hears only
     * the last, and an endless search of a decided game is cut short. */
    Listener listener = search->listener;
    search->listener.report = win.wins || loss.wins ? NULL : listener.report;
    if ((win.wins || loss.wins) && !has_limit(search->limits))
        search->limits.seconds = 0.1;
    bool needs_search = !win.wins || search->limits.lines > 1 || search->limits.has_also ||
                        (win.moves && !search->limits.hurry);
    double lead = needs_search ? inner(search, &race) : 0;
    /* The search's own chances are completed before the sure ones go in. */
    search->listener.report = NULL;
    search_report(search);
    result->has_chances = true;
    if (win.wins) {
        double score =
            win.moves && result->count ? fmax(win.margin, result->lines[0].score) : win.margin;
        put_line(search,
                 (Pv){{win.moves ? win.point : MOVE_GROUND},
                      1,
                      score,
                      2 * win.moves + 1,
                      .exact = !win.moves,
                      .chance = 1},
                 win.moves ? 0 : rank_of_grounding(search, win.margin));
    } else if (!result->count || must_end_game(search)) {
        int move = must_end_game(search) ? dots_rules.ending_move(&position->setup)
                                         : last_resort(position, mover);
        result->count = 0;
        put_line(search, settled_line(position, mover, move, lead), 0);
    }
    if (loss.wins) {
        cap_scores(result, 0, -loss.margin);
        for (int i = 0; i < result->count; i++)
            result->lines[i].chance = 0;
    }
    search->listener = listener;
    search_report(search);
}
