/* Text files of games as people type them. A game may take one line or many. A line starts a game
 * if it has a board, a name or the number 1. Otherwise it is tried both as the start of a game and
 * as the sequel of the one in hand, and is what it fits. docs/records.md says what holds if it fits
 * both. */
#include <string.h>

#include "games/records/reader.h"
#include "games/records/reversi/diagram.h"
#include "games/records/reversi/formats.h"
#include "games/records/reversi/typed_line.h"
#include "games/reversi/moves.h"
#include "games/reversi/reversi.h"
#include "support/parse.h"

/* The reader's buffers and counts. */
enum { NEXT_LINE, HEADING };
enum { LINE_NUMBER, HABITS };
enum { HAS_HEADINGS = 1, GAME_A_LINE = 2, FOLLOWS_BLANK = 4, HOLDS_LINE = 8 };

/* How many of the line's moves are legal. `board` ends up after those. */
static int play_line(Board *board, const TypedLine *line)
{
    for (int i = 0; i < line->count; i++) {
        uint64_t moves = board_moves(*board);
        if (line->moves[i] == MOVE_PASS
                ? moves != 0
                : !(bit_at(line->moves[i]) & (moves ? moves : board_moves(board_pass(*board)))))
            return i;
        *board = moves ? *board : board_pass(*board);
        *board = line->moves[i] == MOVE_PASS ? *board : board_play(*board, line->moves[i]);
    }
    return line->count;
}

bool is_title(const char *line)
{
    /* Most lines of a large file are told at a glance. */
    if (reversi_square(line) != MOVE_NONE && reversi_square(line + 2) != MOVE_NONE)
        return false;
    TypedLine typed = read_typed_line(line);
    bool is_stray_square = typed.count == 1 && typed.name.start && !play_line(&START_BOARD, &typed);
    return !looks_like_position(line) && !typed.fault.start && (!typed.count || is_stray_square);
}

/* A line's board, if it starts with one, and where its moves start. */
static bool read_board(const char **line, Setup *setup, Error *error)
{
    *setup = reversi_rules.usual;
    if (!looks_like_position(*line))
        return true;
    if (!read_leading_board(line, setup, error))
        return false;
    /* OBF puts the moves' scores after a semicolon. */
    *line += *skip_blanks(*line) == ';' ? strcspn(*line, "\n") : 0;
    return true;
}

/* Leaves the next line that is no remark in the reader's buffer. False at the end of the file. */
static bool hold_line(RecordReader *reader)
{
    Text *line = &reader->buffers[NEXT_LINE];
    long *habits = &reader->counts[HABITS];
    if (!(*habits & HOLDS_LINE))
        *habits &= ~FOLLOWS_BLANK;
    while (!(*habits & HOLDS_LINE) &&
           stream_read_line(&reader->stream, line, MAX_RECORD_BYTES + 1) != LINE_END) {
        reader->counts[LINE_NUMBER]++;
        reader->has_other_text |= is_remark(text_string(line)) && *skip_blanks(text_string(line));
        *habits |= line->length > MAX_RECORD_BYTES || !is_remark(text_string(line)) ? HOLDS_LINE
                                                                                    : FOLLOWS_BLANK;
    }
    return *habits & HOLDS_LINE;
}

static void keep_line(RecordReader *reader)
{
    const Text *line = &reader->buffers[NEXT_LINE];
    records_keep(reader, "\n", reader->bytes.length > 0);
    records_keep(reader, line->data, line->length);
    reader->counts[HABITS] &= ~HOLDS_LINE;
}

static bool starts_diagram(const char *line)
{
    return is_column_letters(line) || is_diagram_row(line);
}

/* Prose between games is taken for a heading only in a file that began with one, or where it says
 * so itself; otherwise it may be a game that went wrong. A program that waits is always answered.
 */
static void skip_headings(RecordReader *reader)
{
    text_clear(&reader->buffers[HEADING]);
    for (const Text *line = &reader->buffers[NEXT_LINE];
         hold_line(reader) && line->length <= MAX_RECORD_BYTES && is_title(text_string(line)) &&
         !starts_diagram(text_string(line)) &&
         (!reader->how.is_live || names_side_to_move(text_string(line)));) {
        const char *text = skip_blanks(text_string(line));
        bool is_heading = !reader->number || reader->counts[HABITS] & HAS_HEADINGS ||
                          after_prefix(text, "game") || text[strlen(text) - 1] == ':' ||
                          !read_typed_line(text).name.start;
        if (!is_heading && !names_side_to_move(text))
            return;
        reader->has_other_text = true;
        text_clear(&reader->buffers[HEADING]);
        text_add(&reader->buffers[HEADING], text);
        reader->counts[HABITS] =
            (reader->counts[HABITS] | (reader->number ? 0 : HAS_HEADINGS)) & ~HOLDS_LINE;
    }
}

typedef struct {
    Board board;
    int lines, moves, widest, last_number;
    bool is_broken, is_spaced;
} GameSoFar;

static void follow_line(GameSoFar *game, const TypedLine *line)
{
    game->is_broken |= line->fault.start || play_line(&game->board, line) < line->count;
    game->is_spaced &= line->is_spaced;
    game->widest = max_int(game->widest, line->count);
    game->moves += line->count;
    game->lines++;
    for (int i = 0; i < line->count; i++)
        game->last_number = line->numbers[i] ? line->numbers[i] : game->last_number;
}

typedef enum { STARTS_GAME, GOES_ON, IS_UNCLEAR } Sequel;

static Sequel judge_sequel(const GameSoFar *game, const TypedLine *line, long habits)
{
    Board board = game->board;
    int fitting = game->is_broken ? 0 : play_line(&board, line),
        starting = play_line(&START_BOARD, line);
    bool fits = fitting == line->count, starts = starting == line->count,
         follows_blank = habits & FOLLOWS_BLANK;
    /* A list has one or two moves to a line. */
    bool is_list = game->widest <= 2 && line->count <= 2 && game->is_spaced && line->is_spaced;
    if (game->moves &&
        (line->numbers[0] == 1 ||
         (line->name.start && line->name.start != line->fault.start && (starting || !fits))))
        return STARTS_GAME;
    if (line->has_number && (game->last_number || game->is_broken) && (is_list || fits))
        return GOES_ON;
    if (fits != starts)
        return fits || (game->is_broken && is_list && !follows_blank) ? GOES_ON : STARTS_GAME;
    /* A slip in a game of several lines spoils that game, and makes no false ones. */
    if (!fits)
        return fitting > starting || (starting < 2 && (is_list || game->lines > 1)) ? GOES_ON
                                                                                    : STARTS_GAME;
    if (!game->moves || (is_list && !(habits & GAME_A_LINE)) || (game->lines > 1 && !follows_blank))
        return GOES_ON;
    return follows_blank || habits & GAME_A_LINE ? STARTS_GAME : IS_UNCLEAR;
}

/* Whose turn it is may be said before the rows, beside them or after them. */
static const Format *cut_diagram(RecordReader *reader)
{
    const Text *line = &reader->buffers[NEXT_LINE];
    Text *heading = &reader->buffers[HEADING];
    if (names_side_to_move(text_string(heading)))
        records_keep(reader, heading->data, heading->length);
    for (int rows = 0; (rows < 8 || !names_side_to_move(text_string(&reader->bytes))) &&
                       reader->bytes.length <= MAX_RECORD_BYTES && hold_line(reader);
         keep_line(reader)) {
        const char *text = text_string(line);
        bool is_row = is_diagram_row(text);
        if (is_row ? rows++ == 8
                   : !is_column_letters(text) && !names_side_to_move(text) &&
                         strpbrk(text, "12345678"))
            break;
    }
    if (!reader->how.is_live && hold_line(reader) && is_column_letters(text_string(line)) &&
        !(reader->counts[HABITS] & FOLLOWS_BLANK))
        keep_line(reader);
    return &diagram_format;
}

static const Format *cut(RecordReader *reader)
{
    skip_headings(reader);
    if (!hold_line(reader))
        return NULL;
    if (starts_diagram(text_string(&reader->buffers[NEXT_LINE])))
        return cut_diagram(reader);
    keep_line(reader);
    const char *first = text_string(&reader->bytes);
    Setup setup;
    bool has_board = looks_like_position(first);
    if (!read_board(&first, &setup, NULL))
        return &obf_format;
    ReversiPosition start;
    reversi_rules.start(&start, &setup, NULL);
    GameSoFar game = {reversi_board(&start, start.to_move), .is_spaced = true};
    TypedLine line = read_typed_line(first);
    bool is_prose = !has_board && is_title(first);
    follow_line(&game, &line);

    while (!is_prose && !(reader->how.is_live && !game.last_number) &&
           reader->bytes.length <= MAX_RECORD_BYTES && hold_line(reader)) {
        const char *next = text_string(&reader->buffers[NEXT_LINE]);
        if (looks_like_position(next) || starts_diagram(next) || is_title(next))
            break;
        line = read_typed_line(next);
        Sequel sequel = judge_sequel(&game, &line, reader->counts[HABITS]);
        if (sequel == STARTS_GAME)
            break;
        if (sequel == IS_UNCLEAR)
            error_set(&reader->fault,
                      "it is unclear whether line %ld starts a game or goes on with the one "
                      "before: number the moves, or put a blank line between games",
                      reader->counts[LINE_NUMBER]);
        keep_line(reader);
        follow_line(&game, &line);
    }
    if (game.lines == 1 && !is_prose)
        reader->counts[HABITS] |= GAME_A_LINE;
    return has_board && !game.moves ? &obf_format : &moves_format;
}

static bool annotate(RecordReader *reader, Record *record, Error *error)
{
    Text *heading = &reader->buffers[HEADING];
    if (heading->length && heading->data[heading->length - 1] == ':')
        text_truncate(heading, heading->length - 1);
    if (!*record_get(record, "EV"))
        tree_set(&record->tree, 0, "EV", text_string(heading));
    /* Numbers, scores and remarks among the moves are in no property. */
    for (const char *at = text_string(&reader->bytes);
         *(at = skip_blanks(at)) && !reader->has_other_text; at += 2)
        reader->has_other_text = reversi_square(at) == MOVE_NONE;
    return check_utf8(text_string(heading), heading->length, error);
}

/* Each number of a list stands before as many moves as the first, one or two, unless a pass is left
 * out. That shows where a move was garbled into something that reads as no move at all. */
typedef struct {
    int number, width, moves;
    bool may_lack_pass;
} Numbering;

static bool check_number(Numbering *list, int number, const Game *game, Error *error)
{
    bool skips_pass = game_next_mover(game) != game_to_move(game);
    list->may_lack_pass |= skips_pass;
    if (number && list->number) {
        list->width = list->width ? list->width : list->moves;
        bool is_by_move = number - list->number == list->moves;
        if (!list->may_lack_pass && !is_by_move &&
            (number != list->number + 1 || list->moves != list->width))
            return FAIL(error,
                        "after move %d: the number %d does not follow from the moves before it",
                        game->turn_count, number);
    }
    if (number)
        *list = (Numbering){number, list->width, 0, skips_pass};
    list->moves++;
    return true;
}

static bool read_line(const char *text, Numbering *list, Record *record, Error *error)
{
    TypedLine line = read_typed_line(text);
    bool is_only_name = line.name.start && !line.count && !line.fault.start &&
                        !record->game.turn_count && !record->game.setup.start[0];
    if (is_only_name && game_play_transcript(&record->game, text, NULL))
        return true;
    if (line.name.start && !*record_get(record, "EV")) {
        Text name = {0};
        text_append(&name, line.name.start, line.name.length);
        tree_set(&record->tree, 0, "EV", text_string(&name));
        text_free(&name);
    }
    for (int i = 0; i < line.count; i++) {
        char square[] = {(char)('a' + line.moves[i] % 8), (char)('1' + line.moves[i] / 8), '\0'};
        if (!check_number(list, line.numbers[i], &record->game, error) ||
            !play_next(record, line.moves[i] == MOVE_PASS ? "pass" : square, error))
            return false;
    }
    Span fault =
        line.fault.start || line.count || record->game.setup.start[0] ? line.fault : line.name;
    return !fault.start ||
           FAIL(error, "move %d: invalid coordinate '%.*s': squares are a1 to h8",
                record->game.turn_count + 1, min_int((int)fault.length, 40), fault.start);
}

static bool read_moves(const Text *lines, Record *record, Error *error)
{
    const char *line = text_string(lines);
    Setup setup;
    Numbering list = {0};
    bool read = read_board(&line, &setup, error) &&
                game_start(&record->game, &reversi_rules, &setup, error);
    for (; read && line; line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL)
        read = read_line(line, &list, record, error);
    return read;
}

static bool write_moves(Record *record, Text *out, Error *error)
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

static int claim(const char *start, size_t length)
{
    (void)start, (void)length;
    return CLAIM_ANY_TEXT;
}

const Format moves_format = {"txt",
                             &reversi_rules,
                             .holds = HOLDS_MOVES,
                             .claim = claim,
                             .cut = cut,
                             .annotate = annotate,
                             .read = read_moves,
                             .write = write_moves,
                             .owns_line = is_diagram_line};
