#include "games/dots/tactics/tactics.h"

#include "games/dots/tactics/closures.h"
#include "games/dots/tactics/ladder.h"

const char *tactic_name(TacticKind kind)
{
    static const char *const names[] = {"capture", "fork", "ladder", "defence", "close", "break"};
    return names[kind];
}

void add_tactic(Tactics *tactics, Tactic tactic)
{
    if (tactics->count == MAX_TACTICS && tactics->items[--tactics->count].gain >= tactic.gain) {
        tactics->count++;
        return;
    }
    int place = tactics->count++;
    for (; place && tactics->items[place - 1].gain < tactic.gain; place--)
        tactics->items[place] = tactics->items[place - 1];
    tactics->items[place] = tactic;
}

static void find_attacks(Field *field, Colour colour, TacticsBudget budget, Tactics *tactics)
{
    Closures closures;
    find_closures(field, colour, &closures);
    for (int i = 0; i < closures.count; i++)
        if (closures.items[i].gain)
            add_tactic(tactics,
                       (Tactic){TACTIC_CAPTURE, closures.items[i].point, closures.items[i].gain});
    if (tactics->count)
        return;
    Points near = points_grow(&field->held[colour], EIGHT_WAYS, &field->area);
    for (int point = points_next(&near, 0); point && budget_lasts(budget);
         point = points_next(&near, point + 1)) {
        if (!field_is_free(field, point))
            continue;
        Points start = {{0}};
        points_add(&start, point);
        Ladder ladder = read_ladder(field, colour, &start, budget, NULL);
        if (ladder.gain > 0)
            add_tactic(tactics, (Tactic){ladder.length <= 3 ? TACTIC_FORK : TACTIC_LADDER, point,
                                         ladder.gain});
    }
}

/* A defence lies on or beside the threatened line, or captures. */
static Points possible_defences(const Field *field, Colour colour, const Ladder *threat)
{
    Points points = {{0}}, free = field_free_points(field);
    for (int i = 0; i < threat->length; i++)
        points_add(&points, threat->line[i]);
    points = points_grow(&points, EIGHT_WAYS, &free);
    Closures closures;
    find_closures(field, colour, &closures);
    for (int i = 0; i < closures.count; i++)
        if (closures.items[i].gain)
            points_add(&points, closures.items[i].point);
    return points;
}

static void find_defences(Field *field, Colour colour, TacticsBudget budget, Tactics *tactics)
{
    Ladder threat = read_ladder(field, opponent(colour), NULL, budget, NULL);
    if (threat.gain <= 0)
        return;
    Points points = possible_defences(field, colour, &threat);
    Tactics best = {0};
    int lead = field_lead(field, colour);
    for (int point = points_next(&points, 0); point && budget_lasts(budget);
         point = points_next(&points, point + 1)) {
        field_play(field, colour, point);
        int saved = threat.gain - read_ladder(field, opponent(colour), NULL, budget, NULL).gain +
                    min_int(field_lead(field, colour) - lead, 0);
        field_undo(field);
        if (saved > 0)
            add_tactic(&best, (Tactic){TACTIC_DEFENCE, point, saved});
    }
    for (int i = 0; i < best.count && best.items[i].gain == best.items[0].gain; i++)
        add_tactic(tactics, best.items[i]);
}

void find_tactics(Field *field, Colour colour, TacticsBudget budget, Tactics *tactics)
{
    tactics->count = 0;
    find_attacks(field, colour, budget, tactics);
    find_defences(field, colour, budget, tactics);
}
