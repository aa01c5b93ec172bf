#include "protocol/settings/settings.h"

#include "protocol/game_protocol.h"
#include "support/parse.h"

/* Counts `index` down past the table's rows. */
static const Setting *row_of(const SettingTable *table, int *index)
{
    if (table && *index < table->count)
        return &table->settings[*index];
    *index -= table ? table->count : 0;
    return NULL;
}

const Setting *setting_at(int index)
{
    const Setting *setting = row_of(&game_settings, &index);
    for (int i = 0; !setting && rules_at(i); i++)
        setting = row_of(protocol_for(rules_at(i))->settings, &index);
    return setting ? setting : row_of(&player_settings, &index);
}

const Setting *find_setting(const char *name, Error *error)
{
    for (int i = 0; setting_at(i); i++)
        if (same_word(name, setting_at(i)->name))
            return setting_at(i);
    error_set(error, "unknown setting '%.40s'", name);
    return NULL;
}
