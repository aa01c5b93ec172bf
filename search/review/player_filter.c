#include "search/review/player_filter.h"

#include "support/parse.h"

bool filter_start(PlayerFilter *filter, const char *name, const char *colour, Error *error)
{
    Colour side = BLACK;
    *filter = (PlayerFilter){0};
    if (colour && !parse_colour(colour, &side, error))
        return false;
    filter->sides = !colour ? BOTH_COLOURS : side == BLACK ? ONLY_BLACK : ONLY_WHITE;
    add_folded(name ? name : "", &filter->wanted);
    return !filter->wanted.failed || FAIL_MEMORY(error);
}

static void note_person(PlayerFilter *filter, const char *name)
{
    size_t length = strcspn(name, "\n");
    for (const char *line = text_string(&filter->people); *line; line = strchr(line, '\n') + 1)
        if (strncmp(line, name, length) == 0 && line[length] == '\n')
            return;
    if (filter->people_count < MOST_LISTED_PEOPLE) {
        text_printf(&filter->people, "%.*s\n", (int)length, name);
        filter->people_count++;
    }
}

NameMatch filter_match(PlayerFilter *filter, const Record *record, Colour colour)
{
    if (filter->sides == (colour == BLACK ? ONLY_WHITE : ONLY_BLACK))
        return NO_MATCH;
    if (!filter->wanted.length)
        return WHOLE_NAME;
    text_clear(&filter->name);
    add_folded(record_name(record, colour), &filter->name);
    if (!strstr(text_string(&filter->name), filter->wanted.data))
        return NO_MATCH;
    note_person(filter, record_name(record, colour));
    return filter->name.length == filter->wanted.length ? WHOLE_NAME : PART_OF_NAME;
}

bool filter_sides(PlayerFilter *filter, const Record *record, Sides *sides)
{
    NameMatch black = filter_match(filter, record, BLACK),
              white = filter_match(filter, record, WHITE);
    *sides = black == white ? BOTH_COLOURS : black > white ? ONLY_BLACK : ONLY_WHITE;
    return black || white;
}

void filter_add_people(const PlayerFilter *filter, Text *out)
{
    for (const char *at = text_string(&filter->people); *at; at++)
        if (*at != '\n')
            text_add_char(out, (char)((unsigned char)*at < ' ' ? ' ' : *at));
        else
            text_add(out, at[1]                                        ? ", "
                          : filter->people_count == MOST_LISTED_PEOPLE ? " and others"
                                                                       : "");
}

void filter_free(PlayerFilter *filter)
{
    text_free(&filter->wanted);
    text_free(&filter->name);
    text_free(&filter->people);
}
