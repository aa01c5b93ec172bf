/* Dots' own commands: the stages of the analysis as text, and as graphics for GoGui. */
#include <stdlib.h>

#include "eval/dots/connection/gaps.h"
#include "games/dots/analysis/enclosures.h"
#include "games/dots/closing.h"
#include "games/dots/dots.h"
#include "games/dots/notation.h"
#include "games/dots/tactics/tactics.h"
#include "protocol/dots/dots_protocol.h"
#include "protocol/gtp/command.h"
#include "search/dots/module.h"
#include "support/parse.h"

enum { LADDER_BUDGET = 2000, NETWORK_BUDGET = 200, CYCLES_DRAWN = 5 };

static const Field *field_in(const Call *call)
{
    return field_of(&call->session->game);
}

static bool captured(Call *call)
{
    text_printf(call->reply, "%d %d", field_in(call)->captured[BLACK],
                field_in(call)->captured[WHITE]);
    return true;
}

static bool start(Call *call)
{
    Game game = {0};
    bool laid = game_start(&game, &dots_rules, &call->session->game.setup, call->error) &&
                dots_lay_start(&game, call->words[0], call->error);
    if (laid)
        session_adopt(call->session, &game);
    game_free(&game);
    return laid;
}

static void add_point(Call *call, int point, bool drawn)
{
    text_separate(call->reply, ' ');
    write_point(field_in(call), point, drawn ? SPELL_GO : session_spelling(call->session),
                call->reply);
}

static void add_closing(void *context, const Closing *closing, const Chain *chain,
                        bool is_threatened)
{
    Call *call = context;
    text_printf(call->reply, "%d %d %s ", closing->prey, closing->cost,
                is_threatened ? "threatened" : "safe");
    write_chain(field_in(call), chain, session_spelling(call->session), call->reply);
    text_add_char(call->reply, '\n');
}

static bool list_chains(Call *call)
{
    const Game *game = &call->session->game;
    Colour colour;
    int point;
    if (!parse_colour(call->words[0], &colour, call->error) ||
        !dots_rules.read_point(game->position, call->words[1], &point, call->error))
        return false;
    if (family_of(&game->setup) != FAMILY_POLISH || !field_is_free(field_in(call), point))
        return true;
    Field *field = malloc(sizeof *field);
    if (!field)
        return FAIL_MEMORY(call->error);
    field_copy(field, field_in(call));
    field_put(field, colour, point);
    each_closing(field, colour, add_closing, call);
    free(field);
    return true;
}

static bool start_handicap_game(Call *call, Game *game)
{
    return (!call->session->game.turn_count || FAIL(call->error, "board not empty")) &&
           game_start(game, &dots_rules, &call->session->game.setup, call->error);
}

static bool place_handicap(Call *call, int most)
{
    Game game = {0};
    int count;
    bool placed = start_handicap_game(call, &game) &&
                  (parse_int(call->words[0], "the handicap", 2, most, &count, call->error) ||
                   FAIL_WITHIN(call->error, "invalid number of stones")) &&
                  dots_lay_handicap(&game, count, call->error);
    for (int turn = 0; placed && turn < game.turn_count; turn++)
        add_point(call, point_of_move(game.turns[turn].move), false);
    if (placed)
        session_adopt(call->session, &game);
    game_free(&game);
    return placed;
}

static bool fixed_handicap(Call *call)
{
    return place_handicap(call, most_fixed_handicap(&call->session->game.setup));
}

static bool place_free_handicap(Call *call)
{
    return place_handicap(call, field_in(call)->width * field_in(call)->height - 1);
}

static bool set_free_handicap(Call *call)
{
    Game game = {0};
    bool placed =
        start_handicap_game(call, &game) &&
        ((call->count > 1 && call->count < game.setup.width * game.setup.height) ||
         FAIL(call->error, "bad vertex list: a handicap is at least two points, and not all"));
    for (int i = 0, point; placed && i < call->count; i++)
        placed = (dots_rules.read_point(game.position, call->words[i], &point, call->error) &&
                  game_play_move(&game, BLACK, point, call->error)) ||
                 FAIL_WITHIN(call->error, "bad vertex list");
    game.setup_count = game.turn_count;
    game_name_mover(&game, game.turn_count, WHITE);
    if (placed)
        session_adopt(call->session, &game);
    game_free(&game);
    return placed;
}

/* A line of points; for GoGui, a line that paints them in the `index`th colour. */
static void add_points(Call *call, const Points *points, int index, bool drawn)
{
    static const char *const paints[] = {"#e69f00", "#56b4e9", "#009e73",
                                         "#cc79a7", "#f0e442", "#d55e00"};
    if (drawn)
        text_printf(call->reply, "COLOR %s", paints[index % COUNT_OF(paints)]);
    for (int point = points_next(points, 0); point; point = points_next(points, point + 1))
        add_point(call, point, drawn);
    text_separate(call->reply, '\n');
}

typedef enum { STAGE_REGIONS, STAGE_HULL, STAGE_GRAPH } Stage;

static bool show_stage(Call *call, Colour attacker, Stage stage, bool drawn)
{
    const Field *field = field_in(call);
    RegionFinder finder = find_regions(field, attacker);
    Region region;
    for (int index = 0; next_region(&finder, &region); index++) {
        Hull hull = convex_hull(&region.marks);
        Points shown = stage == STAGE_REGIONS ? region.dots : (Points){{0}};
        for (int i = 0; stage == STAGE_HULL && i < hull.count; i++) {
            if (drawn)
                points_add(&shown, hull.corners[i]);
            else
                add_point(call, hull.corners[i], false);
        }
        if (stage == STAGE_GRAPH) {
            build_graph(field, attacker, &finder, &region);
            shown = region.marks;
        }
        add_points(call, &shown, index, drawn);
    }
    return true;
}

static void draw_cycle(Call *call, const Enclosures *list, int index)
{
    const Enclosure *enclosure = &list->items[index];
    Points points = {{0}};
    for (int i = 0; i < enclosure->length; i++)
        points_add(&points, enclosure_points(list, enclosure)[i]);
    add_points(call, &points, index, true);
    text_add(call->reply, "LABEL");
    for (int point = points_next(&points, 0); point; point = points_next(&points, point + 1)) {
        if (field_is_free(field_in(call), point)) {
            add_point(call, point, true);
            text_printf(call->reply, " %d", enclosure->needed);
        }
    }
    text_add_char(call->reply, '\n');
}

static bool show_cycles(Call *call, Colour attacker, int most, bool drawn)
{
    Enclosures list = {0};
    bool forced = family_of(&call->session->game.setup) == FAMILY_RUSSIAN;
    Deadline deadline = session_deadline(call->session);
    bool found = find_enclosures(field_in(call), attacker,
                                 (Method){forced, .budget = {0, deadline_has_passed, &deadline}},
                                 &list, call->error);
    int count = found ? min_int((int)list.count, most) : 0;
    /* The best is drawn last, over the others. */
    for (int i = count - 1; drawn && i >= 0; i--)
        draw_cycle(call, &list, i);
    for (int i = 0; !drawn && i < count; i++) {
        const Enclosure *enclosure = &list.items[i];
        text_printf(call->reply, "%d %d %.3f", enclosure->needed, enclosure->gain,
                    enclosure->value);
        for (int j = 0; j < enclosure->length; j++)
            add_point(call, enclosure_points(&list, enclosure)[j], false);
        text_add_char(call->reply, '\n');
    }
    free_enclosures(&list);
    return found;
}

static bool show_tactics(Call *call, Colour colour, bool drawn)
{
    Field *field = malloc(sizeof *field);
    if (!field)
        return FAIL_MEMORY(call->error);
    Tactics tactics;
    Deadline deadline = session_deadline(call->session);
    field_copy(field, field_in(call));
    settle_enclosures(field, colour);
    find_tactics(field, colour, (TacticsBudget){LADDER_BUDGET, deadline_has_passed, &deadline},
                 &tactics);
    const SearchOptions *options =
        &call->session->player.searcher.options[rules_index(&dots_rules)];
    GapQuestion question = {connection_weights(&options->helper),
                            field,
                            colour,
                            {NETWORK_BUDGET, deadline_has_passed, &deadline}};
    bool found = options->disabled[PART_CONNECTION_NETWORK] ||
                 find_gap_tactics(&question, &tactics, call->error);
    free(field);
    for (const Tactic *tactic = tactics.items; tactic < tactics.items + tactics.count; tactic++) {
        text_add(call->reply, drawn ? "LABEL" : tactic_name(tactic->kind));
        add_point(call, tactic->point, drawn);
        /* "Close" is drawn as "e" for enclose, since "c" is a capture. */
        const char *label = tactic->kind == TACTIC_CLOSE ? "e" : tactic_name(tactic->kind);
        text_printf(call->reply, " %.*s%d\n", drawn, label, tactic->gain);
    }
    return found;
}

static bool show(Call *call, const char *stage, const char *colour_word, int most, bool drawn)
{
    static const char *const stages[] = {"regions", "hull", "graph"};
    Colour colour;
    if (!parse_colour(colour_word, &colour, call->error))
        return false;
    for (int i = 0; i < COUNT_OF(stages); i++)
        if (same_word(stage, stages[i]))
            return show_stage(call, colour, (Stage)i, drawn);
    if (same_word(stage, "cycles"))
        return show_cycles(call, colour, most, drawn);
    if (same_word(stage, "tactics"))
        return show_tactics(call, colour, drawn);
    return FAIL(call->error, "unknown stage '%.40s': use regions, hull, graph, cycles or tactics",
                stage);
}

static bool regions(Call *call)
{
    return show(call, "regions", call->words[0], 0, false);
}

static bool hull(Call *call)
{
    return show(call, "hull", call->words[0], 0, false);
}

static bool graph(Call *call)
{
    return show(call, "graph", call->words[0], 0, false);
}

static bool tactics(Call *call)
{
    return show(call, "tactics", call->words[0], 0, false);
}

static bool cycles(Call *call)
{
    int most = INT32_MAX;
    return (call->count < 2 ||
            parse_int(call->words[1], "the number of cycles", 1, INT32_MAX, &most, call->error)) &&
           show(call, "cycles", call->words[0], most, false);
}

static bool draw(Call *call)
{
    return call_fits_gogui(call) && show(call, call->words[0], call->words[1], CYCLES_DRAWN, true);
}

static const Command COMMANDS[] = {
    {"cordon-captured", "", "The dots that Black has captured, then White", captured},
    {"cordon-start", "NAME", "Clear the field and set empty, cross, double-cross or four-crosses",
     start},
    {"fixed_handicap", "COUNT", "Give Black dots at GTP's fixed points", fixed_handicap},
    {"place_free_handicap", "COUNT", "Give Black dots where cordon chooses", place_free_handicap},
    {"set_free_handicap", "POINT...", "Give Black dots at these points", set_free_handicap},
    {"cordon-chains", "COLOUR POINT",
     "Polish rules: what a dot there could close: PREY FREE SAFETY CHAIN", list_chains},
    {"cordon-regions", "COLOUR", "The enemy's dots that it might enclose, a region a line",
     regions},
    {"cordon-hull", "COLOUR", "Each region's convex hull", hull},
    {"cordon-graph", "COLOUR", "Each region's reduced graph", graph},
    {"cordon-cycles", "COLOUR [COUNT]", "Its best enclosures: NEEDED GAIN VALUE POINTS", cycles},
    {"cordon-tactics", "COLOUR", "What it can win or save, and where: KIND POINT GAIN", tactics},
    {"cordon-draw", "STAGE COLOUR", "One of those five as GoGui graphics", draw},
};

const CommandTable dots_commands = {COMMANDS, COUNT_OF(COMMANDS)};
