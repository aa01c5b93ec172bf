#include "games/records/reversi/obf.h"

#include <string.h>

#include "games/reversi/reversi.h"
#include "support/parse.h"

static const char SEPARATORS[] = " \t\r\n.,;:-()\"'/+|";

bool is_remark(const char *line)
{
    line = skip_blanks(line);
    return !*line || strchr("%#;", *line);
}

bool looks_like_position(const char *line)
{
    line += strspn(line, " \t\"");
    size_t letters = strspn(line, "XxOo*-. \t");
    return letters >= 16 && strcspn(line, "XxOo*") < letters;
}

/* Skips what may stand between moves, a move's number included. */
static const char *skip_to_move(const char *text)
{
    while (*text && (strchr(SEPARATORS, *text) || is_digit(*text)))
        text++;
    return text;
}

bool is_title(const char *line)
{
    const char *first = skip_to_move(line);
    bool starts_with_move =
        *first && is_digit(first[1]) && lower_case(*first) >= 'a' && lower_case(*first) <= 'z';
    return !looks_like_position(line) && !starts_with_move;
}

bool obf_read_setup(const char *line, Setup *setup, Error *error)
{
    const char *rest;
    if (!reversi_read_start(line + strspn(line, " \t\""), setup, &rest, error))
        return false;
    rest = skip_blanks(rest);
    return !*rest || strchr(";%#\"", *rest) ||
           FAIL(error, "unexpected '%.20s' after the side to move", rest);
}

bool obf_read(const Text *line, Record *record, Error *error)
{
    Setup setup = reversi_rules.usual;
    return obf_read_setup(text_string(line), &setup, error) &&
           game_start(&record->game, &reversi_rules, &setup, error);
}

bool obf_write(const Record *record, Text *out, Error *error)
{
    reversi_write_position(record->game.position, out);
    text_add(out, ";\n");
    return !out->failed || FAIL_MEMORY(error);
}

static size_t length_of_pass(const char *text)
{
    static const char *const spellings[] = {"pass", "pa", "ps"};
    for (int i = 0; i < COUNT_OF(spellings); i++) {
        size_t same = 0;
        while (spellings[i][same] && lower_case(text[same]) == spellings[i][same])
            same++;
        if (!spellings[i][same])
            return same;
    }
    return 0;
}

bool move_string_read(const Text *line, Record *record, Error *error)
{
    Game *game = &record->game;
    if (!game_start(game, &reversi_rules, &reversi_rules.usual, error))
        return false;
    for (const char *at = skip_to_move(text_string(line)); *at && !is_remark(at);
         at = skip_to_move(at)) {
        size_t pass = length_of_pass(at);
        char square[3] = {at[0], at[1]};
        if (!record_play(record, pass ? game_to_move(game) : game_next_mover(game),
                         pass ? "pass" : square, error))
            return false;
        at += pass ? pass : 2;
    }
    return true;
}

bool move_string_write(const Record *record, Text *out, Error *error)
{
    const Game *game = &record->game;
    if (game->setup.start[0])
        return FAIL(error, "a move string cannot hold a set-up position: use SGF or GGF");
    for (int turn = 0; turn < game->turn_count; turn++)
        if (game->turns[turn].move >= 0)
            text_add(out, game_turn_text(game, turn));
    text_add_char(out, '\n');
    return !out->failed || FAIL_MEMORY(error);
}
