#include "protocol/session.h"

#include <math.h>

#include "search/selfplay/openings.h"
#include "support/system.h"

enum { USUAL_TABLE_MEBIBYTES = 64 };

bool session_start(Session *session, Error *error)
{
    const Rules *rules = rules_at(0);
    *session = (Session){.threads = 1, .dialect = &plain_dialect};
    text_add(&session->name, "cordon");
    text_add(&session->book_source, "on");
    text_add(&session->eval_source, "default");

    if (!player_start(&session->player, USUAL_TABLE_MEBIBYTES, error))
        return false;
    /* With no seed given, each run plays its own openings. */
    session->player.searcher.seed =
        scramble((uint64_t)(system_seconds() * 1e6) + (uint64_t)system_process_id()) >> 33;
    return game_start(&session->game, rules, &rules->usual, error);
}

void session_tree_free(SessionTree *tree)
{
    record_free(&tree->record);
    path_free(&tree->path);
    source_free(&tree->source);
    *tree = (SessionTree){0};
}

void session_free(Session *session)
{
    session_tree_free(&session->tree);
    text_free(&session->encoding);
    text_free(&session->fed);
    drill_free(&session->drill);
    game_free(&session->game);
    player_free(&session->player);
    text_free(&session->name);
    text_free(&session->book_source);
    text_free(&session->eval_source);

    text_free(&session->log_path);
    if (session->log)
        fclose(session->log);
}

Setup session_cleared_setup(const Session *session)
{
    Setup setup = session->game.setup;
    memset(setup.start, 0, sizeof setup.start);
    return setup;
}

void session_set_clocks(Session *session, TimeControl control)
{
    session->time_control = control;
    clock_start(&session->clocks[BLACK], control);
    clock_start(&session->clocks[WHITE], control);
}

void session_adopt(Session *session, Game *game)
{
    session->sized_as_go &= game->rules == session->game.rules;
    memcpy(session->rule_options[rules_index(session->game.rules)], session->game.setup.options,
           MAX_RULE_OPTIONS);
    game_replace(&session->game, game);
    session_tree_free(&session->tree);
    player_new_game(&session->player);
    session_set_clocks(session, session->time_control);
}

bool session_open_randomly(Session *session, Error *error)
{
    Setup setup = session_cleared_setup(session);
    Game game = {0};
    bool is_opened =
        make_opening(&game, session->game.rules, &setup, player_random(&session->player).state,
                     &session->player.searcher, error);
    if (is_opened)
        session_adopt(session, &game);
    game_free(&game);
    return is_opened;
}

static bool start_game(Session *session, const Rules *rules, const Setup *setup, Error *error)
{
    Game game = {0};
    if (!game_start(&game, rules, setup, error))
        return false;
    session_adopt(session, &game);
    return true;
}

bool session_restart(Session *session, const Setup *setup, Error *error)
{
    return start_game(session, session->game.rules, setup, error);
}

bool session_switch_game(Session *session, const char *name, Error *error)
{
    const Rules *rules = find_rules(name, error);
    if (!rules)
        return false;
    Setup setup = session_cleared_setup(session);
    if (rules != session->game.rules) {
        setup = rules->usual;
        memcpy(setup.options, session->rule_options[rules_index(rules)], MAX_RULE_OPTIONS);
    }
    return start_game(session, rules, &setup, error);
}

bool session_change_setup(Session *session, const Setup *setup, Error *error)
{
    Game *game = &session->game;
    if (!game_replay(game, game, setup, game->turn_count, error))
        return FAIL_WITHIN(error, "the game so far breaks these rules");
    searcher_forget(&session->player.searcher);
    return true;
}

int session_rule_option(const Session *session, const Rules *rules, int index)
{
    return rules == session->game.rules ? session->game.setup.options[index]
                                        : session->rule_options[rules_index(rules)][index];
}

bool session_set_rule_option(Session *session, const Rules *rules, int index, int value,
                             Error *error)
{
    if (rules != session->game.rules) {
        session->rule_options[rules_index(rules)][index] = (uint8_t)value;
        return true;
    }
    Setup setup = session->game.setup;
    setup.options[index] = (uint8_t)value;
    return session_change_setup(session, &setup, error);
}

Reading session_reading(const Session *session)
{
    return (Reading){.encoding = text_string(&session->encoding)};
}

const Dialect *session_dialect(const Session *session)
{
    return session->dialect->knows_only_go && !session->sized_as_go ? &plain_dialect
                                                                    : session->dialect;
}

Spelling session_spelling(const Session *session)
{
    const Setup *setup = &session->game.setup;
    bool fits = setup->width <= GO_LETTERS && setup->height <= GO_LETTERS;
    bool has_own = !session->game.rules->row_one_on_top;
    return has_own && fits && session->sized_as_go && !session->dialect->numbers_players
               ? SPELL_GO
               : SPELL_NATIVE;
}

void session_add_pv(const Session *session, Colour mover, const Pv *line, Text *out)
{
    const Game *game = &session->game;
    for (int i = 0; i < line->length; i++) {
        text_add_char(out, ' ');
        if (i == 0)
            game_spell(game, mover, first_move(line), session_spelling(session), out);
        else
            game_spell_point(game, line->moves[i], session_spelling(session), out);
    }
}

void session_log(Session *session, const char *prefix, const char *text)
{
    FILE *streams[] = {session->log, session->verbose ? stderr : NULL};
    for (int i = 0; i < COUNT_OF(streams); i++) {
        if (streams[i]) {
            fprintf(streams[i], "%s%s\n", prefix, text);
            fflush(streams[i]);
        }
    }
}

static void log_thinking(void *context, const Analysis *analysis)
{
    Session *session = context;
    const Pv *line = &analysis->lines[0];
    Text text = {0};
    text_printf(&text, "depth %d%s, score %+.2f, %llu nodes, %.3f s, move ", line->depth,
                line->exact ? " exact" : "", line->score, (unsigned long long)analysis->nodes,
                analysis->seconds);
    game_spell(&session->game, analysis->mover, first_move(line), session_spelling(session), &text);
    session_log(session, "# ", text_string(&text));
    text_free(&text);
}

bool session_is_interrupted(void *session)
{
    const Host *host = &((const Session *)session)->host;
    return host->interrupts && host->interrupts(host->context);
}

Deadline session_deadline(Session *session)
{
    double seconds = player_limits(&session->player).seconds;
    return (Deadline){session, seconds > 0 ? system_seconds() + seconds : INFINITY};
}

bool deadline_has_passed(void *context)
{
    Deadline *deadline = context;
    return system_seconds() >= deadline->end || session_is_interrupted(deadline->session);
}

Listener session_listener(Session *session)
{
    return (Listener){session_is_interrupted,
                      session->log || session->verbose ? log_thinking : NULL, session};
}

bool session_choose(Session *session, Colour mover, bool charged, Listener listener, Pv *line,
                    Error *error)
{
    double started = system_seconds();
    Clock *clock = &session->clocks[mover];
    if (!player_choose(&session->player, &session->game, mover, clock, listener, line, error))
        return false;
    /* The host's clock also runs while the command and the reply are on their way. */
    if (charged)
        clock_spend(clock, system_seconds() - started + usual_delay(session->player.lag));
    return true;
}

bool session_resigns(const Session *session, const Pv *line)
{
    return session->resign_at > 0 && line->depth && line->score <= -session->resign_at;
}

bool session_analyze(Session *session, Colour mover, int lines, Analysis *analysis, Error *error)
{
    Limits limits = player_limits(&session->player);
    limits.lines = lines;
    return player_search(&session->player, &session->game, mover, limits, session_listener(session),
                         analysis, error);
}

static bool has_input(void *context)
{
    Session *session = context;
    return !session->host.has_input || session->host.has_input(session->host.context) ||
           session_is_interrupted(session);
}

void session_ponder(Session *session)
{
    Analysis analysis;
    if (session->ponders && session->player.level == MAX_LEVEL && !has_input(session))
        player_search(&session->player, &session->game, game_to_move(&session->game), (Limits){0},
                      (Listener){.interrupted = has_input, .context = session}, &analysis, NULL);
}
