/* The settings that say how cordon plays. */
#include <errno.h>
#include <math.h>

#include "games/records/output.h"
#include "protocol/settings/settings.h"
#include "search/tuned.h"
#include "support/parse.h"
#include "support/system.h"

enum { MAX_TABLE_MEBIBYTES = 1 << 20, MAX_NAME_LENGTH = 200, MAX_SECONDS = 1000000 };

static bool keep_text(Text *text, const char *value)
{
    text_clear(text);
    text_add(text, value);
    return true;
}

static bool set_depth(Session *session, const char *value, Error *error)
{
    return parse_int(value, "depth", 0, MAX_DEPTH, &session->player.limits.depth, error);
}

static void get_depth(const Session *session, Text *out)
{
    text_printf(out, "%d", session->player.limits.depth);
}

static bool set_nodes(Session *session, const char *value, Error *error)
{
    return parse_int64(value, "nodes", 0, INT64_MAX, (int64_t *)&session->player.limits.nodes,
                       error);
}

static void get_nodes(const Session *session, Text *out)
{
    text_printf(out, "%llu", (unsigned long long)session->player.limits.nodes);
}

static bool set_move_time(Session *session, const char *value, Error *error)
{
    return parse_real(value, "move-time", 0, MAX_SECONDS, &session->player.limits.seconds, error);
}

static void get_move_time(const Session *session, Text *out)
{
    text_printf(out, "%g", session->player.limits.seconds);
}

static bool set_clock(Session *session, const char *value, Error *error)
{
    TimeControl control = {.kind = CLOCK_NONE};
    if (!same_word(value, "off") && !parse_time_control(value, &control, error))
        return false;
    session_set_clocks(session, control);
    return true;
}

/* Overtime, which only a host can set, is not shown. */
static void get_clock(const Session *session, Text *out)
{
    const TimeControl *control = &session->time_control;
    if (control->kind == CLOCK_NONE)
        text_add(out, "off");
    else
        text_printf(out, control->kind == CLOCK_FISCHER && control->period > 0 ? "%g+%g" : "%g",
                    control->main, control->period);
}

static bool set_level(Session *session, const char *value, Error *error)
{
    return parse_int(value, "level", 1, MAX_LEVEL, &session->player.level, error);
}

static void get_level(const Session *session, Text *out)
{
    text_printf(out, "%d", session->player.level);
}

static bool set_threads(Session *session, const char *value, Error *error)
{
    if (same_word(value, "auto"))
        session->threads = min_int(system_core_count(), MAX_THREADS);
    else if (!parse_int(value, "threads", 1, MAX_THREADS, &session->threads, error))
        return false;
    searcher_set_threads(&session->player.searcher, session->threads);
    return true;
}

static void get_threads(const Session *session, Text *out)
{
    text_printf(out, "%d", pool_size(session->player.searcher.pool));
}

static bool set_hash(Session *session, const char *value, Error *error)
{
    int mebibytes;
    return parse_int(value, "hash", 1, MAX_TABLE_MEBIBYTES, &mebibytes, error) &&
           searcher_set_table(&session->player.searcher, (size_t)mebibytes, error);
}

static void get_hash(const Session *session, Text *out)
{
    text_printf(out, "%zu", searcher_table_mebibytes(&session->player.searcher));
}

static bool set_seed(Session *session, const char *value, Error *error)
{
    Player *player = &session->player;
    if (!parse_int64(value, "seed", 0, INT64_MAX, (int64_t *)&player->searcher.seed, error))
        return false;
    player->games = 0;
    return true;
}

static void get_seed(const Session *session, Text *out)
{
    text_printf(out, "%llu", (unsigned long long)session->player.searcher.seed);
}

static bool set_book(Session *session, const char *value, Error *error)
{
    Player *player = &session->player;
    bool on = same_word(value, "on"), off = same_word(value, "off");
    if (on || off)
        book_free(&player->book);
    else if (!book_load(&player->book, module_for(session->game.rules), value, error))
        return false;
    player->uses_book = !off;
    return keep_text(&session->book_source, on ? "on" : off ? "off" : value);
}

static void get_book(const Session *session, Text *out)
{
    text_add(out, text_string(&session->book_source));
}

static bool set_book_loss(Session *session, const char *value, Error *error)
{
    return parse_real(value, "book-loss", 0, 64, &session->player.book_loss, error);
}

static void get_book_loss(const Session *session, Text *out)
{
    text_printf(out, "%g", session->player.book_loss);
}

static bool set_eval(Session *session, const char *value, Error *error)
{
    if (!evaluation_load(&session->player.evaluation, session->game.rules, value, error))
        return false;
    searcher_forget(&session->player.searcher);
    return keep_text(&session->eval_source, value);
}

static void get_eval(const Session *session, Text *out)
{
    text_add(out, text_string(&session->eval_source));
}

static bool set_resign(Session *session, const char *value, Error *error)
{
    double deficit = 0;
    if (!same_word(value, "off") &&
        !parse_real(value, "resign", -MAX_POINTS, MAX_POINTS, &deficit, error))
        return false;
    session->resign_at = fabs(deficit);
    return true;
}

static void get_resign(const Session *session, Text *out)
{
    text_printf(out, session->resign_at > 0 ? "%g" : "off", session->resign_at);
}

static bool set_ponder(Session *session, const char *value, Error *error)
{
    return parse_switch(value, "ponder", &session->ponders, error);
}

static void get_ponder(const Session *session, Text *out)
{
    text_add(out, session->ponders ? "on" : "off");
}

static bool set_lag(Session *session, const char *value, Error *error)
{
    return parse_real(value, "lag", 0, 60, &session->player.lag, error);
}

static void get_lag(const Session *session, Text *out)
{
    text_printf(out, "%g", session->player.lag);
}

static bool set_name(Session *session, const char *value, Error *error)
{
    if (!*skip_blanks(value) || strlen(value) > MAX_NAME_LENGTH || strpbrk(value, "\r\n"))
        return FAIL(error, "name must be one line of 1 to %d bytes", MAX_NAME_LENGTH);
    return keep_text(&session->name, value);
}

static void get_name(const Session *session, Text *out)
{
    text_add(out, text_string(&session->name));
}

static bool set_host(Session *session, const char *value, Error *error)
{
    const Dialect *dialect = dialect_named(value, error);
    if (!dialect)
        return false;
    session->dialect = dialect;
    return !dialect->engine_name || keep_text(&session->name, dialect->engine_name);
}

static void get_host(const Session *session, Text *out)
{
    text_add(out, session->dialect->name);
}

static bool set_encoding(Session *session, const char *value, Error *error)
{
    bool is_auto = same_word(value, "auto");
    Decoder *decoder = is_auto ? NULL : decoder_open(value, error);
    decoder_close(decoder);
    return (is_auto || decoder) && keep_text(&session->encoding, is_auto ? "" : value);
}

static void get_encoding(const Session *session, Text *out)
{
    text_add(out, session->encoding.length ? session->encoding.data : "auto");
}

static bool set_force(Session *session, const char *value, Error *error)
{
    return parse_switch(value, "force", &session->force, error);
}

static void get_force(const Session *session, Text *out)
{
    text_add(out, session->force ? "on" : "off");
}

static bool set_log(Session *session, const char *value, Error *error)
{
    bool off = same_word(value, "off");
    if (!off && !check_log(value, session->force, error))
        return false;
    FILE *log = off ? NULL : fopen(value, "a");
    if (!off && !log)
        return FAIL(error, "cannot write %.300s: %s", value, strerror(errno));
    if (session->log)
        fclose(session->log);
    session->log = log;
    return keep_text(&session->log_path, value);
}

static void get_log(const Session *session, Text *out)
{
    text_add(out, session->log ? text_string(&session->log_path) : "off");
}

#ifdef CORDON_TUNING
static bool set_tune(Session *session, const char *value, Error *error)
{
    (void)session;
    return set_tuned(value, error);
}

static void get_tune(const Session *session, Text *out)
{
    (void)session;
    list_tuned(out);
}
#endif

static const Setting SETTINGS[] = {
#ifdef CORDON_TUNING
    {"tune", "NAME=VALUE,...", "Change tuned numbers", set_tune, get_tune},
#endif
    {"depth", "PLIES", "Search no deeper than this; 0 for no limit", set_depth, get_depth},
    {"nodes", "COUNT", "Search about this many nodes a move; 0 for no limit", set_nodes, get_nodes},
    {"move-time", "SECONDS", "Think no longer than this; with no limit or clock, 1", set_move_time,
     get_move_time},
    {"clock", "MAIN[+INC]|off", "Seconds for a whole game, until a host sets a clock (off)",
     set_clock, get_clock},
    {"level", "1-10", "1 lets a beginner win; 10 (default) is full strength", set_level, get_level},
    {"threads", "COUNT|auto", "Search threads, up to 256; auto is one for each core", set_threads,
     get_threads},
    {"hash", "MIB", "Size of the transposition table (64)", set_hash, get_hash},
    {"seed", "NUMBER", "Makes book and level choices repeat", set_seed, get_seed},
    {"book", "on|off|FILE", "The opening book (on)", set_book, get_book},
    {"book-loss", "SCORE", "What a book move may give up for variety (0.5)", set_book_loss,
     get_book_loss},
    {"eval", "NAME|FILE", "default, classic or a weights file", set_eval, get_eval},

    {"resign", "SCORE|off", "Resign when this many discs or dots behind (off)", set_resign,
     get_resign},
    {"ponder", "on|off", "Think in the opponent's time (off)", set_ponder, get_ponder},
    {"lag", "SECONDS", "Time kept in hand for the host's delays (0.02)", set_lag, get_lag},
    {"host", "NAME", "sabaki, lizzie, gogui, dots-gui, go or auto (default)", set_host, get_host},
    {"encoding", "NAME|auto", "Of the records that are read, whatever they state (auto)",
     set_encoding, get_encoding},
    {"force", NULL, "Let an output replace a file whose contents would be lost", set_force,
     get_force},
    {"name", "TEXT", "What the name command answers", set_name, get_name},
    {"log", "FILE|off", "Append the dialogue and the thinking to a file", set_log, get_log},
};

const SettingTable player_settings = {SETTINGS, COUNT_OF(SETTINGS)};
