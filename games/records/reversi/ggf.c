#include "games/records/reversi/ggf.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games/reversi/reversi.h"
#include "support/parse.h"

enum { UNTIMED = 99 * 60 }; /* GGF needs a clock, so this stands for none. */

/* Reads the number that follows the next '/', if there is one. */
static bool read_field(const char **text, double *value)
{
    char field[32];
    *text += strcspn(*text, "/");
    *text += **text == '/';
    snprintf(field, sizeof field, "%.*s", min_int((int)strcspn(*text, "/"), 31), *text);
    return parse_real(field, "", -1e9, 1e9, value, NULL);
}

bool ggf_play(Record *record, Colour colour, const char *move, Error *error)
{
    char square[24];
    snprintf(square, sizeof square, "%.*s", min_int((int)strcspn(move, "/ \t\r"), 23), move);
    if (!record_play(record, colour, same_word(square, "pa") ? "pass" : square, error))
        return false;
    Note *note = record_note(record, record->game.turn_count - 1);
    if (note) {
        note->has_score = read_field(&move, &note->score);
        note->has_seconds = read_field(&move, &note->seconds);
    }
    return true;
}

static bool read_board(const char *value, Game *game, Error *error)
{
    Setup setup = reversi_rules.usual;
    char *rest;
    long size = strtol(value, &rest, 10);
    const char *end;
    if (size != 8)
        return FAIL(error, "the board is %ldx%ld, and only 8x8 is played", size, size);
    if (game->turn_count)
        return FAIL(error, "BO comes after a move");
    return reversi_read_start(rest, &setup, &end, error) &&
           game_start(game, &reversi_rules, &setup, error);
}

/* Black's margin, and after a colon why the game ended early. */
static void read_result(const char *value, Record *record)
{
    char number[32];
    double margin;
    snprintf(number, sizeof number, "%.*s", min_int((int)strcspn(value, ":"), 31), value);
    if (!parse_real(number, "", -1e6, 1e6, &margin, NULL))
        return;
    record_set_margin(record, margin);
    const char *reason = strchr(value, ':');
    if (reason && margin != 0 && reason[1] && strchr("rtRT", reason[1])) {
        text_truncate(&record->result, 2);
        text_add_char(&record->result, upper_case(reason[1]));
    }
}

/* [[HOURS:]MINUTES:]SECONDS, and after a '/' increments that are not used. */
static double read_time(const char *value)
{
    double seconds = 0, part = 0;
    for (; (is_digit(*value) || *value == ':') && seconds + part < 1e7; value++) {
        seconds = *value == ':' ? 60 * (seconds + part) : seconds;
        part = *value == ':' ? 0 : 10 * part + (*value - '0');
    }
    return seconds + part;
}

static bool read_property(Property *property, Record *record, Error *error)
{
    const char *value = text_string(&property->value);
    if (property_is(property, "B") || property_is(property, "W"))
        return ggf_play(record, property_is(property, "B") ? BLACK : WHITE, property_word(property),
                        error);
    if (property_is(property, "BO"))
        return read_board(value, &record->game, error);
    if (property_is(property, "TY") && strpbrk(value + strspn(value, "sS"), "aA"))
        return FAIL(error, "TY[%.20s] is anti-Reversi, which is not played", value);
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        if (property_is(property, colour == BLACK ? "TB" : "TW") ||
            (property_is(property, "TI") && record->seconds[colour] == 0))
            record->seconds[colour] = read_time(value);
    if (property_is(property, "RE"))
        read_result(value, record);
    static const char *const names[] = {"PB", "PW", "DT", "PC", "CO", "C"};
    Text *texts[] = {&record->names[BLACK], &record->names[WHITE], &record->date,
                     &record->event,        &record->comment,      &record->comment};
    for (int i = 0; i < COUNT_OF(names); i++)
        if (property_is(property, names[i]))
            text_add_utf8(texts[i], value, property->value.length);
    return true;
}

static bool ggf_read(const Text *text, Record *record, Error *error)
{
    if (!game_start(&record->game, &reversi_rules, &reversi_rules.usual, error))
        return false;
    PropertyReader reader = properties_open(text);
    PropertyStatus status;
    while ((status = properties_next(&reader, error)) == PROPERTY_READ &&
           read_property(&reader.property, record, error))
        ;
    properties_close(&reader);
    if (status == PROPERTY_BAD)
        error_prefix(error, "after move %d", record->game.turn_count);
    return status == PROPERTY_END;
}

void ggf_add_move(int move, Text *out)
{
    if (move < 0)
        text_add(out, "PA");
    else
        reversi_rules.spell_point(NULL, move, SPELL_GO, out);
}

static void write_result(const Record *record, Text *out)
{
    Result result = record_result(record);
    if (result.has_margin)
        text_printf(out, "RE[%+.3f]", result.black_lead);
    else if (result.is_known)
        text_printf(out, "RE[%+.3f:%c]", result.sign * 64.0, result.reason == 'T' ? 't' : 'r');
    else
        text_add(out, "RE[?]");
}

static void write_clock(const char *name, double seconds, Text *out)
{
    long whole = seconds > 0 ? (long)seconds : UNTIMED;
    text_printf(out, "%s[%ld:%02ld]", name, whole / 60, whole % 60);
}

static void write_turn(const Record *record, int turn, Text *out)
{
    const Game *game = &record->game;
    Colour colour = game->turns[turn].colour;
    const Note *note = record_find_note(record, turn);
    if (pass_comes_before(game, turn))
        text_printf(out, "%c[PA]", "BW"[opponent(colour)]);
    text_printf(out, "%c[", "BW"[colour]);
    ggf_add_move(game->turns[turn].move, out);
    if (note->has_score || note->has_seconds)
        text_printf(out, note->has_score ? "/%.2f" : "/", note->score);
    if (note->has_seconds)
        text_printf(out, "/%.3f", note->seconds);
    text_add_char(out, ']');
}

static void write_game(const Record *record, Text *out)
{
    const Game *game = &record->game;
    text_add(out, "(;GM[Othello]");
    write_property(out, "PC", text_string(&record->event));
    write_property(out, "DT", text_string(&record->date));
    write_property(out, "CO", text_string(&record->comment));
    write_property(out, "PB", text_string(&record->names[BLACK]));
    write_property(out, "PW", text_string(&record->names[WHITE]));
    write_clock("TI", fmax(record->seconds[BLACK], record->seconds[WHITE]), out);
    if (record->seconds[BLACK] != record->seconds[WHITE]) {
        write_clock("TB", record->seconds[BLACK], out);
        write_clock("TW", record->seconds[WHITE], out);
    }
    text_add(out, "TY[8]");
    write_result(record, out);
    text_add(out, "BO[8");
    const char *letters = reversi_start_letters(&game->setup);
    for (int square = 0; square <= 64; square++)
        text_printf(out, "%s%c", square % 8 ? "" : " ",
                    letters[square] == 'X' ? '*' : letters[square]);
    text_add_char(out, ']');
    for (int turn = 0; turn < game->turn_count; turn++)
        if (game->turns[turn].move != MOVE_RESIGN)
            write_turn(record, turn, out);
    text_add(out, ";)");
}

/* On one line. */
static bool ggf_write(const Record *record, Text *out, Error *error)
{
    size_t start = out->length;
    if (record->origin_format == &ggf_format)
        text_add_utf8(out, record->origin.data, strlen(record->origin.data));
    else
        write_game(record, out);
    if (out->failed)
        return FAIL_MEMORY(error);
    for (char *letter = out->data + start; (letter = strpbrk(letter, "\r\n"));)
        *letter = ' ';
    text_add_char(out, '\n');
    return true;
}

const Format ggf_format = {"ggf", &reversi_rules, .tree_game = "Othello", .read = ggf_read,
                           .write = ggf_write};
