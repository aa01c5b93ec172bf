#include "games/records/formats.h"

#include <string.h>

#include "games/dots/dots.h"
#include "games/records/dots/pointsxt.h"
#include "games/records/reversi/ggf.h"
#include "games/records/reversi/obf.h"
#include "games/records/reversi/wthor.h"
#include "games/records/sgf.h"
#include "games/reversi/reversi.h"
#include "support/files.h"
#include "support/parse.h"

const Format FORMATS[FORMAT_COUNT] = {
    [FORMAT_SGF] = {"sgf", NULL, false, sgf_read, sgf_write},
    [FORMAT_GGF] = {"ggf", &reversi_rules, false, ggf_read, ggf_write},
    [FORMAT_WTHOR] = {"wtb", &reversi_rules, false, wthor_read, wthor_write},
    [FORMAT_OBF] = {"obf", &reversi_rules, false, obf_read, obf_write},
    [FORMAT_MOVES] = {"txt", &reversi_rules, false, move_string_read, move_string_write},
    [FORMAT_POINTSXT] = {"sav", &dots_rules, true, pointsxt_read, pointsxt_write},
};

const Format *format_named(const char *name, Error *error)
{
    for (int i = 0; i < FORMAT_COUNT; i++)
        if (same_word(name, FORMATS[i].name))
            return &FORMATS[i];
    error_set(error, "unknown format '%.40s': use sgf, ggf, wtb, obf, txt or sav", name);
    return NULL;
}

const Format *format_of_path(const char *path, Error *error)
{
    const char *dot = strrchr(path, '.');
    const Format *format = format_named(dot ? dot + 1 : "", NULL);
    if (!format)
        error_set(error, "%.300s: the name must end in .sgf, .ggf, .wtb, .obf, .txt or .sav", path);
    return format;
}

bool format_write(const Format *format, const Record *record, Text *out, Error *error)
{
    if (format->only_game && format->only_game != record->game.rules)
        return FAIL(error, "a .%s file cannot hold a game of %s", format->name,
                    record->game.rules->name);
    return format->write(record, out, error);
}

bool save_game(const Game *game, const char *path, Error *error)
{
    Text text = {0};
    bool saved =
        sgf_write(&(Record){.game = *game}, &text, error) && file_write_text(path, &text, error);
    text_free(&text);
    return saved;
}
