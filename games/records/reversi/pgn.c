/* PGN, as PlayOK, Edax, NBoard and the WTHOR archive have it. Black moves first, so 1-0 is its win.
 */
#include <math.h>
#include <string.h>

#include "games/records/reader.h"
#include "games/records/reversi/formats.h"
#include "games/reversi/reversi.h"
#include "support/parse.h"

#define NAME_LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_"

enum { NEXT_LINE }; /* The reader's buffer. */
enum { MOVES_A_LINE = 12 };

/* The length of the tag's name, or 0 if no tag starts here. */
static size_t tag_at(const char *text)
{
    size_t length = *text == '[' ? strspn(text + 1, NAME_LETTERS) : 0;
    return length && text[1 + length + strspn(text + 1 + length, " \t")] == '"' ? length : 0;
}

/* A tag at the start of a line, before any SGF tree. */
static int claim(const char *start, size_t length)
{
    for (const char *line = start; line < start + length && *line;
         line = skip_blanks(line + strcspn(line, "\r\n"))) {
        if (tag_at(skip_blanks(line)))
            return CLAIM_TAGS;
        if (sgf_format.claim(line, strcspn(line, "\r\n")))
            break;
    }
    return 0;
}

/* A game ends where tags follow its moves, or where its first tag comes again. Text before the
 * first tag is a title, unless it holds moves. */
static const Format *cut(RecordReader *reader)
{
    Text *line = &reader->buffers[NEXT_LINE];
    bool has_moves = false, in_comment = false;
    for (;
         line->length || stream_read_line(&reader->stream, line, MAX_RECORD_BYTES + 1) != LINE_END;
         text_clear(line)) {
        const char *text = skip_blanks(text_string(line));
        size_t tag = tag_at(text);
        bool is_event = tag == 5 && after_prefix(text + 1, "Event");
        if (tag && (!in_comment || is_event) && reader->bytes.length &&
            (has_moves || strncmp(reader->bytes.data, text, tag + 2) == 0))
            break;
        if (*text == '%' || (!reader->bytes.length && !tag && is_title(text)))
            continue;
        has_moves |= *text && !tag;
        for (const char *at = text; !tag && *at && (in_comment || *at != ';'); at++)
            in_comment = in_comment ? *at != '}' : *at == '{';
        records_keep(reader, text, strlen(text));
        records_keep(reader, "\n", 1);
    }
    return reader->bytes.length ? &pgn_format : NULL;
}

/* "34-30", "1-0", "1/2-1/2" or "*"; false for anything else. */
static bool read_result(const char *word, Text *result)
{
    Halves sides = split_word(word, "-:");
    int black, white;
    if (strcmp(word, "*") == 0)
        return true;
    if (strcmp(word, "1/2-1/2") == 0 || strcmp(word, "½-½") == 0)
        black = white = 32;
    else if (!sides.second || !parse_int(sides.first, "", 0, 64, &black, NULL) ||
             !parse_int(sides.second, "", 0, 64, &white, NULL))
        return false;
    if (result->length && black + white == 1)
        return true;
    text_clear(result);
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

static bool apply_tag(const char *name, Text *value, Record *record, Error *error)
{
    static const char *const names[] = {"Black", "White", "Event", "Date"};
    Text *texts[] = {&record->names[BLACK], &record->names[WHITE], &record->event, &record->date};
    if (same_word(name, "Date")) {
        text_truncate(value, strcspn(text_string(value), "?"));
        for (size_t at = 0; at < value->length; at++)
            value->data[at] = (char)(value->data[at] != '.'   ? value->data[at]
                                     : at + 1 < value->length ? '-'
                                                              : '\0');
    }
    const char *text = text_string(value);
    for (int i = 0; i < COUNT_OF(names); i++)
        if (same_word(name, names[i]) && strcmp(text, "?") != 0)
            text_add_utf8(texts[i], text, strlen(text));
    if (same_word(name, "Result"))
        read_result(text, &record->result);
    if (same_word(name, "Variant") && mentions(text, "anti"))
        return FAIL(error, "the variant '%.20s' is not played", text);
    return !same_word(name, "FEN") || read_fen(text, &record->game, error);
}

/* Programs leave quotes in names unescaped, so a value ends only at a quote before a bracket. */
static bool read_tag(const char **text, Record *record, Error *error)
{
    char name[32];
    snprintf(name, sizeof name, "%.*s", min_int((int)tag_at(*text), 31), *text + 1);
    Text value = {0};
    const char *at = strchr(*text, '"') + 1;
    for (; *at && *at != '\n' && (*at != '"' || at[1 + strspn(at + 1, " \t")] != ']'); at++)
        text_add_char(&value, *(*at == '\\' && (at[1] == '"' || at[1] == '\\') ? ++at : at));
    bool read = *at == '"' ? apply_tag(name, &value, record, error)
                           : FAIL(error, "truncated: the tag %s is not closed", name);
    *text = read ? skip_blanks(strchr(at, ']') + 1) : at;
    text_free(&value);
    return read;
}

static void add_comment(Record *record, const char *text, size_t length)
{
    Note *note = record->game.turn_count ? record_note(record, record->game.turn_count - 1) : NULL;
    Text *comment = note ? &note->comment : &record->comment;
    text_separate(comment, '\n');
    text_add_utf8(comment, text, length);
}

static bool play_word(Record *record, const char *word, Error *error)
{
    if (special_move(word) != MOVE_NONE)
        return play_next(record, word, error);
    for (; *word; word += strnlen(word, 2)) {
        char move[3] = {word[0], word[1]};
        bool passes = same_word(move, "pa") || same_word(move, "ps") || !move[strspn(move, "-")];
        if (!play_next(record, passes ? "pass" : move, error))
            return false;
    }
    return true;
}

/* Moves past a comment, a variation's bracket, or a word. */
static bool read_token(const char **text, int *depth, bool *has_ended, Record *record, Error *error)
{
    const char *at = *text;
    size_t length = *at == '{'          ? strcspn(at, "}") + 1
                    : *at == ';'        ? strcspn(at, "\n")
                    : strchr("()", *at) ? 1
                                        : strcspn(at, " \t\r\n\v\f{(;)");
    if (*at == '{' && !at[length - 1])
        return FAIL(error, "truncated: a comment has no closing '}'");
    *text = at + length;
    *depth += (*at == '(') - (*at == ')');
    if (*at == '{' && !*depth)
        add_comment(record, at + 1, length - 2);
    if (*depth || strchr("{;)$", *at))
        return *depth >= 0 || FAIL(error, "unexpected ')' after move %d", record->game.turn_count);

    char word[160]; /* A whole game may be run together. */
    snprintf(word, sizeof word, "%.*s", min_int((int)length, sizeof word - 1), at);
    if (read_result(word, &record->result))
        return *has_ended = true;
    char *move = word + strspn(word, "0123456789");
    move += strspn(move, ".");
    move[strcspn(move, "!?")] = '\0';
    if (*move && *has_ended)
        return FAIL(error, "'%.20s' follows the result: each game needs tags of its own", word);
    return play_word(record, move, error);
}

static bool pgn_read(const Text *bytes, Record *record, Error *error)
{
    const char *text = skip_blanks(text_string(bytes));
    bool read = game_start(&record->game, &reversi_rules, &reversi_rules.usual, error),
         has_ended = false;
    while (read && tag_at(text))
        read = read_tag(&text, record, error);
    int depth = 0;
    for (; read && *text; text = skip_blanks(text))
        read = read_token(&text, &depth, &has_ended, record, error);
    /* "1-0" says less than a finished game does. */
    if (read && record->result.length == 2 && game_is_over(&record->game) &&
        record_result(record).sign * game_margin(&record->game) > 0)
        text_clear(&record->result);
    return read && (!depth || FAIL(error, "truncated: a variation has no closing ')'"));
}

static void write_tag(const char *name, const char *value, Text *out)
{
    text_printf(out, "[%s \"", name);
    for (const char *at = *value ? value : "?"; *at; at++)
        text_printf(out, *at == '"' || *at == '\\' ? "\\%c" : "%c",
                    (unsigned char)*at < ' '     ? ' '
                    : *at == '-' && *name == 'D' ? '.'
                                                 : *at);
    text_add(out, "\"]\n");
}

static void write_fen(const Setup *setup, Text *out)
{
    text_add(out, "[FEN \"");
    for (int i = 0, empties = 0; i < 64; i++) {
        char letter = setup->start[i ^ 56];
        empties += letter == '-';
        if (empties && (letter != '-' || i % 8 == 7))
            text_printf(out, "%d", empties);
        empties = letter != '-' || i % 8 == 7 ? 0 : empties;
        text_add(out, letter == 'X' ? "p" : letter == 'O' ? "P" : "");
        text_add(out, i % 8 == 7 && i < 63 ? "/" : "");
    }
    text_printf(out, " %c - - 0 1\"]\n", "bw"[reversi_first_mover(setup)]);
}

static void write_comment(const Text *comment, Text *out)
{
    for (size_t at = 0; at < comment->length; at++)
        text_printf(out, at ? "%c" : "{%c",
                    comment->data[at] == '}'                 ? ')'
                    : (unsigned char)comment->data[at] < ' ' ? ' '
                                                             : comment->data[at]);
    text_add(out, comment->length ? "} " : "");
}

static void write_moves(const Record *record, Text *out)
{
    const Game *game = &record->game;
    write_comment(&record->comment, out);
    for (int turn = 0, ply = 0; turn < game->turn_count && game->turns[turn].move != MOVE_RESIGN;
         turn++) {
        for (int left = pass_comes_before(game, turn); left >= 0; left--, ply++) {
            if (ply && ply % MOVES_A_LINE == 0 && !out->failed)
                out->data[out->length - 1] = '\n';
            if (ply % 2 == 0)
                text_printf(out, "%d. ", ply / 2 + 1);
            text_printf(out, "%s ", left ? "pass" : game_turn_text(game, turn));
        }
        write_comment(&record_find_note(record, turn)->comment, out);
    }
}

static bool pgn_write(const Record *record, Text *out, Error *error)
{
    if (record->origin_format == &pgn_format) {
        size_t length = record->origin.length;
        while (length && is_blank(record->origin.data[length - 1]))
            length--;
        text_add_utf8(out, record->origin.data, length);
        text_add(out, "\n\n");
        return !out->failed || FAIL_MEMORY(error);
    }
    Result result = record_result(record);
    char score[32];
    if (result.has_margin && fabs(result.black_lead) <= 64 && fmod(result.black_lead, 2) == 0)
        snprintf(score, sizeof score, "%.0f-%.0f", 32 + result.black_lead / 2,
                 32 - result.black_lead / 2);
    else
        snprintf(score, sizeof score, "%s",
                 !result.is_known  ? "*"
                 : result.sign > 0 ? "1-0"
                                   : "0-1");
    write_tag("Event", text_string(&record->event), out);
    write_tag("Date", record->date.length ? record->date.data : "????.??.??", out);
    write_tag("Black", text_string(&record->names[BLACK]), out);
    write_tag("White", text_string(&record->names[WHITE]), out);
    write_tag("Result", score, out);
    if (record->game.setup.start[0])
        write_fen(&record->game.setup, out);
    text_add_char(out, '\n');
    write_moves(record, out);
    text_printf(out, "%s\n\n", score);
    return !out->failed || FAIL_MEMORY(error);
}

const Format pgn_format = {"pgn",      &reversi_rules,   .claim = claim,
                           .cut = cut, .read = pgn_read, .write = pgn_write};
