#include "games/records/reversi/ggf.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games/records/sgf/sgf_syntax.h"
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

bool ggf_play(Game *game, Colour colour, const char *move, Note *note, Error *error)
{
    char square[24];
    snprintf(square, sizeof square, "%.*s", min_int((int)strcspn(move, "/ \t\r"), 23), move);
    *note = (Note){0};
    note->has_score = read_field(&move, &note->score);
    note->has_seconds = read_field(&move, &note->seconds);
    return play_numbered(game, colour, same_word(square, "pa") ? "pass" : square, error);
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
static void read_margin(const char *value, Record *record)
{
    char number[32];
    double margin;
    snprintf(number, sizeof number, "%.*s", min_int((int)strcspn(value, ":"), 31), value);
    if (!parse_real(number, "", -1e6, 1e6, &margin, NULL))
        return;
    record_set_margin(record, margin);
    const char *reason = strchr(value, ':');
    if (reason && margin != 0 && reason[1] && strchr("rtRT", reason[1]))
        tree_printf(&record->tree, 0, "RE", "%c+%c", margin > 0 ? 'B' : 'W', upper_case(reason[1]));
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

/* GGF's names, and SGF's for the same. */
static const char *const DETAILS[][2] = {{"PC", "EV"}, {"DT", "DT"}, {"CO", "C"}, {"PB", "PB"},
                                         {"PW", "PW"}, {"RB", "BR"}, {"RW", "WR"}};

static bool read_move(const char *name, const char *value, Record *record, Error *error)
{
    Note note;
    if (!ggf_play(&record->game, *name == 'B' ? BLACK : WHITE, value, &note, error))
        return false;
    if (note.has_score || note.has_seconds)
        record_set_note(record, record->game.turn_count - 1, note);
    return true;
}

/* What SGF has no name for is kept as XG[NAME:value]. */
static void keep_detail(const char *name, const char *value, Record *record)
{
    for (int i = 0; i < COUNT_OF(DETAILS); i++) {
        if (strcmp(strcmp(name, "C") == 0 ? "CO" : name, DETAILS[i][0]) == 0) {
            tree_add_line(&record->tree, 0, DETAILS[i][1], value);
            return;
        }
    }
    Text pair = {0};
    text_printf(&pair, "%s:%s", name, value);
    tree_add(&record->tree, 0, "XG", text_string(&pair));
    record->tree.failed |= pair.failed;
    text_free(&pair);
}

static bool read_property(const GameTree *ggf, const Property *property, Record *record,
                          Error *error)
{
    const char *name = property_name(ggf, property), *value = property_value(ggf, property);
    if (!name[1] && (*name == 'B' || *name == 'W'))
        return read_move(name, value, record, error);
    if (strcmp(name, "BO") == 0)
        return read_board(value, &record->game, error);
    if (strcmp(name, "TY") == 0 && strpbrk(value + strspn(value, "sS"), "aA"))
        return FAIL(error, "TY[%.20s] is anti-Reversi, which is not played", value);
    if (strcmp(name, "RE") == 0)
        read_margin(value, record);
    else if (!property_is_among(ggf, property, " GM TY TI TB TW "))
        keep_detail(name, value, record);
    return true;
}

static bool ggf_read(const Text *text, Record *record, Error *error)
{
    GameTree ggf = {0};
    Error syntax;
    bool is_whole = parse_tree(text, false, &ggf, &syntax);
    bool going = game_start(&record->game, &reversi_rules, &reversi_rules.usual, error);
    int node = 0;
    do {
        for (const Property *each = first_property(&ggf, node); going && each;
             each = next_property(&ggf, each))
            going = read_property(&ggf, each, record, error);
    } while ((node = tree_node(&ggf, node)->first_child));
    double seconds[2];
    for (int colour = BLACK; colour <= WHITE; colour++) {
        seconds[colour] = read_time(tree_get(&ggf, 0, colour == BLACK ? "TB" : "TW"));
        seconds[colour] =
            seconds[colour] > 0 ? seconds[colour] : read_time(tree_get(&ggf, 0, "TI"));
    }
    record_set_seconds(record, seconds);
    game_tree_free(&ggf);
    return going &&
           (is_whole || FAIL(error, "after move %d: %.400s", record->game.turn_count, syntax.text));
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
    Note note = record_note(record, turn);
    if (pass_comes_before(game, turn))
        text_printf(out, "%c[PA]", "BW"[opponent(colour)]);
    text_printf(out, "%c[", "BW"[colour]);
    ggf_add_move(game->turns[turn].move, out);
    if (note.has_score || note.has_seconds)
        text_printf(out, note.has_score ? "/%.2f" : "/", note.score);
    if (note.has_seconds)
        text_printf(out, "/%.3f", note.seconds);
    text_add_char(out, ']');
}

static void write_game(const Record *record, Text *out)
{
    const Game *game = &record->game;
    text_add(out, "(;GM[Othello]");
    for (int i = 0; i < COUNT_OF(DETAILS); i++)
        write_property(out, DETAILS[i][0], record_get(record, DETAILS[i][1]));
    double seconds[2] = {record_seconds(record, BLACK), record_seconds(record, WHITE)};
    write_clock("TI", fmax(seconds[BLACK], seconds[WHITE]), out);
    if (seconds[BLACK] != seconds[WHITE]) {
        write_clock("TB", seconds[BLACK], out);
        write_clock("TW", seconds[WHITE], out);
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
static bool ggf_write(Record *record, Text *out, Error *error)
{
    size_t start = out->length;
    if (has_origin_in(record, &ggf_format))
        text_add(out, record->origin.data);
    else
        write_game(record, out);
    if (out->failed)
        return FAIL_MEMORY(error);
    for (char *letter = out->data + start; (letter = strpbrk(letter, "\r\n"));)
        *letter = ' ';
    text_add_char(out, '\n');
    return true;
}

const Format ggf_format = {"ggf",
                           &reversi_rules,
                           .holds = HOLDS_MOVES | HOLDS_NAMES | HOLDS_RESULT | HOLDS_NOTES |
                                    HOLDS_DETAILS,
                           .tree_game = "Othello",
                           .read = ggf_read,
                           .write = ggf_write};
