/* Text files of games as people type them. A game may take one line or many, so each line is tried
 * both as the start of a game and as the sequel of the one in hand. */
#include <string.h>

#include "games/records/reader.h"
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
    TypedLine typed = read_typed_line(line);
    bool is_stray_square = typed.count == 1 && typed.name.start && !play_line(&START_BOARD, &typed);
    return !looks_like_position(line) && !typed.fault.start && (!typed.count || is_stray_square);
}

/* A line's board, if it starts with one, and where its moves start. */
static bool read_board(const char **line, Setup *setup, Error *error)
{
    *setup = reversi_rules.usual;
    return !looks_like_position(*line) ||
           reversi_read_start(*line + strspn(*line, " \t\""), setup, line, error);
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

/* Prose between games is taken for a heading only in a file that began with one, or where it says
 * so itself; otherwise it may be a game that went wrong. */
static void skip_headings(RecordReader *reader)
{
    text_clear(&reader->buffers[HEADING]);
    for (const Text *line = &reader->buffers[NEXT_LINE];
         hold_line(reader) && line->length <= MAX_RECORD_BYTES && is_title(text_string(line));) {
        const char *text = skip_blanks(text_string(line));
        bool is_heading = !reader->number || reader->counts[HABITS] & HAS_HEADINGS ||
                          after_prefix(text, "game") || text[strlen(text) - 1] == ':' ||
                          !read_typed_line(text).name.start;
        if (!is_heading)
            return;
        text_clear(&reader->buffers[HEADING]);
        text_add(&reader->buffers[HEADING], text);
        reader->counts[HABITS] =
            (reader->counts[HABITS] | (reader->number ? 0 : HAS_HEADINGS)) & ~HOLDS_LINE;
    }
}

typedef struct {
    Board board;
    int lines, moves, widest;
    bool is_broken, is_spaced;
} GameSoFar;

static void follow_line(GameSoFar *game, const TypedLine *line)
{
    game->is_broken |= line->fault.start || play_line(&game->board, line) < line->count;
    game->is_spaced &= line->is_spaced;
    game->widest = max_int(game->widest, line->count);
    game->moves += line->count;
    game->lines++;
}

typedef enum { STARTS_GAME, GOES_ON, IS_UNCLEAR } Sequel;

static Sequel judge_sequel(const GameSoFar *game, const TypedLine *line, long habits)
{
    Board board = game->board;
    int fitting = game->is_broken ? 0 : play_line(&board, line),
        starting = play_line(&START_BOARD, line);
    bool fits = fitting == line->count, starts = starting == line->count;
    bool is_narrow = game->widest && game->widest <= 2 && line->count <= 2;
    bool is_numbered_on = line->number > 1 &&
                          (line->number == game->moves + 1 || line->number == game->moves / 2 + 1);
    if (line->number == 1 && game->moves && (starting || !fits))
        return STARTS_GAME;
    if (line->name.start && (starting || line->name.start < line->fault.start || !fits))
        return STARTS_GAME;
    if (is_numbered_on && (fits || is_narrow))
        return GOES_ON;
    if (fits != starts)
        return fits                                                        ? GOES_ON
               : game->is_broken && is_narrow && !(habits & FOLLOWS_BLANK) ? GOES_ON
                                                                           : STARTS_GAME;
    /* A slip in a game of several lines spoils that game, and makes no false ones. */
    if (!fits)
        return fitting > starting || (starting < 2 && (is_narrow || game->lines > 1)) ? GOES_ON
                                                                                      : STARTS_GAME;
    if (!game->moves || game->lines > 1 ||
        (is_narrow && game->is_spaced && line->is_spaced && !(habits & GAME_A_LINE)))
        return habits & FOLLOWS_BLANK && game->lines > 1 && !is_narrow ? STARTS_GAME : GOES_ON;
    return habits & (GAME_A_LINE | FOLLOWS_BLANK) ? STARTS_GAME : IS_UNCLEAR;
}

static const Format *cut(RecordReader *reader)
{
    skip_headings(reader);
    if (!hold_line(reader))
        return NULL;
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

    while (!is_prose && reader->bytes.length <= MAX_RECORD_BYTES && hold_line(reader)) {
        const char *next = text_string(&reader->buffers[NEXT_LINE]);
        if (looks_like_position(next) || is_title(next))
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

static void annotate(RecordReader *reader, Record *record)
{
    const Text *heading = &reader->buffers[HEADING];
    if (!record->event.length)
        text_add_utf8(&record->event, text_string(heading),
                      heading->length -
                          (heading->length && heading->data[heading->length - 1] == ':'));
}

static bool read_line(const char *text, Record *record, Error *error)
{
    TypedLine line = read_typed_line(text);
    if (line.name.start && !record->event.length)
        text_add_utf8(&record->event, line.name.start, line.name.length);
    for (int i = 0; i < line.count; i++) {
        char square[] = {(char)('a' + line.moves[i] % 8), (char)('1' + line.moves[i] / 8), '\0'};
        if (!play_next(record, line.moves[i] == MOVE_PASS ? "pass" : square, error))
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
    bool read = read_board(&line, &setup, error) &&
                game_start(&record->game, &reversi_rules, &setup, error);
    for (; read && line; line = strchr(line, '\n') ? strchr(line, '\n') + 1 : NULL)
        read = read_line(line, record, error);
    return read;
}

static bool write_moves(const Record *record, Text *out, Error *error)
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
                             .claim = claim,
                             .cut = cut,
                             .annotate = annotate,
                             .read = read_moves,
                             .write = write_moves};
