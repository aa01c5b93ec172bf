#include "games/records/formats.h"

#include <string.h>

#include "games/records/sgf/sgf.h"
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

bool format_write(const Format *format, Record *record, Text *out, Error *error)
{
    if (format->only_game && format->only_game != record->game.rules)
        return FAIL(error, "a .%s file cannot hold a game of %s", format->name,
                    record->game.rules->name);
    return format->write(record, out, error);
}

bool has_origin_in(const Record *record, const Format *format)
{
    return record->origin_format == format && !record->tree.is_edited;
}

static unsigned kind_of_property(const GameTree *tree, int node, const Property *property)
{
    if (property_is_among(tree, property, " B W ") ||
        (!node && property_is_among(tree, property, HEADER_PROPERTIES)))
        return 0;
    if (node)
        return property_is_among(tree, property, " C ")      ? HOLDS_COMMENTS
               : property_is_among(tree, property, " V MT ") ? HOLDS_NOTES
                                                             : HOLDS_OTHERS;
    return property_is_among(tree, property, " PB PW ")                    ? HOLDS_NAMES
           : property_is_among(tree, property, " RE ")                     ? HOLDS_RESULT
           : property_is_among(tree, property, " EV DT C TM BL WL BR WR ") ? HOLDS_DETAILS
                                                                           : HOLDS_OTHERS;
}

unsigned format_leaves_out(const Format *format, const Record *record)
{
    const GameTree *tree = &record->tree;
    const Game *game = &record->game;
    if (format->holds == HOLDS_ALL ||
        (has_origin_in(record, format) && format->holds & HOLDS_RESULT))
        return 0;
    unsigned contents = (game->turn_count ? HOLDS_MOVES : 0) |
                        (record_has_variations(record) ? HOLDS_VARIATIONS : 0);
    int node = 0;
    do {
        for (const Property *each = first_property(tree, node); each;
             each = next_property(tree, each))
            contents |= kind_of_property(tree, node, each);
    } while ((node = tree_node(tree, node)->first_child));
    return contents & ~format->holds;
}

void describe_contents(unsigned contents, Text *out)
{
    static const char *const names[] = {
        "moves",   "variations",       "comments",           "names",
        "results", "scores and times", "the game's details", "other properties"};
    for (int i = 0, count = 0; i < COUNT_OF(names); i++)
        if (contents >> i & 1)
            text_printf(out, "%s%s", !count++ ? "" : contents >> i > 1 ? ", " : " and ", names[i]);
}
