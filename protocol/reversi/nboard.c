#include "protocol/hosts/nboard.h"

#include "games/records/reversi/ggf.h"
#include "games/reversi/reversi.h"
#include "search/book/book_growth.h"
#include "support/parse.h"
#include "support/system.h"

enum { LEARNING_DEPTH = 12, LEARNED_MOVES = 24 };

static void say(NBoard *nboard, Text *line)
{
    fprintf(nboard->replies, "%s\n", text_string(line));
    fflush(nboard->replies);
    session_log(nboard->session, "> ", text_string(line));
    text_free(line);
}

#define SAY(nboard, ...)                                                                           \
    do {                                                                                           \
        Text said = {0};                                                                           \
        text_printf(&said, __VA_ARGS__);                                                           \
        say(nboard, &said);                                                                        \
    } while (0)

static void say_line(NBoard *nboard, const char *source, const Pv *line)
{
    Text text = {0};
    text_printf(&text, "%s ", source);
    for (int i = 0; i < line->length; i++) {
        text_add(&text, i ? "-" : "");
        ggf_add_move(line->moves[i], &text);
    }
    text_printf(&text, line->exact ? " %.2f 0 100%%" : " %.2f 0 %d", line->score + 0.0,
                line->depth);
    say(nboard, &text);
}

static void say_analysis(void *context, const Analysis *analysis)
{
    NBoard *nboard = context;
    for (int i = 0; i < analysis->count; i++)
        say_line(nboard, "search", &analysis->lines[i]);
    SAY(nboard, "nodestats %llu %.3f", (unsigned long long)analysis->nodes, analysis->seconds);
}

static bool is_interrupted(void *context)
{
    Listener listener = session_listener(((NBoard *)context)->session);
    return listener.interrupted(listener.context);
}

/* The depth is for the middle game. A position that is about as quick to solve is solved. */
static Limits limits_for(const NBoard *nboard, const Game *game)
{
    Limits limits = player_limits(&nboard->session->player);
    int empties = game->rules->moves_left(game->position);
    if (limits.depth && empties <= min_int(2 * limits.depth, limits.depth / 2 + 12))
        limits.depth = MAX_DEPTH;
    return limits;
}

static bool greet(NBoard *nboard, char *rest, Error *error)
{
    (void)rest;
    SAY(nboard, "set myname %s", text_string(&nboard->session->name));
    return nboard->session->game.rules == &reversi_rules ||
           session_switch_game(nboard->session, reversi_rules.name, error);
}

static bool set_game(NBoard *nboard, const char *ggf, Error *error)
{
    Record record = {0};
    Text text = {0};
    text_add(&text, ggf);
    bool read = ggf_format.read(&text, &record, error);
    Clock clocks[2];
    for (Colour colour = BLACK; read && colour <= WHITE; colour++) {
        double seconds = record_seconds(&record, colour);
        clock_start(
            &clocks[colour],
            (TimeControl){.kind = seconds > 0 ? CLOCK_ABSOLUTE : CLOCK_NONE, .main = seconds});
    }
    for (int turn = 0; read && turn < record.game.turn_count; turn++)
        clock_spend(&clocks[record.game.turns[turn].colour], record_note(&record, turn).seconds);
    /* Hosts send the whole game before every move, so the table must survive this. */
    if (read && record.game.turn_count)
        game_replace(&nboard->session->game, &record.game);
    else if (read)
        session_adopt(nboard->session, &record.game);
    if (read)
        memcpy(nboard->session->clocks, clocks, sizeof clocks);
    nboard->lacks_game = !read;
    *nboard->complaint.text = '\0';
    text_free(&text);
    record_free(&record);
    return read;
}

static bool set(NBoard *nboard, char *rest, Error *error)
{
    const char *name = next_word(&rest);
    Player *player = &nboard->session->player;
    int depth;
    if (name && same_word(name, "game"))
        return set_game(nboard, rest, error);
    if (name && same_word(name, "contempt"))
        return parse_int(rest, "contempt", -6400, 6400, &player->contempt, error);
    if (!name || !same_word(name, "depth"))
        return true;
    if (!parse_int(rest, "depth", 1, 1000, &depth, error))
        return false;
    player->limits.depth = min_int(depth, MAX_DEPTH);
    return true;
}

static bool move(NBoard *nboard, char *rest, Error *error)
{
    Game *game = &nboard->session->game;
    Note note;
    rest += skip_blanks(rest) - rest;
    Colour mover = lower_case(*rest) == 'p' ? game_to_move(game) : game_next_mover(game);
    bool played = ggf_play(game, mover, rest, &note, error);
    if (played)
        clock_spend(&nboard->session->clocks[mover], note.seconds);
    nboard->session->may_ponder = played && nboard->has_answered;
    nboard->has_answered = false;
    *nboard->complaint.text = '\0';
    return played;
}

static bool hint(NBoard *nboard, char *rest, Error *error)
{
    Session *session = nboard->session;
    const Game *game = &session->game;
    Limits limits = limits_for(nboard, game);
    if (*skip_blanks(rest) &&
        !parse_int(rest, "the number of hints", 0, INT32_MAX, &limits.lines, error))
        return false;
    Analysis analysis;
    if (!*nboard->complaint.text)
        SAY(nboard, "status thinking");
    bool searched =
        player_search(&session->player, game, game_to_move(game), limits,
                      (Listener){is_interrupted, say_analysis, nboard}, &analysis, error);
    if (searched && !analysis.count) {
        Pv result = analysis_best(&analysis, game);
        say_line(nboard, "search", &result);
    }
    if (!*nboard->complaint.text)
        SAY(nboard, "status");
    return searched;
}

static bool go(NBoard *nboard, char *rest, Error *error)
{
    (void)rest;
    Session *session = nboard->session;
    Player *player = &session->player;
    double started = system_seconds();
    Limits asked = player->limits;
    Pv line;
    player->limits = limits_for(nboard, &session->game);
    Colour mover = game_to_move(&session->game);
    bool chosen = player_choose(player, &session->game, mover, &session->clocks[mover],
                                (Listener){is_interrupted, say_analysis, nboard}, &line, error);
    player->limits = asked;
    Text text = {0};
    text_add(&text, "=== ");
    ggf_add_move(line.moves[0], &text);
    text_printf(&text, line.depth ? "/%.2f" : "/", line.score + 0.0);
    text_printf(&text, "/%.3f", system_seconds() - started);
    say(nboard, &text);
    nboard->has_answered = true;
    return chosen;
}

static bool ping(NBoard *nboard, char *rest, Error *error)
{
    (void)error;
    const char *number = next_word(&rest);
    SAY(nboard, "pong %.40s", number ? number : "0");
    return true;
}

static bool save_book(Session *session, Error *error)
{
    Game root = {0};
    bool saved =
        game_start(&root, &reversi_rules, &reversi_rules.usual, error) &&
        book_update_file(&session->player.book, &root, text_string(&session->book_source), error);
    game_free(&root);
    return saved;
}

/* What is learned is saved if the book is a file, and otherwise lasts until the process ends. */
static bool learn(NBoard *nboard, char *rest, Error *error)
{
    (void)rest;
    Session *session = nboard->session;
    Player *player = &session->player;
    int depth = player->limits.depth ? player->limits.depth : LEARNING_DEPTH;
    Growth growth = {&player->book,
                     player,
                     {.depth = min_int(depth, LEARNING_DEPTH)},
                     {is_interrupted, NULL, nboard}};
    bool learned = !player->uses_book || nboard->lacks_game ||
                   ((player->book.rules ||
                     book_load(&player->book, module_for(&reversi_rules), NULL, error)) &&
                    book_learn_game(&growth, &session->game, LEARNED_MOVES, error) &&
                    (!player->book.file.owned || save_book(session, error)));
    SAY(nboard, "learned");
    return learned;
}

/* From the end backwards, so that each search can use the ones before. Scores are Black's. */
static bool analyze(NBoard *nboard, char *rest, Error *error)
{
    (void)rest;
    const Game *given = &nboard->session->game;
    Game game = {0}, all = {0}, *whole = &all;
    /* NBoard counts a pass that the record leaves out. */
    bool going = game_start(whole, given->rules, &given->setup, error);
    for (int turn = 0; going && turn < given->turn_count; turn++)
        going = (!pass_comes_before(given, turn) ||
                 game_play(whole, game_to_move(whole), "pass", error)) &&
                game_play(whole, given->turns[turn].colour, game_turn_text(given, turn), error);
    for (int made = whole->turn_count; made >= 0 && going && !is_interrupted(nboard); made--) {
        Analysis analysis;
        going = game_replay(&game, whole, &whole->setup, made, error) &&
                player_search(&nboard->session->player, &game, game_to_move(&game),
                              limits_for(nboard, &game), (Listener){is_interrupted, NULL, nboard},
                              &analysis, error);
        if (going && !is_interrupted(nboard)) {
            double score = analysis_best(&analysis, &game).score;
            SAY(nboard, "analysis %d %.2f", made,
                analysis.mover == BLACK ? score + 0.0 : 0 - score);
        }
    }
    game_free(&game);
    game_free(whole);
    return going;
}

static bool quit(NBoard *nboard, char *rest, Error *error)
{
    (void)rest, (void)error;
    nboard->session->has_quit = true;
    return true;
}

void nboard_execute(NBoard *nboard, Text *line)
{
    static const struct {
        const char *name;
        bool (*run)(NBoard *nboard, char *rest, Error *error);
        bool needs_game, clears_status; /* The host clears it when it gets the reply. */
    } commands[] = {{"nboard", greet, false, false}, {"set", set, false, false},
                    {"move", move, true, false},     {"hint", hint, true, false},
                    {"go", go, true, true},          {"ping", ping, false, false},
                    {"learn", learn, false, true},   {"analyze", analyze, true, false},
                    {"quit", quit, false, false}};
    if (!line->length)
        return;
    char *rest = line->data + (skip_byte_order_mark(line->data) - line->data);
    const char *name = next_word(&rest);
    Error error;
    /* The protocol has no error reply, so the status line tells the user. */
    for (int i = 0; name && i < COUNT_OF(commands); i++) {
        if (!same_word(name, commands[i].name))
            continue;
        bool is_barred = commands[i].needs_game && nboard->lacks_game;
        bool fails = !is_barred && !commands[i].run(nboard, rest, &error);
        if (fails)
            nboard->complaint = error;
        if (fails || is_barred || (commands[i].clears_status && *nboard->complaint.text))
            SAY(nboard, "status error: %s", nboard->complaint.text);
    }
}
