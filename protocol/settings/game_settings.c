/* The settings that say what is played. */
#include "protocol/settings/settings.h"
#include "support/parse.h"

bool parse_size(const char *word, Setup *setup, Error *error)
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

static bool set_komi(Session *session, const char *value, Error *error)
{
    Setup setup = session->game.setup;
    return parse_real(value, "komi", -MAX_KOMI, MAX_KOMI, &setup.komi, error) &&
           (setup.komi == 0 || session->game.rules->ending_move ||
            FAIL(error, "%s has no use for komi", session->game.rules->name)) &&
           session_change_setup(session, &setup, error);
}

static void get_komi(const Session *session, Text *out)
{
    text_printf(out, "%g", session->game.setup.komi);
}

static const Setting SETTINGS[] = {
    {"game", "NAME", "reversi (default) or dots", session_switch_game, get_game},
    {"size", "N|W:H", "Dots: the size of the field (39:32)", set_size, get_size},
    {"komi", "POINTS", "Dots: what White is given (0)", set_komi, get_komi},
};

const SettingTable game_settings = {SETTINGS, COUNT_OF(SETTINGS)};
