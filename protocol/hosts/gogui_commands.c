/* GoGui's extensions: cordon as its ruler, and analysis drawn on its board. */
#include <math.h>

#include "protocol/game_protocol.h"
#include "protocol/gtp/command.h"

bool call_fits_gogui(Call *call)
{
    const Setup *setup = &call->session->game.setup;
    return (setup->width == setup->height && setup->width <= GO_LETTERS) ||
           FAIL(call->error, "GoGui's board is a square of at most %d, not %dx%d", GO_LETTERS,
                setup->width, setup->height);
}

static void add_point(Call *call, int point)
{
    const Game *game = &call->session->game;
    text_separate(call->reply, ' ');
    game->rules->spell_point(game->position, point, SPELL_GO, call->reply);
}

/* GoGui draws row 1 at the bottom. */
static int point_shown_at(const Game *game, int column, int row)
{
    return game->rules->point_at(game->position, column,
                                 game->rules->row_one_on_top ? game->setup.height - 1 - row : row);
}

static bool interrupt(Call *call)
{
    (void)call;
    return true;
}

static bool game_id(Call *call)
{
    text_add(call->reply, call->session->game.rules->host_name);
    return true;
}

/* A ruler is asked before it is told, so a field that GoGui cannot show gives way to one it can. */
static bool board_size(Call *call)
{
    Session *session = call->session;
    Setup setup = session->game.setup;
    if (!call_fits_gogui(call)) {
        setup.width = setup.height = 20;
        if (session->game.turn_count || !session_restart(session, &setup, call->error))
            return false;
        session->sized_as_go = true;
    }
    text_printf(call->reply, "%d", setup.width);
    return true;
}

static bool board(Call *call)
{
    const Game *game = &call->session->game;
    for (int row = 0; row < game->setup.height; row++) {
        for (int column = 0; column < game->setup.width; column++) {
            Cell cell = game->rules->cell(game->position, point_shown_at(game, column, row));
            text_separate(call->reply, ' ');
            text_add_char(call->reply, (char)(cell.has_stone ? "XO"[cell.stone] : '.'));
        }
        text_add_char(call->reply, '\n');
    }
    return true;
}

static bool board_gfx(Call *call)
{
    const Game *game = &call->session->game;
    if (!call_fits_gogui(call))
        return false;
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        bool begun = false;
        for (int i = 0; i < game->setup.width * game->setup.height; i++) {
            int point = point_shown_at(game, i % game->setup.width, i / game->setup.width);
            Cell cell = game->rules->cell(game->position, point);
            if (!cell.in_base || cell.base != colour)
                continue;
            text_add(call->reply, begun ? "" : colour == BLACK ? "COLOR #505050" : "COLOR #f8f8f8");
            add_point(call, point);
            begun = true;
        }
        text_separate(call->reply, '\n');
    }
    return true;
}

static bool legal_moves(Call *call)
{
    const Game *game = &call->session->game;
    if (!call_fits_gogui(call))
        return false;
    int points[MAX_POINTS],
        count = game_is_over(game) ? 0 : game_legal(game, game_to_move(game), points);
    for (int i = 0; i < count; i++)
        add_point(call, points[i]);
    if (!game_is_over(game) && (!count || game->rules->ending_move))
        text_add(call->reply, count ? " pass" : "pass");
    return true;
}

static bool side_to_move(Call *call)
{
    text_add(call->reply, game_to_move(&call->session->game) == BLACK ? "black" : "white");
    return true;
}

static bool setup(Call *call)
{
    const GameProtocol *protocol = protocol_for(call->session->game.rules);
    return (protocol->place_stones ? protocol->place_stones : call_place_stones)(call);
}

static bool setup_player(Call *call)
{
    Game *game = &call->session->game;
    Colour mover;
    if (!parse_colour(call->words[0], &mover, call->error))
        return false;
    if (protocol_for(game->rules)->name_mover)
        return protocol_for(game->rules)->name_mover(call, mover);
    game_name_mover(game, game->turn_count, mover);
    return true;
}

static bool captured_count(Call *call)
{
    const Game *game = &call->session->game;
    if (!game->rules->tallies_captures)
        text_add(call->reply, "0 0");
    else
        text_printf(call->reply, "%d %d", game->rules->tally(game->position, BLACK),
                    game->rules->tally(game->position, WHITE));
    return true;
}

static bool final_result(Call *call)
{
    const Game *game = &call->session->game;
    double margin = game_margin(game);
    Colour loser;
    if (game_resigned(game, &loser))
        text_printf(call->reply, "%s wins by resignation.", colour_name(opponent(loser)));
    else if (margin == 0)
        text_add(call->reply, "The game is drawn.");
    else
        text_printf(call->reply, "%s wins by %g.", colour_name(margin > 0 ? BLACK : WHITE),
                    fabs(margin));
    return true;
}

static bool analyze_position(Call *call, int lines, Analysis *analysis)
{
    return call_fits_gogui(call) &&
           session_analyze(call->session, game_next_mover(&call->session->game), lines, analysis,
                           call->error);
}

static bool draw_scores(Call *call)
{
    Analysis analysis;
    if (!analyze_position(call, call->session->game.rules->analysed_moves, &analysis))
        return false;
    for (int i = 0; i < analysis.count; i++) {
        const Pv *line = &analysis.lines[i];
        if (line->moves[0] < 0) {
            text_printf(call->reply, "TEXT %s %+.1f\n", special_move_name(line->moves[0]),
                        line->score);
            continue;
        }
        text_add(call->reply, "LABEL");
        add_point(call, line->moves[0]);
        text_printf(call->reply, " %+ld\nCOLOR %s", lrint(line->score), i ? "#b8d8f0" : "#70d070");
        add_point(call, line->moves[0]);
        text_add_char(call->reply, '\n');
    }
    return true;
}

static bool draw_variation(Call *call)
{
    Analysis analysis;
    if (!analyze_position(call, 1, &analysis))
        return false;
    Pv line = analysis_best(&analysis, &call->session->game);
    text_add(call->reply, "VAR");
    for (int i = 0; i < line.length; i++) {
        text_printf(call->reply, " %c", "bw"[(analysis.mover + (unsigned)i) % 2]);
        if (line.moves[i] < 0)
            text_add(call->reply, " pass");
        else
            add_point(call, line.moves[i]);
    }
    text_printf(call->reply, "\nTEXT %+.2f for %s at depth %d", line.score,
                colour_name(analysis.mover), line.depth);
    return true;
}

static bool analyze_commands(Call *call)
{
    text_add(call->reply, "gfx/Move Scores/cordon-draw-scores\n"
                          "gfx/Principal Variation/cordon-draw-variation\n"
                          "string/Best Moves/cordon-analyze %m\n"
                          "string/Board/showboard\n"
                          "string/Settings/cordon-get\n"
                          "none/Change Setting/cordon-set %s\n");
    const char *more = protocol_for(call->session->game.rules)->gogui_analyses;
    text_add(call->reply, more ? more : "");
    return true;
}

static const Command COMMANDS[] = {
    {"gogui-interrupt", "", "Says that a line '# interrupt' stops a search", interrupt},
    {"gogui-analyze_commands", "", "What GoGui may offer for analysis", analyze_commands},
    {"gogui-setup", "[COLOUR] [POINT...]", "Clear the board and place stones", setup},
    {"gogui-setup_player", "COLOUR", "Say who is to move after that", setup_player},
    {"gogui-rules_game_id", "", "The game's name", game_id},
    {"gogui-rules_board_size", "", "The board's side", board_size},
    {"gogui-rules_board", "", "The stones, highest row first", board},
    {"gogui-rules_board_gfx", "", "The bases, as graphics", board_gfx},
    {"gogui-rules_legal_moves", "", "The moves of the side to move", legal_moves},
    {"gogui-rules_side_to_move", "", "black or white", side_to_move},
    {"gogui-rules_captured_count", "", "The dots that each side has captured", captured_count},
    {"gogui-rules_final_result", "", "The result in words", final_result},
    {"cordon-draw-scores", "", "The moves' scores as GoGui graphics", draw_scores},
    {"cordon-draw-variation", "", "The principal variation as GoGui graphics", draw_variation},
};

const CommandTable gogui_commands = {COMMANDS, COUNT_OF(COMMANDS)};
