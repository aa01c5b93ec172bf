/* What a game adds to the protocols. Every part is optional. */
#pragma once

#include "protocol/client/client.h"
#include "protocol/gtp/command.h"
#include "protocol/settings/settings.h"

typedef struct {
    const CommandTable *commands;
    const SettingTable *settings;
    int rule_settings;          /* So many of those, from the first, are Setup.options. */
    const char *gogui_analyses; /* More lines for gogui-analyze_commands. */
    /* For a game whose set-up is no list of moves: these two serve gogui-setup and
     * gogui-setup_player. */
    bool (*place_stones)(Call *call);
    bool (*name_mover)(Call *call, Colour mover);
    /* Tells another engine, whose board has just been cleared, the rest of a Setup. */
    bool (*send_setup)(Client *client, const Setup *setup, Error *error);
    bool sends_both_sides; /* Its size goes to other engines as W:H, even where it is square. */
    /* UGI's start of a game. The first sets it up on a cleared board, and may change the text. The
     * second returns how many turns it stands for: after those, the colours alternate. */
    bool (*read_fen)(Game *game, char *fen, Error *error);
    int (*write_fen)(const Game *game, Text *fen);
} GameProtocol;

const GameProtocol *protocol_for(const Rules *rules);
