/* The settings that say what is played. */
#include "protocol/settings/settings.h"
#include "support/parse.h"

static bool parse_family(const char *word, RuleFamily *family, Error *error)
{
    if (!same_word(word, "russian") && !same_word(word, "polish"))
        return FAIL(error, "rules must be russian or polish, not '%.40s'", word);
    *family = same_word(word, "polish") ? FAMILY_POLISH : FAMILY_RUSSIAN;
    return true;
}

const char *family_name(RuleFamily family)
{
    return family == FAMILY_POLISH ? "polish" : "russian";
}

/* "N", "W:H" or "WxH". The game judges the size; this only keeps it within reason. */
static bool parse_size(const char *word, Setup *setup, Error *error)
{
    Halves sides = split_word(word, ":xX");
    Setup sized = *setup;
    if (!parse_int(sides.first, "a side", 1, MAX_SIDE, &sized.width, error) ||
        !parse_int(sides.second ? sides.second : word, "a side", 1, MAX_SIDE, &sized.height, error))
        return FAIL_WITHIN(error, "unacceptable size");
    *setup = sized;
    return true;
}

static void get_game(const Session *session, Text *out)
{
    text_add(out, session->game.rules->name);
}

static bool set_size(Session *session, const char *value, Error *error)
{
    Setup setup = session_cleared_setup(session);
    if (!parse_size(value, &setup, error) || !session_restart(session, &setup, error))
        return false;
    session->sized_as_go = !strpbrk(value, ":xX");
    return true;
}

static void get_size(const Session *session, Text *out)
{
    const Setup *setup = &session->game.setup;
    text_printf(out, setup->width == setup->height ? "%d" : "%d:%d", setup->width, setup->height);
}

static bool set_rules(Session *session, const char *value, Error *error)
{
    Setup setup = session->game.setup;
    return parse_family(value, &setup.family, error) &&
           session_change_setup(session, &setup, error);
}

static void get_rules(const Session *session, Text *out)
{
    text_add(out, family_name(session->game.setup.family));
}

static bool set_empty_bases(Session *session, const char *value, Error *error)
{
    Setup setup = session->game.setup;
    return parse_switch(value, "capture-empty-bases", &setup.capture_empty_bases, error) &&
           session_change_setup(session, &setup, error);
}

static void get_empty_bases(const Session *session, Text *out)
{
    text_add(out, session->game.setup.capture_empty_bases ? "on" : "off");
}

static bool set_suicide(Session *session, const char *value, Error *error)
{
    Setup setup = session->game.setup;
    return parse_off(value, "suicide", &setup.no_suicide, error) &&
           session_change_setup(session, &setup, error);
}

static void get_suicide(const Session *session, Text *out)
{
    text_add(out, session->game.setup.no_suicide ? "off" : "on");
}

static const Setting SETTINGS[] = {
    {"game", "NAME", "reversi (default) or dots", session_switch_game, get_game},
    {"size", "N|W:H", "Dots: the size of the field (39:32)", set_size, get_size},
    {"rules", "NAME", "Dots: russian (default) or polish", set_rules, get_rules},
    {"capture-empty-bases", "on|off", "Dots: a house is a base as soon as it is closed (off)",
     set_empty_bases, get_empty_bases},
    {"suicide", "on|off", "Dots: allow a move that is captured at once (on)", set_suicide,
     get_suicide},
};

const SettingTable game_settings = {SETTINGS, COUNT_OF(SETTINGS)};
