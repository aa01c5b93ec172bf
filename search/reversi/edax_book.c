/* Edax's books, version 4: the binary file, and its export of a position a line. Each position has
 * a score, links to others, and a *leaf*: the best move that leads out of the book. */
#include "games/reversi/moves.h"
#include "games/reversi/reversi.h"
#include "search/book/book_import.h"
#include "search/reversi/module.h"
#include "support/parse.h"

enum { HEADER_BYTES = 42, VERSION = 8 }; /* The header. */
enum {
    POSITION_BYTES = 40,
    SCORE = 32,
    LINK_COUNT = 38,
    LEVEL = 39,
    LINK_BYTES = 2
}; /* Links and the leaf follow. */
enum { EDAX_PASS = 64, EDAX_NO_MOVE = 65, UNSCORED = 127 };

static bool is_binary(const char *start, size_t length)
{
    return length >= 8 && memcmp(start, "XADEKOOB", 8) == 0;
}

bool claims_edax_book(const char *start, size_t length)
{
    return is_binary(start, length) ||
           (length > 67 && strspn(start, "XO-") == 64 && start[66] == ',');
}

static bool follow(Board *board, int move)
{
    uint64_t moves = board_moves(*board);
    if (move == EDAX_PASS ? moves != 0 : move > EDAX_PASS || !(moves & bit_at(move)))
        return false;
    *board = move == EDAX_PASS ? board_pass(*board) : board_play(*board, move);
    return true;
}

static bool add_move(BookList *list, Board board, int move, int score, int level, Error *error)
{
    if (move == EDAX_NO_MOVE || score == -UNSCORED)
        return true;
    if (!follow(&board, move) || score < -64 || score > 64)
        return FAIL(error, "a move is illegal, or its score impossible");
    return book_list_add(list, board_symmetric_key(board), -score, level - 1, false, error);
}

static bool read_position(Stream *stream, BookList *list, Error *error)
{
    size_t length;
    const unsigned char *bytes =
        (const unsigned char *)stream_ahead(stream, POSITION_BYTES + 256 * LINK_BYTES, &length);
    size_t size = length < POSITION_BYTES
                      ? POSITION_BYTES
                      : POSITION_BYTES + (size_t)(bytes[LINK_COUNT] + 1) * LINK_BYTES;
    if (length < size)
        return FAIL(error, "truncated");
    Board board;
    int16_t score;
    memcpy(&board, bytes, sizeof board);
    memcpy(&score, bytes + SCORE, sizeof score);
    stream->consumed += size;
    if (board.own & board.other || bytes[LEVEL] > 60 ||
        ((score < -64 || score > 64) && score != -UNSCORED))
        return FAIL(error, "its board, its level or its score is impossible");
    size_t before = list->count;
    for (const unsigned char *link = bytes + POSITION_BYTES; link < bytes + size;
         link += LINK_BYTES) {
        /* A link's position is in the book with its own score, so the link is only checked. */
        list->count = before;
        if (!add_move(list, board, link[1], (int8_t)link[0], bytes[LEVEL], error))
            return false;
    }
    return score == -UNSCORED ||
           book_list_add(list, board_symmetric_key(board), score, bytes[LEVEL],
                         bytes[LINK_COUNT] || list->count > before, error);
}

static bool read_binary(Stream *stream, BookList *list, Error *error)
{
    size_t length;
    const char *header = stream_ahead(stream, HEADER_BYTES, &length);
    if (length < HEADER_BYTES)
        return FAIL(error, "damaged: its header is truncated");
    if (header[VERSION] != 4)
        return FAIL(error, "it is a book of Edax %d, and only version 4 is read", header[VERSION]);
    stream->consumed += HEADER_BYTES;
    /* The header's count of positions is often wrong, and Edax too reads to the end. */
    for (unsigned number = 1; stream_peek(stream) != EOF; number++)
        if (!read_position(stream, list, error))
            return FAIL_WITHIN(error, "damaged: position %u", number);
    return true;
}

/* "BOARD X,LEVEL,MOVE,SCORE" gives only the leaf, so the position stands at that until negamax. */
static bool read_exported(const char *line, BookList *list, Error *error)
{
    Setup setup = reversi_rules.usual;
    ReversiPosition position;
    int level, score;
    if (!reversi_read_start(line, &setup, &line, error) ||
        !reversi_rules.start(&position, &setup, error))
        return false;
    Halves first = split_word(line + (*line == ','), ","),
           second = split_word(first.second ? first.second : "", ",");
    if (!second.second)
        return FAIL(error, "it needs a level, a move and a score after the board");
    if (!parse_int(first.first, "the level", 0, 60, &level, error) ||
        !parse_int(second.second, "the score", -UNSCORED, 64, &score, error))
        return false;
    Board board = reversi_board(&position, position.to_move);
    const char *name = skip_blanks(second.first);
    int move = same_word(name, "pa")      ? EDAX_PASS
               : !name[strspn(name, "-")] ? EDAX_NO_MOVE
                                          : reversi_square(name);
    if (move == MOVE_NONE)
        return FAIL(error, "'%.20s' is no move", name);
    return add_move(list, board, move, score, level, error) &&
           book_list_add(list, board_symmetric_key(board), score < -64 ? 0 : score, level, true,
                         error);
}

bool read_edax_book(Stream *stream, BookList *list, Error *error)
{
    size_t length;
    const char *start = stream_ahead(stream, HEADER_BYTES, &length);
    if (is_binary(start, length))
        return read_binary(stream, list, error);
    Text line = {0};
    bool going = true;
    for (int row = 1; going && stream_read_line(stream, &line, 200) != LINE_END; row++)
        going = !*skip_blanks(text_string(&line)) || read_exported(line.data, list, error) ||
                FAIL_WITHIN(error, "line %d", row);
    text_free(&line);
    return going;
}
