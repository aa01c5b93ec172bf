#include "protocol/dots/dots_protocol.h"

#include "games/dots/dots.h"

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

const GameProtocol dots_protocol = {
    .commands = &dots_commands,
    .settings = &dots_settings,
    .gogui_analyses = "gfx/Regions/cordon-draw Regions %m\n"
                      "gfx/Hull/cordon-draw Hull %m\n"
                      "gfx/Graph/cordon-draw Graph %m\n"
                      "gfx/Cycles/cordon-draw Cycles %m\n"
                      "gfx/Tactics/cordon-draw Tactics %m\n",
    .send_setup = send_setup,
    .sends_both_sides = true,
};
