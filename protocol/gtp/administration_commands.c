/* Commands about the engine itself. */
#include "protocol/gtp/command.h"
#include "protocol/settings/settings.h"
#include "support/parse.h"

static bool protocol_version(Call *call)
{
    text_add(call->reply, "2");
    return true;
}

static bool name(Call *call)
{
    text_add(call->reply, text_string(&call->session->name));
    return true;
}

static bool version(Call *call)
{
    text_add(call->reply, CORDON_VERSION);
    return true;
}

static bool known_command(Call *call)
{
    text_add(call->reply, find_command(call->words[0]) ? "true" : "false");
    return true;
}

static bool list_commands(Call *call)
{
    for (int i = 0; command_at(i); i++)
        text_printf(call->reply, "%s\n", command_at(i)->name);
    return true;
}

static bool help(Call *call)
{
    for (int i = 0; command_at(i); i++) {
        const Command *command = command_at(i);
        text_printf(call->reply, "%s%s%s: %s\n", command->name, *command->arguments ? " " : "",
                    command->arguments, command->help);
    }
    return true;
}

static bool quit(Call *call)
{
    call->session->has_quit = true;
    return true;
}

static bool list_games(Call *call)
{
    for (int i = 0; rules_at(i); i++) {
        const Rules *rules = rules_at(i);
        text_printf(call->reply, "%s\n", rules->host_name);
        if (!same_word(rules->name, rules->host_name))
            text_printf(call->reply, "%c%s\n", upper_case(rules->name[0]), rules->name + 1);
    }
    return true;
}

static bool set_game(Call *call)
{
    return session_switch_game(call->session, call_rest(call, 0), call->error);
}

static bool set(Call *call)
{
    const Setting *setting = find_setting(call->words[0], call->error);
    return setting && setting->set(call->session, call_rest(call, 1), call->error);
}

static bool get(Call *call)
{
    const Setting *setting = call->count ? find_setting(call->words[0], call->error) : NULL;
    if (setting)
        setting->get(call->session, call->reply);
    for (int i = 0; !call->count && setting_at(i); i++) {
        text_printf(call->reply, "%s ", setting_at(i)->name);
        setting_at(i)->get(call->session, call->reply);
        text_add_char(call->reply, '\n');
    }
    return setting || !call->count;
}

static const Command COMMANDS[] = {
    {"protocol_version", "", "The version of GTP", protocol_version},
    {"name", "", "The engine's name", name},
    {"version", "", "The engine's version", version},
    {"known_command", "NAME", "Whether a command exists", known_command},
    {"list_commands", "", "All commands", list_commands},
    {"help", "", "All commands, explained", help},
    {"quit", "", "End the process", quit},
    {"list_games", "", "The games that set_game accepts", list_games},
    {"set_game", "NAME...", "Choose the game and clear the board", set_game},
    {"cordon-set", "SETTING VALUE...", "Change a setting", set},
    {"cordon-get", "[SETTING]", "Read a setting, or all of them", get},
};

const CommandTable administration_commands = {COMMANDS, COUNT_OF(COMMANDS)};
