#include <math.h>

#include "games/reversi/reversi.h"
#include "protocol/game_protocol.h"
#include "protocol/gtp/command.h"

static bool read_board(const char *text, Setup *setup, Error *error)
{
    const char *rest;
    return reversi_read_start(text, setup, &rest, error) &&
           (!*rest || *rest == ';' ||
            FAIL(error, "unexpected '%.40s' after the side to move", rest));
}

static bool setboard(Call *call)
{
    Setup setup = call->session->game.setup;
    return read_board(call_rest(call, 0), &setup, call->error) &&
           session_restart(call->session, &setup, call->error);
}

static bool solve(Call *call)
{
    Session *session = call->session;
    const Game *game = &session->game;
    Colour mover = game_to_move(game);
    Analysis analysis;
    if (!player_search(&session->player, game, mover, (Limits){0}, session_listener(session),
                       &analysis, call->error))
        return false;
    if (analysis.count && !analysis.lines[0].exact)
        return FAIL(call->error, "interrupted before the position was solved");
    Pv line = analysis_best(&analysis, game);
    game_spell(game, mover, line.moves[0], SPELL_NATIVE, call->reply);
    text_printf(call->reply, " %ld", lrint(line.score));
    return true;
}

static const Command COMMANDS[] = {
    {"cordon-setboard", "BOARD [SIDE...]", "Set up 64 squares and the side to move", setboard},
    {"cordon-solve", "", "A best move and the exact score", solve},
};

static const CommandTable TABLE = {COMMANDS, COUNT_OF(COMMANDS)};

static bool restart_from(Call *call, const char *letters)
{
    Setup setup = call->session->game.setup;
    const char *rest;
    return reversi_read_start(letters, &setup, &rest, call->error) &&
           session_restart(call->session, &setup, call->error);
}

static bool place_stones(Call *call)
{
    char letters[66] = {[64] = 'X'};
    memset(letters, '-', 64);
    if (call->count % 2)
        return FAIL(call->error, "syntax error: every colour needs a square after it");
    for (int i = 0; i < call->count; i += 2) {
        Colour colour;
        int square =
            strlen(call->words[i + 1]) == 2 ? reversi_square(call->words[i + 1]) : MOVE_NONE;
        if (!parse_colour(call->words[i], &colour, call->error))
            return false;
        if (square == MOVE_NONE || letters[square] != '-')
            return FAIL(call->error,
                        "invalid coordinate '%.40s': squares are a1 to h8, each at most once",
                        call->words[i + 1]);
        letters[square] = "XO"[colour];
    }
    return restart_from(call, call->count ? letters : reversi_start_letters(&reversi_rules.usual));
}

static bool name_mover(Call *call, Colour mover)
{
    ReversiPosition position = *(const ReversiPosition *)call->session->game.position;
    if (position.to_move == mover)
        return true;
    Text letters = {0};
    position.to_move = mover;
    reversi_write_position(&position, &letters);
    bool named = restart_from(call, text_string(&letters));
    text_free(&letters);
    return named;
}

static bool send_setup(Client *client, const Setup *setup, Error *error)
{
    return !setup->start[0] ||
           client_command(client, error, "cordon-setboard %s", setup->start) == ANSWER_DONE;
}

static bool read_fen(Game *game, char *fen, Error *error)
{
    Setup setup = game->setup;
    return read_board(fen, &setup, error) && game_start(game, &reversi_rules, &setup, error);
}

static int write_fen(const Game *game, Text *fen)
{
    if (game->setup.start[0])
        text_printf(fen, "%.64s %c", game->setup.start, game->setup.start[64]);
    return 0;
}

const GameProtocol reversi_protocol = {.commands = &TABLE,
                                       .place_stones = place_stones,
                                       .name_mover = name_mover,
                                       .send_setup = send_setup,
                                       .read_fen = read_fen,
                                       .write_fen = write_fen};
