/* Dots' rule options, and what proposes moves to its classic search. They may be set while another
 * game is in hand. */
#include "eval/dots/connection/network.h"
#include "games/dots/dots.h"
#include "protocol/dots/dots_protocol.h"
#include "search/dots/module.h"
#include "support/parse.h"

static bool option(const Session *session, int index)
{
    return session_rule_option(session, &dots_rules, index);
}

static bool set_rules(Session *session, const char *value, Error *error)
{
    if (!same_word(value, "russian") && !same_word(value, "polish"))
        return FAIL(error, "rules must be russian or polish, not '%.40s'", value);
    return session_set_rule_option(session, &dots_rules, OPTION_FAMILY,
                                   same_word(value, "polish") ? FAMILY_POLISH : FAMILY_RUSSIAN,
                                   error);
}

static void get_rules(const Session *session, Text *out)
{
    text_add(out, family_name((RuleFamily)option(session, OPTION_FAMILY)));
}

static bool set_empty_bases(Session *session, const char *value, Error *error)
{
    bool on;
    return parse_switch(value, "capture-empty-bases", &on, error) &&
           session_set_rule_option(session, &dots_rules, OPTION_EMPTY_BASES, on, error);
}

static void get_empty_bases(const Session *session, Text *out)
{
    text_add(out, option(session, OPTION_EMPTY_BASES) ? "on" : "off");
}

static bool set_suicide(Session *session, const char *value, Error *error)
{
    bool off;
    return parse_off(value, "suicide", &off, error) &&
           session_set_rule_option(session, &dots_rules, OPTION_NO_SUICIDE, off, error);
}

static void get_suicide(const Session *session, Text *out)
{
    text_add(out, option(session, OPTION_NO_SUICIDE) ? "off" : "on");
}

static SearchOptions *options_to_set(Session *session)
{
    return &session->player.searcher.options[rules_index(&dots_rules)];
}

static const SearchOptions *options_in(const Session *session)
{
    return &session->player.searcher.options[rules_index(&dots_rules)];
}

static bool set_network(Session *session, const char *value, Error *error)
{
    SearchOptions *options = options_to_set(session);
    bool on = same_word(value, "on"), off = same_word(value, "off");
    if (on || off)
        stored_free(&options->helper);
    else if (!load_connection_weights(&options->helper, value, error))
        return false;
    options->disabled[PART_CONNECTION_NETWORK] = off;
    text_clear(&options->helper_path);
    text_add(&options->helper_path, on || off ? "" : value);
    return true;
}

static void add_part(const Session *session, int part, Text *out)
{
    text_add(out, options_in(session)->disabled[part] ? "off" : "on");
}

static void get_network(const Session *session, Text *out)
{
    if (options_in(session)->helper_path.length)
        text_add(out, options_in(session)->helper_path.data);
    else
        add_part(session, PART_CONNECTION_NETWORK, out);
}

static bool set_cycles(Session *session, const char *value, Error *error)
{
    return parse_off(value, "cycles", &options_to_set(session)->disabled[PART_CYCLES], error);
}

static void get_cycles(const Session *session, Text *out)
{
    add_part(session, PART_CYCLES, out);
}

static bool set_cuts(Session *session, const char *value, Error *error)
{
    return parse_off(value, "cuts", &options_to_set(session)->disabled[PART_CUTS], error);
}

static void get_cuts(const Session *session, Text *out)
{
    add_part(session, PART_CUTS, out);
}

static const Setting SETTINGS[] = {
    {"rules", "NAME", "Dots: russian (default) or polish", set_rules, get_rules},
    {"capture-empty-bases", "on|off", "Dots: a house is a base as soon as it is closed (off)",
     set_empty_bases, get_empty_bases},
    {"suicide", "on|off", "Dots: allow a move that is captured at once (on)", set_suicide,
     get_suicide},
    {"network", "on|off|FILE", "Dots, classic: the connection network (on)", set_network,
     get_network},
    {"cycles", "on|off", "Dots, classic: heed the cycle search (on)", set_cycles, get_cycles},
    {"cuts", "on|off", "Dots, classic: heed the cheapest enclosures (on)", set_cuts, get_cuts},
};

const SettingTable dots_settings = {SETTINGS, COUNT_OF(SETTINGS)};
