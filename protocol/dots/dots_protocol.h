#pragma once

#include "protocol/game_protocol.h"

extern const CommandTable dots_commands;
extern const SettingTable dots_settings;
