/* The one table of settings, behind both the flags and cordon-set. */
#pragma once

#include "protocol/session.h"

typedef struct {
    const char *name, *argument, *help; /* With no argument, its flag stands for `on`. */
    bool (*set)(Session *session, const char *value, Error *error); /* Failure changes nothing. */
    void (*get)(const Session *session, Text *out);
} Setting;

typedef struct {
    const Setting *settings;
    int count;
} SettingTable;

extern const SettingTable game_settings, player_settings;

/* NULL past the last. Flags are applied in this order, so `game` comes before what depends on it.
 */
const Setting *setting_at(int index);
const Setting *find_setting(const char *name, Error *error);

/* "N", "W:H" or "WxH". The game judges the size; this only keeps it within reason. */
bool parse_size(const char *word, Setup *setup, Error *error);
