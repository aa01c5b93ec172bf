#include <math.h>

#include "games/reversi/reversi.h"
#include "protocol/game_protocol.h"
#include "protocol/gtp/command.h"

static bool setboard(Call *call)
{
    Setup setup = call->session->game.setup;
    const char *rest;
    if (!reversi_read_start(call_rest(call, 0), &setup, &rest, call->error))
        return false;
    if (*rest && *rest != ';')
        return FAIL(call->error, "unexpected '%.40s' after the side to move", rest);
    return session_restart(call->session, &setup, call->error);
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

static bool send_setup(Client *client, const Setup *setup, Error *error)
{
    return !setup->start[0] ||
           client_command(client, error, "cordon-setboard %s", setup->start) == ANSWER_DONE;
}

const GameProtocol reversi_protocol = {.commands = &TABLE, .send_setup = send_setup};
