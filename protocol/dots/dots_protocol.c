#include "protocol/dots/dots_protocol.h"

#include "games/dots/dots.h"
#include "support/parse.h"

/* Only what differs from the usual rules has to be accepted. */
static bool send_setup(Client *client, const Setup *setup, Error *error)
{
    return client_accepts(
               client,
               client_command(client, error, "cordon-set rules %s", family_name(family_of(setup))),
               "cordon-set") &&
           client_command(client, error, "komi %g", setup->komi) >=
               (setup->komi != 0 ? ANSWER_DONE : ANSWER_REFUSED) &&
           (!setup->options[OPTION_EMPTY_BASES] ||
            client_command(client, error, "kata-set-rule dotsCaptureEmptyBase true") ==
                ANSWER_DONE) &&
           (!setup->options[OPTION_NO_SUICIDE] ||
            client_command(client, error, "kata-set-rule suicide false") == ANSWER_DONE);
}

/* "39:32 cross b=7-7 w": the size, then any of a named start, dots, and the side to move. */
static bool read_fen(Game *game, char *fen, Error *error)
{
    Setup setup = game->setup;
    bool going =
        parse_size(next_word(&fen), &setup, error) && game_start(game, &dots_rules, &setup, error);
    for (const char *word; going && (word = next_word(&fen));) {
        Halves parts = split_word(word, "=");
        Colour colour;
        if (!parse_colour(parts.first, &colour, NULL))
            going = dots_lay_start(game, word, error);
        else if (parts.second)
            going = game_play(game, colour, parts.second, error);
        else
            game_name_mover(game, game->turn_count, colour);
    }
    game->setup_count = game->turn_count;
    return going;
}

static int write_fen(const Game *game, Text *fen)
{
    int placed = game->turn_count;
    Colour mover = game_to_move(game);
    for (; placed && game->turns[placed - 1].colour != mover; placed--)
        mover = opponent(mover);
    if (!placed && mover == BLACK)
        return 0;
    text_printf(fen, "%d:%d", game->setup.width, game->setup.height);
    for (int turn = 0; turn < placed; turn++)
        text_printf(fen, " %c=%s", "bw"[game->turns[turn].colour], game_turn_text(game, turn));
    text_printf(fen, " %c", "bw"[mover]);
    return placed;
}

const GameProtocol dots_protocol = {
    .commands = &dots_commands,
    .settings = &dots_settings,
    .rule_settings = 3,
    .gogui_analyses = "gfx/Regions/cordon-draw Regions %m\n"
                      "gfx/Hull/cordon-draw Hull %m\n"
                      "gfx/Graph/cordon-draw Graph %m\n"
                      "gfx/Cycles/cordon-draw Cycles %m\n"
                      "gfx/Tactics/cordon-draw Tactics %m\n",
    .send_setup = send_setup,
    .sends_both_sides = true,
    .read_fen = read_fen,
    .write_fen = write_fen,
};
