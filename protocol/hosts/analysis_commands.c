/* Live analysis, as Leela Zero and KataGo stream it: a line of all candidates at each interval,
 * until the next command. */
#include <math.h>

#include "protocol/gtp/command.h"
#include "support/parse.h"
#include "support/system.h"

typedef struct {
    Call *call;
    bool is_kata, makes_move, wants_root, wants_ownership;
    Colour mover;
    double interval, next_report, end;
    int least_moves, most_moves;
    Restrictions restrictions;
    bool has_analysis, has_reported;
    Analysis analysis;
} Live;

/* A point in any of its spellings, whether or not it is free. A pass also stands for grounding. */
static bool mark_listed(const Game *game, const char *list, Restrictions *listed, Error *error)
{
    for (Halves word = {.second = list}; word.second;) {
        word = split_word(word.second, ",");
        int move = special_move(word.first);
        if (move == MOVE_NONE && *word.first &&
            !game->rules->read_point(game->position, word.first, &move, error))
            return false;
        if (move == MOVE_PASS)
            bar_move(listed, BLACK, MOVE_GROUND, 1);
        bar_move(listed, BLACK, move, 1);
    }
    return true;
}

static bool read_filter(Live *live, char **words, int count, Error *error)
{
    Colour colour;
    int depth;
    Restrictions listed = {0};
    if (count < 4)
        return FAIL(error, "syntax error: %s takes COLOUR MOVES DEPTH", words[0]);
    if (!parse_colour(words[1], &colour, error) ||
        !parse_int(words[3], "the depth", 1, INT32_MAX, &depth, error) ||
        !mark_listed(&live->call->session->game, words[2], &listed, error))
        return false;
    for (int move = MOVE_GROUND; move < MOVE_POINTS; move++)
        if (is_barred(&listed, BLACK, move, 0) != same_word(words[0], "allow"))
            bar_move(&live->restrictions, colour, move, depth);
    return true;
}

static bool leaves_a_move(const Live *live)
{
    const Game *game = &live->call->session->game;
    int points[MAX_POINTS], count = game_legal(game, live->mover, points);
    bool is_left =
        !count || game_is_over(game) ||
        (game->rules->ending_move &&
         !is_barred(&live->restrictions, live->mover, game->rules->ending_move(&game->setup), 0));
    for (int i = 0; i < count; i++)
        is_left |= !is_barred(&live->restrictions, live->mover, points[i], 0);
    return is_left || FAIL(live->call->error, "allow and avoid leave %s no legal move",
                           colour_name(live->mover));
}

static const Restrictions *restrictions_of(const Live *live)
{
    return live->restrictions.depth ? &live->restrictions : NULL;
}

static bool read_option(Live *live, const char *key, const char *value, Error *error)
{
    static const char *const unsupported[] = {"ownershipStdev",      "movesOwnership",
                                              "movesOwnershipStdev", "pvVisits",
                                              "pvEdgeVisits",        "noResultValue"};
    bool ignored;
    if (same_word(key, "interval") || same_word(key, "duration"))
        return parse_real(value, key, 0, 1e9,
                          same_word(key, "interval") ? &live->interval : &live->end, error);
    if (same_word(key, "minmoves") || same_word(key, "maxmoves"))
        return parse_int(value, key, 0, INT32_MAX,
                         same_word(key, "minmoves") ? &live->least_moves : &live->most_moves,
                         error);
    if (same_word(key, "rootInfo") || same_word(key, "ownership"))
        return parse_switch(value, key,
                            same_word(key, "rootInfo") ? &live->wants_root : &live->wants_ownership,
                            error);
    for (int i = 0; i < COUNT_OF(unsupported); i++)
        if (same_word(key, unsupported[i]))
            return parse_switch(value, key, &ignored, error);
    return FAIL(error, "syntax error: unknown key '%.40s'", key);
}

/* [COLOUR] [INTERVAL] [KEY VALUE]..., with times in hundredths of a second. */
static bool read_arguments(Live *live)
{
    Call *call = live->call;
    int at = call->count && parse_colour(call->words[0], &live->mover, NULL);
    at += at < call->count && parse_real(call->words[at], "", 0, 1e9, &live->interval, NULL);
    for (bool is_filter; at < call->count; at += is_filter ? 4 : 2) {
        is_filter = same_word(call->words[at], "avoid") || same_word(call->words[at], "allow");
        if (is_filter ? !read_filter(live, call->words + at, call->count - at, call->error)
                      : !read_option(live, call->words[at],
                                     at + 1 < call->count ? call->words[at + 1] : "", call->error))
            return false;
    }
    live->interval = fmax(live->interval, 1) / 100;
    live->end = live->end > 0 ? system_seconds() + live->end / 100 : INFINITY;
    return true;
}

static void add_move(const Live *live, int move, Text *out)
{
    const Session *session = live->call->session;
    game_spell_point(&session->game,
                     dialect_shown_move(session_dialect(session), &session->game, move),
                     session_spelling(session), out);
}

/* Hosts know only points, so a point is shown once, with its best choice of chains. */
static bool is_shown(const Analysis *analysis, int rank)
{
    for (int better = 0; better < rank; better++)
        if (analysis->lines[better].moves[0] == analysis->lines[rank].moves[0])
            return false;
    return true;
}

/* An alpha-beta has no visits, so its nodes are shared out by rank. */
static unsigned long long visits_of(const Analysis *analysis, int rank)
{
    return analysis->lines[0].visits
               ? (unsigned long long)analysis->lines[rank].visits
               : 1 + analysis->nodes / 1000 / (unsigned)((rank + 1) * (rank + 2));
}

static void add_info(const Live *live, int rank, int order, Text *out)
{
    const Pv *line = &live->analysis.lines[rank];
    double prior = line->prior > 0 ? line->prior : 1.0 / live->analysis.count,
           score = line->score + 0.0;
    text_separate(out, ' ');
    text_add(out, "info move ");
    add_move(live, line->moves[0], out);
    text_printf(out, " visits %llu", visits_of(&live->analysis, rank));
    if (live->is_kata)
        text_printf(out,
                    " utility %.4f winrate %.4f scoreMean %.2f scoreLead %.2f scoreSelfplay %.2f "
                    "prior %.4f lcb %.4f",
                    2 * line->chance - 1, line->chance, score, score, score, prior, line->chance);
    else
        text_printf(out, " winrate %.0f prior %.0f lcb %.0f", 1e4 * line->chance, 1e4 * prior,
                    1e4 * line->chance);
    text_printf(out, " order %d pv", order);
    for (int ply = 0; ply < line->length; ply++) {
        text_add_char(out, ' ');
        add_move(live, line->moves[ply], out);
    }
}

/* A stone is its owner's unless it is lost. A free point is worth what either side would lose
 * there. */
static void add_ownership(const Live *live, Text *out)
{
    const Game *game = &live->call->session->game;
    const Analysis *analysis = &live->analysis;
    text_add(out, " ownership");
    for (int number = 0; number < game->setup.width * game->setup.height; number++) {
        Cell cell = game_cell(game, number);
        double lost[2] = {0};
        for (int colour = BLACK; analysis->has_losses && colour <= WHITE; colour++)
            lost[colour] = analysis->losses[colour][number] / 255.0;
        Colour holder = cell.in_base ? cell.base : cell.stone;
        double black = cell.has_stone && analysis->has_losses
                           ? (cell.stone == BLACK ? 1 : -1) * (1 - 2 * lost[cell.stone])
                       : cell.has_stone || cell.in_base ? (holder == BLACK ? 1 : -1)
                                                        : lost[WHITE] - lost[BLACK];
        text_printf(out, " %.2f", (live->mover == BLACK ? black : -black) + 0.0);
    }
}

static void report(Live *live)
{
    const Analysis *analysis = &live->analysis;
    Text *out = live->call->reply;
    unsigned long long visits = 0;
    for (int rank = 0, order = 0; rank < analysis->count; rank++) {
        visits += visits_of(analysis, rank);
        if (order < live->most_moves &&
            (rank < max_int(live->least_moves, 1) || visits_of(analysis, rank)) &&
            is_shown(analysis, rank))
            add_info(live, rank, order++, out);
    }
    if (out->length && live->is_kata && live->wants_root)
        text_printf(out, " rootInfo visits %llu winrate %.4f scoreLead %.2f", visits,
                    analysis->lines[0].chance, analysis->lines[0].score + 0.0);
    if (out->length && live->is_kata && live->wants_ownership)
        add_ownership(live, out);
    text_separate(out, '\n');
    call_flush(live->call);
    live->has_reported = true;
    live->next_report = system_seconds() + live->interval;
}

static void hear(void *context, const Analysis *analysis)
{
    Live *live = context;
    if (analysis->count)
        live->analysis = *analysis;
    live->has_analysis |= analysis->count > 0;
    if (live->has_analysis && system_seconds() >= live->next_report)
        report(live);
}

/* A long pass reports nothing itself, so the last findings are repeated from here. */
static bool must_end(void *context)
{
    Live *live = context;
    Session *session = live->call->session;
    double now = system_seconds();
    if (live->has_analysis && now >= live->next_report)
        report(live);
    return now >= live->end || session_is_interrupted(session) ||
           (!live->makes_move && session->host.has_input &&
            session->host.has_input(session->host.context));
}

static bool analyse(Live *live)
{
    Session *session = live->call->session;
    int lines = max_int(min_int(session->game.rules->analysed_moves, live->most_moves),
                        min_int(live->least_moves, MAX_LINES));
    Analysis analysis;
    call_flush(live->call);
    if (!player_search(&session->player, &session->game, live->mover,
                       (Limits){.lines = lines,
                                .wants_losses = live->wants_ownership,
                                .restrictions = restrictions_of(live)},
                       (Listener){must_end, hear, live}, &analysis, live->call->error))
        return false;
    /* The last word is sent at once if the search ended by itself. */
    if (!live->has_reported || live->end < INFINITY || !must_end(live))
        live->next_report = 0;
    hear(live, &analysis);
    while (live->end == INFINITY && !must_end(live))
        system_sleep(0.002);
    return true;
}

static bool choose(Live *live)
{
    Call *call = live->call;
    Pv line;
    if (!call_check_turn(call, live->mover))
        return false;
    call_flush(call);
    Limits *limits = &call->session->player.limits, usual = *limits;
    limits->wants_losses = live->wants_ownership;
    limits->restrictions = restrictions_of(live);
    limits->lines = min_int(live->least_moves, MAX_LINES);
    bool chosen = session_choose(call->session, live->mover, true, (Listener){must_end, hear, live},
                                 &line, call->error);
    *limits = usual;
    if (!chosen)
        return false;
    if (!live->has_analysis) /* It came from the book. */
        live->analysis = (Analysis){.lines = {line}, .count = line.depth > 0};
    report(live);
    text_add(call->reply, "play ");
    return call_make_move(call, live->mover, line, true);
}

static bool run(Call *call, bool is_kata, bool makes_move)
{
    Live live = {call,
                 is_kata,
                 makes_move,
                 .mover = game_next_mover(&call->session->game),
                 .interval = 100,
                 .most_moves = MAX_LINES};
    return read_arguments(&live) && leaves_a_move(&live) && (makes_move ? choose : analyse)(&live);
}

static bool lz_analyze(Call *call)
{
    return run(call, false, false);
}

static bool kata_analyze(Call *call)
{
    return run(call, true, false);
}

static bool lz_genmove_analyze(Call *call)
{
    return run(call, false, true);
}

static bool kata_genmove_analyze(Call *call)
{
    return run(call, true, true);
}

static bool stop(Call *call)
{
    (void)call;
    return true;
}

static const Command COMMANDS[] = {
    {"lz-analyze", "[COLOUR] [INTERVAL] [KEY...]", "Stream the analysis until the next command",
     lz_analyze},
    {"kata-analyze", "[COLOUR] [INTERVAL] [KEY...]", "The same, with scores and ownership",
     kata_analyze},
    {"lz-genmove_analyze", "[COLOUR] [INTERVAL] [KEY...]", "Stream the analysis, and make a move",
     lz_genmove_analyze},
    {"kata-genmove_analyze", "[COLOUR] [INTERVAL] [KEY...]", "The same, with scores and ownership",
     kata_genmove_analyze},
    {"stop", "", "Nothing but end an analysis", stop},
};

const CommandTable analysis_commands = {COMMANDS, COUNT_OF(COMMANDS)};
