#include "games/records/formats.h"

#include <string.h>

#include "support/parse.h"

const Format *format_at(int index)
{
    if (index-- == 0)
        return &sgf_format;
    for (int game = 0; rules_at(game); game++)
        for (const Format *const *each = rules_at(game)->formats; each && *each; each++)
            if (index-- == 0)
                return *each;
    return NULL;
}

/* "sgf, ggf or sav", with `dot` before each. */
static void fail_with_names(Error *error, const char *start, const char *dot)
{
    Text names = {0};
    for (int i = 0; format_at(i); i++)
        text_printf(&names, "%s%s%s",
                    !i                 ? ""
                    : format_at(i + 1) ? ", "
                                       : " or ",
                    dot, format_at(i)->name);
    error_set(error, "%s %s", start, text_string(&names));
    text_free(&names);
}

const Format *format_named(const char *name, Error *error)
{
    for (int i = 0; format_at(i); i++)
        if (same_word(name, format_at(i)->name))
            return format_at(i);
    fail_with_names(error, "use", "");
    error_prefix(error, "unknown format '%.40s'", name);
    return NULL;
}

const Format *format_of_path(const char *path, Error *error)
{
    const char *dot = strrchr(path, '.');
    const Format *format = format_named(dot ? dot + 1 : "", NULL);
    if (!format) {
        fail_with_names(error, "the name must end in", ".");
        error_prefix(error, "%s", path);
    }
    return format;
}

bool format_read(const Format *format, const Text *bytes, Record *record, Error *error)
{
    if (!format->read(bytes, record, error))
        return false;
    record->origin_format = format;
    text_append(&record->origin, bytes->data, bytes->length);
    return !record->origin.failed || FAIL_MEMORY(error);
}

bool format_write(const Format *format, const Record *record, Text *out, Error *error)
{
    if (format->only_game && format->only_game != record->game.rules)
        return FAIL(error, "a .%s file cannot hold a game of %s", format->name,
                    record->game.rules->name);
    return format->write(record, out, error);
}
