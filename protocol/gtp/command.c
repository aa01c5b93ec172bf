#include "protocol/gtp/command.h"

#include <limits.h>
#include <stdlib.h>

#include "protocol/game_protocol.h"
#include "support/parse.h"

static const CommandTable *const TABLES[] = {
    &administration_commands, &game_commands,  &clock_commands,
    &record_commands,         &gogui_commands, &katago_commands,
    &analysis_commands,       &page_commands,  &study_commands,
};

/* The common commands come first, and then each game's. `game` is NULL for a common one. */
static const Command *row_at(int index, const Rules **game)
{
    *game = NULL;
    for (int i = 0; i < COUNT_OF(TABLES); index -= TABLES[i++]->count)
        if (index < TABLES[i]->count)
            return &TABLES[i]->commands[index];
    for (int i = 0; (*game = rules_at(i)); i++) {
        const CommandTable *table = protocol_for(*game)->commands;
        if (table && index < table->count)
            return &table->commands[index];
        index -= table ? table->count : 0;
    }
    return NULL;
}

const Command *command_at(int index)
{
    const Rules *game;
    return row_at(index, &game);
}

static const Command *look_up(const char *name, const Rules **game)
{
    const Command *command;
    for (int i = 0; (command = row_at(i, game)) && !same_word(name, command->name); i++)
        continue;
    return command;
}

const Command *find_command(const char *name)
{
    const Rules *game;
    return look_up(name, &game);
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
    const Rules *game;
    const Command *command = look_up(name, &game);
    if (!command)
        return FAIL(call->error, "unknown command");
    if (!takes_count(command, call->count))
        return FAIL(call->error, "syntax error: %s takes %s", command->name,
                    *command->arguments ? command->arguments : "no arguments");
    if (game && game != call->session->game.rules)
        return FAIL(call->error, "%s is for %s, and the game is %s", command->name, game->name,
                    call->session->game.rules->name);
    Session *session = call->session;
    const Dialect *known = session->dialect;
    session->dialect = dialect_after(known, command->name, call->count ? call->words[0] : NULL);
    bool done = command->run(call) && (!call->reply->failed || FAIL_MEMORY(call->error));
    session->dialect = done ? session->dialect : known;
    return done;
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

/* A % that no two hexadecimal digits follow is itself. */
bool call_bytes(Call *call, int first, Text *bytes)
{
    for (const char *at = first < call->count ? call_rest(call, first) : ""; *at; at++) {
        char digits[3] = {(char)(*at == '%' ? at[1] : 0), (char)(*at == '%' && at[1] ? at[2] : 0)};
        bool is_escape = strspn(digits, "0123456789abcdefABCDEF") == 2;
        text_add_char(bytes, (char)(is_escape ? strtol(digits, NULL, 16) : *at));
        at += is_escape ? 2 : 0;
    }
    return !bytes->failed || FAIL_MEMORY(call->error);
}

bool call_text(Call *call, int first, Text *text)
{
    return call_bytes(call, first, text) && ((utf8_span(text->data, text->length) == text->length &&
                                              strlen(text_string(text)) == text->length) ||
                                             FAIL(call->error, "the text is not UTF-8"));
}
