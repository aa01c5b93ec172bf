/* Reads PGN's tags. */
#include <stdio.h>
#include <string.h>

#include "games/records/reversi/pgn/pgn.h"
#include "games/reversi/reversi.h"
#include "support/parse.h"

#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

size_t pgn_tag_at(const char *text)
{
    size_t length = *text == '[' ? strspn(text + 1, NAME_LETTERS) : 0;
    return length && text[1 + length + strspn(text + 1 + length, " \t")] == '"' ? length : 0;
}

bool pgn_read_result(const char *word, Text *result)
{
    int black, white;
    text_clear(result);
    if (strcmp(word, "*") == 0)
        return true;
    Halves sides = split_word(word, "-:");
    if (strcmp(word, "1/2-1/2") == 0 || strcmp(word, "½-½") == 0)
        black = white = 32;
    else if (!sides.second || !parse_int(sides.first, "", 0, 64, &black, NULL) ||
             !parse_int(sides.second, "", 0, 64 - black, &white, NULL))
        return false;
    if (black == white)
        text_add(result, black ? "0" : "");
    else /* Empty squares go to the winner. */
        text_printf(result, black + white == 1 ? "%c+" : "%c+%d", black > white ? 'B' : 'W',
                    64 - 2 * min_int(black, white));
    return true;
}

/* Edax's: rows from the eighth down, p for Black and P for White, and then b or w. */
static bool read_fen(const char *fen, Game *game, Error *error)
{
    char letters[66] = {0};
    int count = 0;
    const char *at = fen;
    for (; *at && *at != ' ' && count <= 64; at++)
        for (int run = is_digit(*at) ? *at - '0' : *at != '/'; run && count <= 64; run--, count++)
            letters[count < 64 ? count ^ 56 : 64] = (char)(*at == 'p'      ? 'X'
                                                           : *at == 'P'    ? 'O'
                                                           : is_digit(*at) ? '-'
                                                                           : '?');
    letters[64] = (char)(lower_case(*skip_blanks(at)) == 'w' ? 'O' : 'X');
    Setup setup = reversi_rules.usual;
    const char *rest;
    if (count != 64 || !reversi_read_start(letters, &setup, &rest, NULL))
        return FAIL(error, "FEN '%.80s' is no board of 64 squares of p, P and digits", fen);
    return game_start(game, &reversi_rules, &setup, error);
}

/* PGN's date is YYYY.MM.DD, with ?? for what is unknown. Of any other, only the year is plain. */
static bool read_date(const char *date, Text *out)
{
    size_t known = strcspn(date, "?");
    if (strspn(date, "0123456789") == 4 || !known) {
        known -= known && date[known] && date[known - 1] == '.';
        for (size_t at = 0; at < known; at++)
            text_add_char(out, (char)(date[at] == '.' ? '-' : date[at]));
        return !date[known + strspn(date + known, ".?")];
    }
    for (const char *at = date; *at && !out->length; at++)
        if (strspn(at, "0123456789") == 4 && !is_digit(at[-1]))
            text_append(out, at, 4);
    return false;
}

bool pgn_tag_as_property(const char *property, const char *value, Text *out)
{
    if (strcmp(property, "DT") == 0)
        return read_date(value, out);
    if (strcmp(property, "RE") == 0)
        return pgn_read_result(value, out) || strcmp(value, "?") == 0;
    text_add(out, strcmp(value, "?") == 0 ? "" : value);
    return true;
}

static bool apply_tag(const char *name, const char *value, Record *record, Error *error)
{
    if (same_word(name, "Variant") && mentions(value, "anti"))
        return FAIL(error, "the variant '%.20s' is not played", value);
    if (same_word(name, "FEN"))
        return read_fen(value, &record->game, error);
    Text text = {0};
    bool is_whole = false;
    for (const PgnTag *tag = PGN_TAGS; tag < PGN_TAGS + COUNT_OF(PGN_TAGS); tag++) {
        if (same_word(name, tag->tag) && !*record_get(record, tag->property)) {
            is_whole = pgn_tag_as_property(tag->property, value, &text);
            tree_set(&record->tree, 0, tag->property, text_string(&text));
        }
    }
    if (!is_whole) {
        text_clear(&text);
        text_printf(&text, "%s:%s", name, value);
        tree_add(&record->tree, 0, "XT", text_string(&text));
    }
    record->tree.failed |= text.failed;
    text_free(&text);
    return true;
}

/* Programs leave quotes in names unescaped, so a value ends only at a quote before a bracket. */
bool pgn_read_tag(const char **text, Record *record, Error *error)
{
    char name[32];
    snprintf(name, sizeof name, "%.*s", min_int((int)pgn_tag_at(*text), 31), *text + 1);
    Text value = {0};
    const char *at = strchr(*text, '"') + 1;
    for (; *at && *at != '\n' && (*at != '"' || at[1 + strspn(at + 1, " \t")] != ']'); at++)
        text_add_char(&value, *(*at == '\\' && (at[1] == '"' || at[1] == '\\') ? ++at : at));
    bool read = *at == '"' ? apply_tag(name, text_string(&value), record, error)
                           : FAIL(error, "truncated: the tag %s is not closed", name);
    *text = read ? skip_blanks(strchr(at, ']') + 1) : at;
    text_free(&value);
    return read;
}
