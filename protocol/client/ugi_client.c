#include <math.h>

#include "protocol/game_protocol.h"
#include "protocol/input.h"
#include "support/parse.h"
#include "support/system.h"

static void note_option(Client *client, const char *name)
{
    const char *type = strstr(name, " type ");
    text_printf(&client->options, "\n%.*s\n", (int)(type ? (size_t)(type - name) : strlen(name)),
                name);
}

static void note_thinking(Client *client, const char *line)
{
    const char *depth = strstr(line, " depth "), *score = strstr(line, " score cp ");
    if (depth)
        parse_int(split_word(depth + strlen(" depth "), " ").first, "", 0, INT16_MAX,
                  &client->report.depth, NULL);
    double hundredths;
    if (score && parse_real(split_word(score + strlen(" score cp "), " ").first, "", -1e8, 1e8,
                            &hundredths, NULL)) {
        client->report.has_score = true;
        client->report.score = hundredths / 100;
    }
}

/* Sends and frees `lines`, and reads up to a line that starts with `prefix`. */
static bool exchange(Client *client, Text *lines, const char *prefix, double seconds, Error *error)
{
    double deadline = system_seconds() + seconds;
    size_t allowance = MAX_LINE_BYTES;
    bool going = child_send(&client->child, lines, deadline, error);
    text_free(lines);
    while (going && child_read_line(&client->child, &client->line, &allowance, deadline, error)) {
        const char *line = skip_blanks(text_string(&client->line)), *rest;
        if ((rest = after_prefix(line, prefix))) {
            text_clear(&client->reply);
            text_append(&client->reply, skip_blanks(rest), strcspn(skip_blanks(rest), " \t\r"));
            return true;
        }
        /* The protocol has no refusal, but cordon says it so. */
        if ((rest = after_prefix(line, "info string error: ")))
            return FAIL(error, "refused %.200s", rest);
        if ((rest = after_prefix(line, "option name ")))
            note_option(client, rest);
        else if (after_prefix(line, "info ") && !after_prefix(line, "info string"))
            note_thinking(client, line);
    }
    return false;
}

static bool has_option(const Client *client, const char *name)
{
    char listed[64];
    snprintf(listed, sizeof listed, "\n%.48s\n", name);
    return mentions(text_string(&client->options), listed);
}

/* An engine of one game has no such settings, and plays as it always does. */
static void add_settings(const Client *client, const Game *game, Text *lines)
{
    Session session = {.game = *game};
    const GameProtocol *protocol = protocol_for(game->rules);
    Text value = {0};
    for (int i = 0; has_option(client, "game") && i < game_settings.count + protocol->rule_settings;
         i++) {
        const Setting *setting = i < game_settings.count
                                     ? &game_settings.settings[i]
                                     : &protocol->settings->settings[i - game_settings.count];
        text_clear(&value);
        setting->get(&session, &value);
        if (has_option(client, setting->name))
            text_printf(lines, "setoption name %s value %s\n", setting->name, text_string(&value));
    }
    text_free(&value);
}

static bool add_prelude(Client *client, Text *lines, Error *error)
{
    const EngineSpec *spec = client->spec;
    for (const Prelude *each = spec->prelude; each < spec->prelude + spec->prelude_count; each++) {
        client->lacks_limit = *each->option && !has_option(client, each->option);
        if (client->lacks_limit)
            return FAIL(error, "has no option '%s'", each->option);
        text_printf(lines, *each->option ? "setoption name %s value %s\n" : "%s%s\n", each->option,
                    each->text);
    }
    return true;
}

bool ugi_client_begin(Client *client, const Game *game, bool is_fresh, Error *error)
{
    Text lines = {0};
    text_add(&lines, is_fresh ? "ugi\n" : "");
    if (is_fresh && !exchange(client, &lines, "ugiok", client->spec->timeout, error))
        return false;
    add_settings(client, game, &lines);
    if (is_fresh && !add_prelude(client, &lines, error)) {
        text_free(&lines);
        return false;
    }
    text_add(&lines, "uginewgame\nisready\n");
    return exchange(client, &lines, "readyok", client->spec->timeout, error);
}

static void add_position(const Game *game, Text *out)
{
    Text fen = {0};
    const GameProtocol *protocol = protocol_for(game->rules);
    int placed = protocol->write_fen ? protocol->write_fen(game, &fen) : 0;
    text_printf(out, fen.length ? "position fen %s" : "position startpos", text_string(&fen));
    text_add(out, placed < game->turn_count ? " moves" : "");
    for (int turn = placed; turn < game->turn_count; turn++)
        text_printf(out,
                    turn > placed && game->turns[turn].colour == game->turns[turn - 1].colour
                        ? " pass %s"
                        : " %s",
                    game_turn_text(game, turn));
    text_free(&fen);
}

bool ugi_client_ask(Client *client, const Game *game, const Clock *clock, double seconds,
                    Error *error)
{
    const Limits *limits = &client->spec->limits;
    Text lines = {0};
    add_position(game, &lines);
    text_add(&lines, "\ngo");
    /* An engine plans by its own clock, so that stands for both. */
    for (int player = 1; clock->control.kind != CLOCK_NONE && player <= 2; player++)
        text_printf(&lines, " p%dtime %.0f p%dinc %.0f", player, floor(1000 * clock->left), player,
                    1000 * clock->control.period);
    if (limits->depth)
        text_printf(&lines, " depth %d", limits->depth);
    if (limits->nodes)
        text_printf(&lines, " nodes %llu", (unsigned long long)limits->nodes);
    if (limits->seconds > 0)
        text_printf(&lines, " movetime %.0f", ceil(1000 * limits->seconds));
    text_add_char(&lines, '\n');
    if (!exchange(client, &lines, "bestmove", seconds, error))
        return false;
    if (strcmp(text_string(&client->reply), "0000") == 0) {
        text_clear(&client->reply);
        text_add(&client->reply, "pass");
    }
    return true;
}
