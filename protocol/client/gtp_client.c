#include <math.h>

#include "protocol/game_protocol.h"
#include "protocol/input.h"
#include "support/parse.h"
#include "support/system.h"

/* A banner may be ruled with equals signs. */
static bool starts_reply(const char *line)
{
    return (*line == '=' || *line == '?') && !(line[1] && strchr("=?-*", line[1]));
}

/* Leaves the reply's first line in `reply`. Lines outside a reply are passed over. */
static Answer read_reply(Client *client, Text *reply, double deadline, Error *error)
{
    size_t allowance = MAX_LINE_BYTES;
    Text *line = &client->line;
    char stray[41] = "";
    do {
        if (!child_read_line(&client->child, line, &allowance, deadline, error)) {
            if (*stray && system_seconds() >= deadline)
                error_set(error, "answered nonsense: '%s'", stray);
            return ANSWER_FAULT;
        }
        if (*skip_blanks(text_string(line)))
            snprintf(stray, sizeof stray, "%s", line->data);
    } while (!starts_reply(text_string(line)));

    char status = line->data[0];
    text_clear(reply);
    text_add(reply, skip_blanks(line->data + 1));
    while (*skip_blanks(text_string(line)))
        if (!child_read_line(&client->child, line, &allowance, deadline, error))
            return ANSWER_FAULT;
    return status == '=' ? ANSWER_DONE : ANSWER_REFUSED;
}

/* Sends the commands that `lines` holds, frees it, and reads the first one's reply. */
static Answer exchange(Client *client, Text *lines, double seconds, Error *error)
{
    double deadline = system_seconds() + seconds;
    text_add_char(lines, '\n');
    Answer answer = child_send(&client->child, lines, deadline, error)
                        ? read_reply(client, &client->reply, deadline, error)
                        : ANSWER_FAULT;
    if (answer == ANSWER_REFUSED)
        error_set(error, "refused '%.*s': %.200s", min_int((int)strcspn(lines->data, "\n"), 60),
                  lines->data, text_string(&client->reply));
    text_truncate(&client->reply, strcspn(text_string(&client->reply), " \t"));
    text_free(lines);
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

static bool knows(Client *client, const char *command)
{
    return client_command(client, NULL, "known_command %s", command) == ANSWER_DONE &&
           same_word(text_string(&client->reply), "true");
}

bool client_accepts(Client *client, Answer answer, const char *command)
{
    return answer == ANSWER_DONE || (answer == ANSWER_REFUSED && !knows(client, command));
}

static bool takes_limit(Client *client, Answer answer, const char *limit, Error *error)
{
    client->lacks_limit = answer == ANSWER_REFUSED;
    if (client->lacks_limit)
        error_prefix(error, "cannot take a %s, so give it a limit in its own command", limit);
    return answer == ANSWER_DONE;
}

/* The standard's way to say "N a move" has no main time, but Edax takes the main time for each
 * move's. So both are N, and time_left says before each move that the main time is gone. */
static bool send_move_time(Client *client, double seconds, Error *error)
{
    Answer answer = client_command(client, error, "cordon-set move-time %g", seconds);
    client->moves_by_byoyomi = answer == ANSWER_REFUSED;
    if (client->moves_by_byoyomi && seconds != floor(seconds))
        error_set(error, "GTP has only whole seconds");
    else if (client->moves_by_byoyomi)
        answer = client_command(client, error, "time_settings %.0f %.0f 1", seconds, seconds);
    return takes_limit(client, answer, "move-time", error);
}

static bool send_limits(Client *client, Error *error)
{
    const Limits *limits = &client->spec->limits;
    return (!limits->depth ||
            takes_limit(client, client_command(client, error, "cordon-set depth %d", limits->depth),
                        "depth", error)) &&
           (!limits->nodes || takes_limit(client,
                                          client_command(client, error, "cordon-set nodes %llu",
                                                         (unsigned long long)limits->nodes),
                                          "node limit", error)) &&
           (limits->seconds <= 0 || send_move_time(client, limits->seconds, error));
}

/* An engine that knows no Fischer clock is told the main time, and corrected before each move. */
static bool send_time_control(Client *client, Error *error)
{
    const TimeControl *control = &client->spec->time_control;
    if (control->kind == CLOCK_NONE)
        return true;
    if (client->moves_by_byoyomi) {
        error_set(error, "GTP cannot say both");
        return takes_limit(client, ANSWER_REFUSED, "move-time and a clock", error);
    }
    Answer answer = client_command(client, error, "kgs-time_settings fischer %g %g", control->main,
                                   control->period);
    if (answer == ANSWER_REFUSED)
        answer = client_command(client, error, "time_settings %.0f 0 0", ceil(control->main));
    return takes_limit(client, answer, "clock", error);
}

static bool send_prelude(Client *client, Error *error)
{
    const EngineSpec *spec = client->spec;
    Answer answer = ANSWER_DONE;
    for (const Prelude *each = spec->prelude;
         answer == ANSWER_DONE && each < spec->prelude + spec->prelude_count; each++)
        answer = *each->option
                     ? client_command(client, error, "cordon-set %s %s", each->option, each->text)
                     : client_command(client, error, "%s", each->text);
    client->lacks_limit = answer == ANSWER_REFUSED;
    return answer == ANSWER_DONE;
}

static bool introduce(Client *client, const Rules *rules, Error *error)
{
    if (!client_accepts(client, client_command(client, error, "set_game %s", rules->host_name),
                        "set_game") ||
        !send_limits(client, error) || !send_prelude(client, error))
        return false;
    client->gives_verdicts = knows(client, "cordon-last-move");
    client->rules = rules;
    return true;
}

bool gtp_client_begin(Client *client, const Game *game, Error *error)
{
    const Setup *setup = &game->setup;
    const GameProtocol *protocol = protocol_for(game->rules);
    bool is_first = client->rules != game->rules,
         is_square = setup->width == setup->height && !protocol->sends_both_sides;
    return (!is_first || introduce(client, game->rules, error)) &&
           ((!is_first && is_square) ||
            client_command(client, error, is_square ? "boardsize %d" : "boardsize %d:%d",
                           setup->width, setup->height) == ANSWER_DONE) &&
           client_command(client, error, "clear_board") == ANSWER_DONE &&
           (!protocol->send_setup || protocol->send_setup(client, setup, error)) &&
           send_time_control(client, error);
}

/* The standard has only whole seconds, so those are the second try. */
static bool send_time_left(Client *client, Colour mover, const Clock *clock, Error *error)
{
    if (client->moves_by_byoyomi)
        return client_command(client, error, "time_left %c %.0f 1", "bw"[mover],
                              client -> spec -> limits.seconds);
    if (clock->control.kind == CLOCK_NONE)
        return true;
    double left = clock->left;
    Answer answer = client_command(client, error, "time_left %c %.3f 0", "bw"[mover], left);
    return answer == ANSWER_REFUSED
               ? client_command(client, error, "time_left %c %.0f 0", "bw"[mover], floor(left))
               : answer;
}

static bool read_verdict(Client *client, Error *error)
{
    Text verdict = {0};
    Answer answer = read_reply(client, &verdict, system_seconds() + client->spec->timeout, error);
    Halves words = split_word(text_string(&verdict), " ");
    client->report.has_score =
        answer == ANSWER_DONE && words.second &&
        parse_real(words.first, "", -1e6, 1e6, &client->report.score, NULL) &&
        parse_int(words.second, "", 0, INT16_MAX, &client->report.depth, NULL);
    text_free(&verdict);
    return answer != ANSWER_FAULT;
}

bool gtp_client_ask(Client *client, Colour mover, const Clock *clock, double seconds, Error *error)
{
    double started = system_seconds();
    if (!send_time_left(client, mover, clock, error))
        return false;
    /* Both go at once, which spares a round trip. */
    Text lines = {0};
    text_printf(&lines, "genmove %c%s", "bw"[mover],
                client -> gives_verdicts ? "\ncordon-last-move" : "");
    Answer answer = exchange(client, &lines, seconds, error);
    client->report.seconds = system_seconds() - started;
    return answer == ANSWER_DONE && (!client->gives_verdicts || read_verdict(client, error));
}
