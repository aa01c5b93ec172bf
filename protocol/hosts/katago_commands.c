/* The KataGo dialect that the Dots GUI speaks. */
#include "protocol/gtp/command.h"
#include "protocol/settings/settings.h"
#include "support/parse.h"

bool call_place_stones(Call *call)
{
    Session *session = call->session;
    Game game = {0};
    bool placed = game_start(&game, session->game.rules, &session->game.setup, call->error) &&
                  call_play_moves(call, &game);
    game.setup_count = game.turn_count;
    if (placed)
        session_adopt(session, &game);
    game_free(&game);
    return placed;
}

static bool list_turns(Call *call, int first, int end)
{
    const Game *game = &call->session->game;
    for (int turn = first; turn < end; turn++) {
        text_separate(call->reply, ' ');
        text_printf(
            call->reply, "P%d %s", game->turns[turn].colour + 1,
            game->turns[turn].move == MOVE_PASS
                ? special_move_name(dialect_shown_move(call->session->dialect, game, MOVE_PASS))
                : game_turn_text(game, turn));
    }
    return true;
}

static bool get_position(Call *call)
{
    return list_turns(call, 0, call->session->game.setup_count);
}

static bool get_moves(Call *call)
{
    return list_turns(call, call->session->game.setup_count, call->session->game.turn_count);
}

static bool get_boardsize(Call *call)
{
    find_setting("size", NULL)->get(call->session, call->reply);
    return true;
}

static bool get_komi(Call *call)
{
    text_printf(call->reply, "%g", call->session->game.setup.komi);
    return true;
}

/* Adds a switch's setting as a JSON field. */
static void add_rule(Call *call, const char *name, const char *setting)
{
    Text value = {0};
    find_setting(setting, NULL)->get(call->session, &value);
    text_printf(call->reply, ",\"%s\":%s", name,
                strcmp(text_string(&value), "on") == 0 ? "true" : "false");
    text_free(&value);
}

static bool get_rules(Call *call)
{
    text_printf(call->reply, "{\"dots\":%s",
                strcmp(call->session->game.rules->name, "dots") == 0 ? "true" : "false");
    add_rule(call, "dotsCaptureEmptyBase", "capture-empty-bases");
    add_rule(call, "suicide", "suicide");
    text_add_char(call->reply, '}');
    return true;
}

typedef struct {
    const char *name, *setting;
} Alias;

static const Alias RULES[] = {{"dotsCaptureEmptyBase", "capture-empty-bases"},
                              {"dotsCaptureEmptyBases", "capture-empty-bases"},
                              {"suicide", "suicide"},
                              {0}};
static const Alias PARAMETERS[] = {{"maxTime", "move-time"},       {"maxVisits", "nodes"},
                                   {"maxPlayouts", "nodes"},       {"numSearchThreads", "threads"},
                                   {"ponderingEnabled", "ponder"}, {0}};

static const Setting *find_alias(Call *call, const Alias *aliases)
{
    for (; aliases->name; aliases++)
        if (same_word(call->words[0], aliases->name))
            return find_setting(aliases->setting, call->error);
    error_set(call->error, "unknown rule or parameter '%.40s'", call->words[0]);
    return NULL;
}

static bool set_alias(Call *call, const Alias *aliases)
{
    const Setting *setting = find_alias(call, aliases);
    return setting && setting->set(call->session, call->words[1], call->error);
}

static bool set_rule(Call *call)
{
    return set_alias(call, RULES);
}

/* KataGo has two limits where cordon has one, and the smaller wins. NULL for any other parameter.
 */
static uint64_t *own_limit(Call *call)
{
    uint64_t *limits = call->session->kata_limits;
    return same_word(call->words[0], "maxVisits")     ? &limits[0]
           : same_word(call->words[0], "maxPlayouts") ? &limits[1]
                                                      : NULL;
}

static bool set_param(Call *call)
{
    if (!set_alias(call, PARAMETERS))
        return false;
    uint64_t *limit = own_limit(call), *nodes = &call->session->player.limits.nodes;
    const uint64_t *limits = call->session->kata_limits;
    if (limit) {
        *limit = *nodes;
        *nodes = limits[0] && (!limits[1] || limits[0] < limits[1]) ? limits[0] : limits[1];
    }
    return true;
}

static bool get_param(Call *call)
{
    const Setting *setting = find_alias(call, PARAMETERS);
    const uint64_t *limit = own_limit(call);
    if (limit && *limit)
        text_printf(call->reply, "%llu", (unsigned long long)*limit);
    else if (setting)
        setting->get(call->session, call->reply);
    return setting;
}

static const Command COMMANDS[] = {
    {"set_position", "[COLOUR] [MOVE...]", "Clear the board and place stones", call_place_stones},
    {"get_position", "", "The placed stones", get_position},
    {"get_moves", "", "The moves made since", get_moves},
    {"get_boardsize", "", "N or W:H", get_boardsize},
    {"get_komi", "", "The komi", get_komi},
    {"kata-get-rules", "", "The rule options as JSON", get_rules},
    {"kata-set-rule", "NAME VALUE", "Set dotsCaptureEmptyBase or suicide", set_rule},
    {"kata-get-param", "NAME", "Read maxTime, maxVisits or maxPlayouts", get_param},
    {"kata-set-param", "NAME VALUE", "Set one of those", set_param},
};

const CommandTable katago_commands = {COMMANDS, COUNT_OF(COMMANDS)};
