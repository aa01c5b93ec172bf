#include "protocol/gtp/command.h"

#include <limits.h>

#include "support/parse.h"

static const CommandTable *const TABLES[] = {
    &administration_commands, &game_commands, &clock_commands, &record_commands,
    &reversi_commands,        &dots_commands, &gogui_commands, &katago_commands,
};

const Command *command_at(int index)
{
    for (int i = 0; i < COUNT_OF(TABLES); index -= TABLES[i++]->count)
        if (index < TABLES[i]->count)
            return &TABLES[i]->commands[index];
    return NULL;
}

static const Command *look_up(const char *name, const CommandTable **table)
{
    for (int i = 0; i < COUNT_OF(TABLES); i++) {
        *table = TABLES[i];
        for (int row = 0; row < TABLES[i]->count; row++)
            if (same_word(name, TABLES[i]->commands[row].name))
                return &TABLES[i]->commands[row];
    }
    return NULL;
}

const Command *find_command(const char *name)
{
    const CommandTable *table;
    return look_up(name, &table);
}

bool command_applies(const char *name, const Session *session)
{
    const CommandTable *table;
    return look_up(name, &table) &&
           (!table->game || strcmp(table->game, session->game.rules->name) == 0);
}

static bool takes_count(const Command *command, int count)
{
    int least = 0, most = 0;
    for (const char *word = command->arguments; *word;
         word = skip_blanks(word + strcspn(word, " "))) {
        least += *word != '[';
        most++;
    }
    return count >= least && count <= (strstr(command->arguments, "...") ? INT_MAX : most);
}

bool run_command(const char *name, Call *call)
{
    const CommandTable *table;
    const Command *command = look_up(name, &table);
    if (!command)
        return FAIL(call->error, "unknown command");
    if (!takes_count(command, call->count))
        return FAIL(call->error, "syntax error: %s takes %s", command->name,
                    *command->arguments ? command->arguments : "no arguments");
    if (!command_applies(name, call->session))
        return FAIL(call->error, "%s is for %s, and the game is %s", command->name, table->game,
                    call->session->game.rules->name);
    return command->run(call) && (!call->reply->failed || FAIL_MEMORY(call->error));
}

const char *call_rest(Call *call, int first)
{
    /* The words lie in one line, in order, so they can be moved together. */
    char *end = call->words[first] + strlen(call->words[first]);
    for (int i = first + 1; i < call->count; i++) {
        size_t length = strlen(call->words[i]);
        *end++ = ' ';
        memmove(end, call->words[i], length + 1);
        end += length;
    }
    call->count = first + 1;
    return call->words[first];
}
