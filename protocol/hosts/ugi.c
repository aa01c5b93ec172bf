#include "protocol/hosts/ugi.h"

#include <math.h>

#include "protocol/game_protocol.h"
#include "support/parse.h"
#include "support/system.h"

static void PRINTF_LIKE(2, 3) say(const Ugi *ugi, const char *format, ...)
{
    Text line = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&line, format, arguments);
    va_end(arguments);
    for (size_t at = 0; at < line.length; at++)
        line.data[at] = (char)((unsigned char)line.data[at] < ' ' ? ' ' : line.data[at]);
    session_log(ugi->session, "> ", text_string(&line));
    text_add_char(&line, '\n');
    ugi->session->host.write(ugi->session->host.context, text_string(&line));
    text_free(&line);
}

static bool greet(Ugi *ugi, char *rest, Error *error)
{
    (void)rest, (void)error;
    say(ugi, "id name %s %s", text_string(&ugi->session->name), CORDON_VERSION);
    say(ugi, "id author The cordon authors");
    Text value = {0};
    for (int i = 0; setting_at(i); i++) {
        text_clear(&value);
        setting_at(i)->get(ugi->session, &value);
        say(ugi, "option name %s type string default %s", setting_at(i)->name,
            value.length ? value.data : "<empty>");
    }
    text_free(&value);
    say(ugi, "ugiok");
    return true;
}

/* The weights are made ready now, and not on the clock of the first move. */
static bool get_ready(Ugi *ugi, char *rest, Error *error)
{
    (void)rest, (void)error;
    player_evaluation(&ugi->session->player, ugi->session->game.rules);
    say(ugi, "readyok");
    return true;
}

static bool set_option(Ugi *ugi, char *rest, Error *error)
{
    const char *before_name = next_word(&rest), *name = next_word(&rest),
               *before_value = next_word(&rest);
    if (!before_value || !same_word(before_name, "name") || !same_word(before_value, "value"))
        return FAIL(error, "the form is: setoption name NAME value VALUE");
    const Setting *setting = find_setting(name, error);
    text_clear(&ugi->position);
    return setting && setting->set(ugi->session, skip_blanks(rest), error);
}

static bool new_game(Ugi *ugi, char *rest, Error *error)
{
    (void)rest;
    Setup setup = session_cleared_setup(ugi->session);
    text_clear(&ugi->position);
    return session_restart(ugi->session, &setup, error);
}

/* A pass may be left out, and a host adds "moves" to an opening that has that word already. */
static bool play_moves(Game *game, char *moves, Error *error)
{
    for (const char *word; (word = next_word(&moves));) {
        const char *move = strcmp(word, "0000") == 0 ? "pass" : word;
        Colour mover = special_move(move) == MOVE_NONE ? game_next_mover(game) : game_to_move(game);
        if (!same_word(word, "moves") && !game_play(game, mover, move, error))
            return FAIL_WITHIN(error, "move %d", game->turn_count - game->setup_count + 1);
    }
    return true;
}

static bool read_position(const Session *session, char *rest, Game *game, Error *error)
{
    char *moves = strstr(rest, " moves");
    if (moves)
        *moves++ = '\0';
    const char *kind = next_word(&rest), *fen = skip_blanks(rest);
    if (!kind || !(same_word(kind, "fen") ? *fen : same_word(kind, "startpos") && !*fen))
        return FAIL(error, "the form is: position startpos|fen FEN [moves MOVE...]");
    const Rules *rules = session->game.rules;
    Setup setup = session_cleared_setup(session);
    bool is_usual = !*fen || same_word(fen, "startpos");
    if (!is_usual && !protocol_for(rules)->read_fen)
        return FAIL(error, "%s has no fen", rules->name);
    return game_start(game, rules, &setup, error) &&
           (is_usual || protocol_for(rules)->read_fen(game, rest, error)) &&
           (!moves || play_moves(game, moves, error));
}

static bool set_position(Ugi *ugi, char *rest, Error *error)
{
    Text asked = {0};
    Game game = {0};
    text_add(&asked, rest);
    size_t known = ugi->position.length;
    bool goes_on = known && strncmp(rest, ugi->position.data, known) == 0 &&
                   (!rest[known] || (rest[known] == ' ' && strstr(ugi->position.data, " moves")));
    bool is_set = goes_on ? game_copy(&game, &ugi->session->game, error) &&
                                play_moves(&game, rest + known, error)
                          : read_position(ugi->session, rest, &game, error);
    /* What earlier searches found stays, since this is most likely the same game. */
    if (is_set) {
        game_replace(&ugi->session->game, &game);
        text_clear(&ugi->position);
        text_add(&ugi->position, text_string(&asked));
    }
    text_free(&asked);
    game_free(&game);
    return is_set;
}

static const char *result_of(const Game *game)
{
    double margin = game_margin(game);
    Colour loser = margin > 0 ? WHITE : BLACK;
    if (!game_is_over(game))
        return "none";
    if (!game_resigned(game, &loser) && margin == 0)
        return "draw";
    return loser == WHITE ? "p1win" : "p2win";
}

static bool query(Ugi *ugi, char *rest, Error *error)
{
    const Game *game = &ugi->session->game;
    const char *question = skip_blanks(rest);
    if (same_word(question, "result"))
        say(ugi, "response %s", result_of(game));
    else if (same_word(question, "gameover"))
        say(ugi, "response %s", game_is_over(game) ? "true" : "false");
    else if (same_word(question, "p1turn"))
        say(ugi, "response %s", game_to_move(game) == BLACK ? "true" : "false");
    else
        return FAIL(error, "ask for gameover, p1turn or result, not '%.40s'", question);
    return true;
}

/* Only `stop` ends a search that has a limit, so that a script may send `quit` right after `go`. */
static bool is_stopped(void *context)
{
    const Ugi *ugi = context;
    const Host *host = &ugi->session->host;
    while (host->takes && host->takes(host->context, "isready"))
        say(ugi, "readyok");
    return session_is_interrupted(ugi->session) ||
           (ugi->is_endless && (!host->has_input || host->has_input(host->context)));
}

static void say_line(const Ugi *ugi, const Pv *line, uint64_t nodes, double seconds)
{
    Text moves = {0};
    session_add_pv(ugi->session, game_to_move(&ugi->session->game), line, &moves);
    say(ugi, "info depth %d score cp %ld time %ld nodes %llu pv%s", line->depth,
        lrint(100 * line->score), lrint(1000 * seconds), (unsigned long long)nodes,
        text_string(&moves));
    text_free(&moves);
}

static void say_analysis(void *ugi, const Analysis *analysis)
{
    if (analysis->count)
        say_line(ugi, &analysis->lines[0], analysis->nodes, analysis->seconds);
}

typedef struct {
    Limits limits;
    TimeControl clock; /* The mover's. */
    bool is_endless;
} GoRequest;

static bool read_go(char *rest, Colour mover, GoRequest *request, Error *error)
{
    for (const char *name; (name = next_word(&rest));) {
        if (same_word(name, "infinite")) {
            request->is_endless = true;
            continue;
        }
        const char *number = next_word(&rest);
        bool is_time = same_word(name, "p1time") || same_word(name, "p2time"),
             is_increment = same_word(name, "p1inc") || same_word(name, "p2inc");
        int64_t value;
        if (!is_time && !is_increment && !same_word(name, "movetime") &&
            !same_word(name, "depth") && !same_word(name, "nodes"))
            return FAIL(error, "unknown limit '%.40s'", name);
        /* A host may go on with a clock that is overdrawn. */
        if (!parse_int64(number ? number : "", name, is_time ? INT32_MIN : !is_increment, INT64_MAX,
                         &value, error))
            return false;
        double seconds = (double)value / 1000;
        bool is_own = name[1] == "12"[mover];
        if (is_time && is_own)
            request->clock = (TimeControl){CLOCK_FISCHER, seconds, request->clock.period, 0};
        else if (is_increment && is_own)
            request->clock.period = seconds;
        else if (same_word(name, "movetime"))
            request->limits.seconds = seconds;
        else if (same_word(name, "depth"))
            request->limits.depth = (int)(value < MAX_DEPTH ? value : MAX_DEPTH);
        else if (same_word(name, "nodes"))
            request->limits.nodes = (uint64_t)value;
    }
    return true;
}

static bool search_until_stopped(Ugi *ugi, Listener listener, Pv *line, Error *error)
{
    const Game *game = &ugi->session->game;
    Analysis analysis;
    if (!player_search(&ugi->session->player, game, game_to_move(game), (Limits){0}, listener,
                       &analysis, error))
        return false;
    *line = analysis_best(&analysis, game);
    while (!is_stopped(ugi))
        system_sleep(0.002);
    return true;
}

static bool go(Ugi *ugi, char *rest, Error *error)
{
    Session *session = ugi->session;
    Player *player = &session->player;
    Colour mover = game_to_move(&session->game);
    GoRequest request = {0};
    if (!read_go(rest, mover, &request, error))
        return false;
    /* The host's movetime is a deadline, and the answer has to reach it. */
    request.limits.seconds -= fmin(usual_delay(player->lag), request.limits.seconds / 2);
    Limits usual = player->limits;
    Listener listener = {is_stopped, say_analysis, ugi};
    Clock clock;
    Pv line;
    clock_start(&clock, request.clock);
    player->limits = limits_or(request.limits, usual);
    ugi->is_endless = request.is_endless;
    bool is_chosen = request.is_endless ? search_until_stopped(ugi, listener, &line, error)
                                        : player_choose(player, &session->game, mover, &clock,
                                                        listener, &line, error);
    player->limits = usual;
    if (!is_chosen)
        return false;
    Text move = {0};
    game_spell(&session->game, mover,
               session_resigns(session, &line) ? MOVE_RESIGN : first_move(&line),
               session_spelling(session), &move);
    say(ugi, "bestmove %s", text_string(&move));
    text_free(&move);
    return true;
}

/* The search has seen it already. */
static bool stop(Ugi *ugi, char *rest, Error *error)
{
    (void)ugi, (void)rest, (void)error;
    return true;
}

static bool quit(Ugi *ugi, char *rest, Error *error)
{
    (void)rest, (void)error;
    ugi->session->has_quit = true;
    return true;
}

void ugi_execute(Ugi *ugi, Text *line, bool is_too_long)
{
    static const struct {
        const char *name;
        bool (*run)(Ugi *ugi, char *rest, Error *error);
    } commands[] = {{"ugi", greet},
                    {"isready", get_ready},
                    {"setoption", set_option},
                    {"uginewgame", new_game},
                    {"position", set_position},
                    {"query", query},
                    {"go", go},
                    {"stop", stop},
                    {"quit", quit}};
    if (is_too_long || strlen(text_string(line)) < line->length) {
        say(ugi, "info string error: %s",
            is_too_long ? "line too long: the limit is 1 MiB" : "the line has a NUL");
        return;
    }
    while (line->length && is_blank(line->data[line->length - 1]))
        text_truncate(line, line->length - 1);
    for (size_t at = 0; at < line->length; at++)
        line->data[at] = (char)(line->data[at] == '\t' ? ' ' : line->data[at]);
    char *rest = line->length ? line->data + (skip_byte_order_mark(line->data) - line->data) : NULL;
    const char *name = rest ? next_word(&rest) : NULL;
    int index = 0;
    while (name && index < COUNT_OF(commands) && !same_word(name, commands[index].name))
        index++;
    Error error;
    if (index == COUNT_OF(commands))
        say(ugi, "info string error: unknown command '%.40s'", name);
    else if (name && !commands[index].run(ugi, rest, &error))
        say(ugi, "info string error: %s: %s", commands[index].name, error.text);
}

void ugi_free(Ugi *ugi)
{
    text_free(&ugi->position);
}
