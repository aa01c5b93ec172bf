#include <string.h>

#include "games/dots/dots.h"
#include "games/dots/notation.h"
#include "games/records/sgf.h"
#include "games/records/sgf_syntax.h"
#include "games/reversi/reversi.h"

enum { MOVES_A_LINE = 10 };

static void write_letters(const Game *game, int point, Text *out)
{
    bool dots = game->rules == &dots_rules;
    text_add_char(out, sgf_letter(dots ? point_x(point) - ORIGIN : point % 8));
    text_add_char(out, sgf_letter(dots ? point_y(point) - ORIGIN : point / 8));
}

static void write_chains(const Game *game, const char *spelling, Text *out)
{
    Chain chain;
    for (spelling += strcspn(spelling, "/");
         *spelling++ && read_chain(field_of(game), &spelling, &chain, NULL);) {
        text_add_char(out, '.');
        for (int i = 0; i <= chain.length; i++)
            write_letters(game, chain.points[i % chain.length], out);
    }
}

static void write_discs(const Game *game, Text *out)
{
    const char *letters = reversi_start_letters(&game->setup);
    for (int colour = BLACK; colour <= WHITE; colour++) {
        const char *name = colour == BLACK ? "AB" : "AW";
        for (int square = 0; square < 64; square++) {
            if (letters[square] == "XO"[colour]) {
                text_printf(out, "%s[%c%c]", name, sgf_letter(square % 8), sgf_letter(square / 8));
                name = "";
            }
        }
    }
    if (strspn(letters, "-") == 64)
        text_add(out, "AE[aa:hh]");
    text_printf(out, "PL[%c]", "BW"[reversi_first_mover(&game->setup)]);
}

static void write_placed_dots(const Game *game, Text *out)
{
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        const char *name = colour == BLACK ? "AB" : "AW";
        for (int turn = 0; turn < game->setup_count; turn++) {
            if (game->turns[turn].colour == colour) {
                text_printf(out, "%s[", name);
                write_letters(game, game->turns[turn].move, out);
                text_add_char(out, ']');
                name = "";
            }
        }
    }
}

/* AB and AW lose the order of the dots, which matters only if they captured something. */
static int count_placed_dots(const Game *game)
{
    Game placed = {0};
    bool plain = game_replay(&placed, game, &game->setup, game->setup_count, NULL) &&
                 !points_next(&field_of(&placed)->bases, 0);
    for (int turn = 0; turn < game->setup_count; turn++)
        plain &= game->turns[turn].move >= 0;
    game_free(&placed);
    return plain ? game->setup_count : 0;
}

static void write_root(const Record *record, Text *out)
{
    const Setup *setup = &record->game.setup;
    bool dots = record->game.rules == &dots_rules;
    text_printf(out, "(;FF[4]GM[%d]CA[UTF-8]AP[cordon]SZ[%d", dots ? 40 : 2, setup->width);
    text_printf(out, setup->width == setup->height ? "]" : ":%d]", setup->height);
    if (dots)
        text_printf(out, "RU[%s%s%s]", family_of(setup) == FAMILY_POLISH ? "polish" : "russian",
                    setup->options[OPTION_EMPTY_BASES] ? ",capture-empty-bases" : "",
                    setup->options[OPTION_NO_SUICIDE] ? ",no-suicide" : "");
    if (dots && setup->komi != 0)
        text_printf(out, "KM[%g]", setup->komi);
    Text result = {0};
    record_add_result(record, &result);
    write_property(out, "PB", text_string(&record->names[BLACK]));
    write_property(out, "PW", text_string(&record->names[WHITE]));
    write_property(out, "EV", text_string(&record->event));
    write_property(out, "DT", text_string(&record->date));
    write_property(out, "RE", text_string(&result));
    write_property(out, "C", text_string(&record->comment));
    text_free(&result);
}

static void write_turn(const Record *record, int turn, Text *out)
{
    const Game *game = &record->game;
    const Note *note = record_find_note(record, turn);
    text_printf(out, ";%c[", "BW"[game->turns[turn].colour]);
    if (game->turns[turn].move >= 0)
        write_letters(game, game->turns[turn].move, out);
    if (game->rules == &dots_rules)
        write_chains(game, game_turn_text(game, turn), out);
    text_add_char(out, ']');
    if (note->has_seconds)
        text_printf(out, "MT[%.3f]", note->seconds);
    if (note->has_score)
        text_printf(out, "V[%.2f]",
                    game->turns[turn].colour == BLACK ? note->score : 0 - note->score);
    write_property(out, "C", text_string(&note->comment));
}

bool sgf_write(const Record *record, Text *out, Error *error)
{
    const Game *game = &record->game;
    int first = game->rules == &dots_rules ? count_placed_dots(game) : 0;
    write_root(record, out);
    if (game->rules == &reversi_rules)
        write_discs(game, out);
    else if (first)
        write_placed_dots(game, out);
    for (int turn = first, written = 0; turn < game->turn_count; turn++) {
        /* Quarry leaves Reversi's passes out, and a resignation is told by the result. */
        int move = game->turns[turn].move;
        if (move == MOVE_RESIGN || (move == MOVE_PASS && game->rules->alternates))
            continue;
        if (written++ % MOVES_A_LINE == 0)
            text_add_char(out, '\n');
        write_turn(record, turn, out);
    }
    text_add(out, ")\n");
    return !out->failed || FAIL_MEMORY(error);
}
