#include "protocol/settings/settings.h"

#include "support/parse.h"

const Setting *setting_at(int index)
{
    if (index < game_settings.count)
        return &game_settings.settings[index];
    index -= game_settings.count;
    return index < player_settings.count ? &player_settings.settings[index] : NULL;
}

const Setting *find_setting(const char *name, Error *error)
{
    for (int i = 0; setting_at(i); i++)
        if (same_word(name, setting_at(i)->name))
            return setting_at(i);
    error_set(error, "unknown setting '%.40s'", name);
    return NULL;
}
