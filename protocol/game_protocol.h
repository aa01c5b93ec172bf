/* What a game adds to the protocol. Every part is optional. */
#pragma once

#include "protocol/client/client.h"
#include "protocol/gtp/command.h"
#include "protocol/settings/settings.h"

typedef struct {
    const CommandTable *commands;
    const SettingTable *settings;
    const char *gogui_analyses; /* More lines for gogui-analyze_commands. */
    /* For a game whose set-up is no list of moves: these two serve gogui-setup and
     * gogui-setup_player. */
    bool (*place_stones)(Call *call);
    bool (*name_mover)(Call *call, Colour mover);
    /* Tells another engine, whose board has just been cleared, the rest of a Setup. */
    bool (*send_setup)(Client *client, const Setup *setup, Error *error);
    bool sends_both_sides; /* Its size goes to other engines as W:H, even where it is square. */
} GameProtocol;

const GameProtocol *protocol_for(const Rules *rules);
