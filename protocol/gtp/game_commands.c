/* Setting up and playing, in any game. */
#include <math.h>

#include "games/diagram.h"
#include "protocol/gtp/command.h"
#include "protocol/session_tree.h"
#include "protocol/settings/settings.h"
#include "support/parse.h"

static bool boardsize(Call *call)
{
    char size[96];
    snprintf(size, sizeof size, "%.40s%s%.40s", call->words[0], call->count > 1 ? ":" : "",
             call->count > 1 ? call->words[1] : "");
    if (!find_setting("size", NULL)->set(call->session, size, call->error))
        return false;
    call->session->sized_as_go |= call->count > 1;
    return true;
}

static bool clear_board(Call *call)
{
    Setup setup = session_cleared_setup(call->session);
    return session_restart(call->session, &setup, call->error);
}

static bool komi(Call *call)
{
    Setup setup = call->session->game.setup;
    return parse_real(call->words[0], "komi", -MAX_KOMI, MAX_KOMI, &setup.komi, call->error) &&
           (call->session->dialect->sends_go_komi ||
            session_change_setup(call->session, &setup, call->error));
}

bool call_play_moves(Call *call, Game *game)
{
    if (call->count % 2)
        return FAIL(call->error, "syntax error: every colour needs a move after it");
    for (int i = 0; i < call->count; i += 2) {
        Colour colour;
        const char *move =
            dialect_read_move(session_dialect(call->session), game, call->words[i + 1]);
        if (!parse_colour(call->words[i], &colour, call->error) ||
            !game_play(game, colour, move, call->error))
            return false;
    }
    return true;
}

static bool play(Call *call)
{
    Session *session = call->session;
    Game game = {0};
    /* Many moves are made on a copy, so that a bad one among them changes nothing. */
    bool many = call->count > 2;
    bool played = (!many || game_copy(&game, &session->game, call->error)) &&
                  call_play_moves(call, many ? &game : &session->game);
    if (played && many)
        game_replace(&session->game, &game);
    game_free(&game);
    session->may_ponder &= !played;
    return played;
}

bool call_check_turn(Call *call, Colour colour)
{
    const Game *game = &call->session->game;
    if (game->rules->alternates && !game_must_pass(game, colour) && colour != game_next_mover(game))
        return FAIL(call->error, "it is %s's turn", colour_name(opponent(colour)));
    return true;
}

bool call_make_move(Call *call, Colour colour, Pv line, bool makes_it)
{
    Session *session = call->session;
    Game *game = &session->game;
    session->last_choice = line;
    if (session_resigns(session, &line))
        line.moves[0] = MOVE_RESIGN;
    game_spell(game, colour, dialect_shown_move(session_dialect(session), game, first_move(&line)),
               session_spelling(session), call->reply);
    session->may_ponder |= makes_it;
    return !makes_it || game_play_move(game, colour, first_move(&line), call->error);
}

static bool choose_move(Call *call, bool makes_it)
{
    Colour colour;
    Pv line;
    return parse_colour(call->words[0], &colour, call->error) && call_check_turn(call, colour) &&
           session_choose(call->session, colour, makes_it, session_listener(call->session), &line,
                          call->error) &&
           call_make_move(call, colour, line, makes_it);
}

static bool genmove(Call *call)
{
    return choose_move(call, true);
}

static bool reg_genmove(Call *call)
{
    return choose_move(call, false);
}

static bool last_move(Call *call)
{
    const Pv *line = &call->session->last_choice;
    if (line->depth)
        text_printf(call->reply, "%.2f %d", line->score + 0.0, line->depth);
    return true;
}

static bool undo(Call *call)
{
    int count = 1;
    return (!call->count ||
            parse_int(call->words[0], "the number of moves", 1, INT32_MAX, &count, call->error)) &&
           session_undo(call->session, count, call->error);
}

static bool showboard(Call *call)
{
    text_add_char(call->reply, '\n');
    draw_diagram(&call->session->game, (DiagramStyle){.spelling = session_spelling(call->session)},
                 call->reply);
    return true;
}

static bool final_score(Call *call)
{
    const Game *game = &call->session->game;
    double margin = game_margin(game);
    Colour loser = margin > 0 ? WHITE : BLACK;
    bool resigned = game_resigned(game, &loser);
    if (!call->session->dialect->numbers_players || (margin == 0 && !resigned)) {
        session_add_result(call->session, call->reply);
        return true;
    }
    /* The Dots GUI takes a win by nothing for a resignation. */
    text_printf(call->reply, "P%d+%.1f", loser == WHITE ? 1 : 2, resigned ? 0 : fabs(margin));
    return true;
}

static bool legal(Call *call)
{
    const Game *game = &call->session->game;
    Colour colour;
    if (!parse_colour(call->words[0], &colour, call->error))
        return false;
    int points[MAX_POINTS], count = game_legal(game, colour, points);
    for (int i = 0; i < count; i++) {
        text_separate(call->reply, ' ');
        game->rules->spell_point(game->position, points[i], session_spelling(call->session),
                                 call->reply);
    }
    return true;
}

static bool analyze(Call *call)
{
    Session *session = call->session;
    int lines = session->game.rules->analysed_moves;
    Colour colour;
    Analysis analysis;
    if (!parse_colour(call->words[0], &colour, call->error) ||
        (call->count > 1 &&
         !parse_int(call->words[1], "the number of moves", 1, INT32_MAX, &lines, call->error)) ||
        !session_analyze(session, colour, lines, &analysis, call->error))
        return false;
    for (int i = 0; i < analysis.count; i++) {
        const Pv *line = &analysis.lines[i];
        Text pv = {0};
        session_add_pv(session, colour, line, &pv);
        const char *moves = skip_blanks(text_string(&pv));
        text_printf(call->reply, line->exact ? "%.*s %g %d %s\n" : "%.*s %.2f %d %s\n",
                    (int)strcspn(moves, " "), moves, line->score + 0.0, line->depth, moves);
        call->reply->failed |= pv.failed;
        text_free(&pv);
    }
    return true;
}

static const Command COMMANDS[] = {
    {"boardsize", "SIZE [HEIGHT]", "Set the size, N or W:H, and clear the board", boardsize},
    {"rectangular_boardsize", "WIDTH HEIGHT", "The same, as Sabaki sends it", boardsize},
    {"clear_board", "", "Start a new game", clear_board},
    {"komi", "POINTS", "Set what White is given in Dots", komi},
    {"play", "COLOUR MOVE...", "Make a move, or several", play},
    {"genmove", "COLOUR", "Choose and make a move", genmove},
    {"reg_genmove", "COLOUR", "Choose a move without making it", reg_genmove},
    {"cordon-last-move", "", "SCORE DEPTH of the last move chosen; empty if it was forced",
     last_move},
    {"undo", "[COUNT]", "Take back a move, or several", undo},
    {"showboard", "", "Draw the board", showboard},
    {"final_score", "", "The result, or the score as things stand", final_score},
    {"cordon-legal", "COLOUR", "The legal points", legal},
    {"cordon-analyze", "COLOUR [COUNT]", "The best moves: MOVE SCORE DEPTH VARIATION", analyze},
};

const CommandTable game_commands = {COMMANDS, COUNT_OF(COMMANDS)};
