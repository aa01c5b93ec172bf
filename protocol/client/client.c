#include "protocol/client/client.h"

#include <math.h>
#include <stdarg.h>

#include "games/records/formats.h"
#include "protocol/game_protocol.h"
#include "protocol/input.h"
#include "protocol/settings/settings.h"
#include "support/parse.h"
#include "support/system.h"

static Answer read_gtp_reply(Client *client, double deadline, Error *error)
{
    size_t allowance = MAX_LINE_BYTES;
    Text *line = &client->line;
    do {
        if (!child_read_line(&client->child, line, &allowance, deadline, error))
            return ANSWER_FAULT;
    } while (!*skip_blanks(text_string(line)));
    char status = line->data[0];
    if (status != '=' && status != '?') {
        error_set(error, "answered nonsense: '%.40s'", line->data);
        return ANSWER_FAULT;
    }
    text_clear(&client->reply);
    text_add(&client->reply, skip_blanks(line->data + 1));
    while (line->length)
        if (!child_read_line(&client->child, line, &allowance, deadline, error))
            return ANSWER_FAULT;
    text_truncate(&client->reply,
                  status == '=' ? strcspn(text_string(&client->reply), " \t") : 200);
    return status == '=' ? ANSWER_DONE : ANSWER_REFUSED;
}

/* Skips status lines until one starts with `prefix`, and keeps the word after that. */
static bool read_nboard_reply(Client *client, const char *prefix, double deadline, Error *error)
{
    size_t allowance = MAX_LINE_BYTES, length = strlen(prefix);
    do {
        if (!child_read_line(&client->child, &client->line, &allowance, deadline, error))
            return false;
    } while (strncmp(text_string(&client->line), prefix, length) != 0);
    const char *word = skip_blanks(client->line.data + length);
    text_clear(&client->reply);
    text_append(&client->reply, word, strcspn(word, "/ \t"));
    return true;
}

/* Sends the GTP command that `command` holds, and frees it. */
static Answer exchange(Client *client, Text *command, double seconds, Error *error)
{
    double deadline = system_seconds() + seconds;
    text_add_char(command, '\n');
    Answer answer = child_send(&client->child, command, deadline, error)
                        ? read_gtp_reply(client, deadline, error)
                        : ANSWER_FAULT;
    if (answer == ANSWER_REFUSED)
        error_set(error, "refused '%.*s': %s", min_int((int)command->length - 1, 60), command->data,
                  text_string(&client->reply));
    text_free(command);
    return answer;
}

Answer client_command(Client *client, Error *error, const char *format, ...)
{
    Text command = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&command, format, arguments);
    va_end(arguments);
    return exchange(client, &command, client->spec->timeout, error);
}

static bool send_nboard(Client *client, Text *lines, const char *prefix, double seconds,
                        Error *error)
{
    double deadline = system_seconds() + seconds;
    bool answered = child_send(&client->child, lines, deadline, error) &&
                    read_nboard_reply(client, prefix, deadline, error);
    text_free(lines);
    return answered;
}

static bool send_limits(Client *client, Error *error)
{
    const Limits *limits = &client->spec->limits;
    if ((limits->depth &&
         client_command(client, error, "cordon-set depth %d", limits->depth) != ANSWER_DONE) ||
        (limits->nodes && client_command(client, error, "cordon-set nodes %llu",
                                         (unsigned long long)limits->nodes) != ANSWER_DONE))
        return false;
    Answer answer = limits->seconds > 0
                        ? client_command(client, error, "cordon-set move-time %g", limits->seconds)
                        : ANSWER_DONE;
    if (answer == ANSWER_REFUSED)
        answer = client_command(client, error, "time_settings 0 %.0f 1", ceil(limits->seconds));
    return answer == ANSWER_DONE;
}

/* An engine that knows no Fischer clock is told the main time, and corrected before each move. */
static bool send_time_control(Client *client, Error *error)
{
    const TimeControl *control = &client->spec->time_control;
    if (control->kind == CLOCK_NONE)
        return true;
    Answer answer = client_command(client, error, "kgs-time_settings fischer %g %g", control->main,
                                   control->period);
    return answer == ANSWER_DONE ||
           (answer == ANSWER_REFUSED &&
            client_command(client, error, "time_settings %.0f 0 0", ceil(control->main)));
}

/* Only what the game cannot do without has to be accepted. */
static bool send_setup(Client *client, const Game *game, Error *error)
{
    const Setup *setup = &game->setup;
    bool first = client->rules != game->rules;
    client->rules = game->rules;
    if (first && (!client_command(client, error, "set_game %s", game->rules->host_name) ||
                  !send_limits(client, error)))
        return false;
    const GameProtocol *protocol = protocol_for(game->rules);
    bool is_square = setup->width == setup->height && !protocol->sends_both_sides;
    return ((!first && is_square) ||
            client_command(client, error, is_square ? "boardsize %d" : "boardsize %d:%d",
                           setup->width, setup->height) == ANSWER_DONE) &&
           client_command(client, error, "clear_board") == ANSWER_DONE &&
           (!protocol->send_setup || protocol->send_setup(client, setup, error));
}

bool client_begin(Client *client, const Game *game, Error *error)
{
    const EngineSpec *spec = client->spec;
    bool fresh = !client->child.keeper;
    if (fresh && !child_start(&client->child, spec->command, spec->folder, error))
        return false;
    if (spec->speaks_nboard) {
        Text lines = {0};
        if (fresh)
            text_printf(&lines, spec->limits.depth ? "nboard 2\nset depth %d\n" : "nboard 2\n",
                        spec->limits.depth);
        text_add(&lines, "ping 1\n");
        return send_nboard(client, &lines, "pong", spec->timeout, error);
    }
    if (!send_setup(client, game, error) || !send_time_control(client, error))
        return false;
    for (int turn = 0; turn < game->turn_count; turn++)
        if (!client_tell(client, game, turn, error))
            return false;
    return true;
}

/* Some engines want to be told of a pass, and others refuse it. */
bool client_tell(Client *client, const Game *game, int turn, Error *error)
{
    return client->spec->speaks_nboard ||
           client_command(client, error, "play %c %s", "bw"[game->turns[turn].colour],
                          game_turn_text(game, turn)) >=
               (game->turns[turn].move == MOVE_PASS ? ANSWER_REFUSED : ANSWER_DONE);
}

static bool ask_nboard(Client *client, const Game *game, const Clock *clock, double seconds,
                       Error *error)
{
    Text lines = {0};
    text_add(&lines, "set game ");
    double left = clock->control.kind == CLOCK_NONE ? 0 : fmax(clock->left, 1);
    format_write(format_named("ggf", NULL), &(Record){.game = *game, .seconds = {left, left}},
                 &lines, NULL);
    text_add(&lines, "go\n");
    if (!send_nboard(client, &lines, "===", seconds, error))
        return false;
    if (same_word(text_string(&client->reply), "pa"))
        text_add(&client->reply, "ss");
    return true;
}

bool client_ask(Client *client, const Game *game, Colour mover, const Clock *clock, double seconds,
                Error *error)
{
    if (client->spec->speaks_nboard)
        return ask_nboard(client, game, clock, seconds, error);
    if (clock->control.kind != CLOCK_NONE) {
        /* The standard has only whole seconds. */
        Answer answer =
            client_command(client, error, "time_left %c %.3f 0", "bw"[mover], clock -> left);
        if (!answer ||
            (answer == ANSWER_REFUSED && !client_command(client, error, "time_left %c %.0f 0",
                                                         "bw"[mover], floor(clock->left))))
            return false;
    }
    Text command = {0};
    text_printf(&command, "genmove %c", "bw"[mover]);
    return exchange(client, &command, seconds, error) == ANSWER_DONE;
}

void client_stop(Client *client, bool politely)
{
    if (politely && client->child.keeper)
        child_send(&client->child, &(Text){.data = "quit\n", .length = 5}, system_seconds(), NULL);
    child_stop(&client->child, politely ? 1 : 0);
    text_free(&client->reply);
    text_free(&client->line);
    client->rules = NULL;
}
