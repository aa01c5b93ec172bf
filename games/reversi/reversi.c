#include "games/reversi/reversi.h"

#include <string.h>

#include "games/records/reversi/formats.h"
#include "games/reversi/moves.h"
#include "support/parse.h"

static const char USUAL_START[] =
    "---------------------------OX------XO---------------------------X";

int reversi_square(const char *letters)
{
    int column = lower_case(letters[0]) - 'a';
    if (column < 0 || column > 7 || letters[1] < '1' || letters[1] > '8')
        return MOVE_NONE;
    return 8 * (letters[1] - '1') + column;
}

/* 'X', 'O' or '-'; 0 for a letter that is none of them. */
static char plain_letter(char letter)
{
    static const char spellings[] = "Xx*BbOoWw-.", meanings[] = "XXXXXOOOO--";
    const char *found = strchr(spellings, letter);
    return meanings[found ? (size_t)(found - spellings) : strlen(meanings)];
}

bool reversi_read_start(const char *text, Setup *setup, const char **rest, Error *error)
{
    char start[sizeof setup->start] = {0};
    for (int square = 0; square < 64; square++, text++) {
        text = skip_blanks(text);
        start[square] = plain_letter(*text);
        if (!*text || *text == ';')
            return FAIL(error, "a board is 64 squares and the side to move, not %d letters",
                        square);
        if (!start[square])
            return FAIL(error, "square %d of the board is '%c': use X, O or -", square + 1, *text);
    }
    bool apart = is_blank(*text);
    text = skip_blanks(text);
    start[64] = (char)(*text && !is_digit(text[1]) ? plain_letter(*text) : 0);
    if (!apart && start[64] && plain_letter(*skip_blanks(text + 1)))
        return FAIL(error, "the board has more than 64 squares");
    if (start[64] != 'X' && start[64] != 'O')
        return FAIL(error, "a board is 64 squares and then the side to move, X or O");
    if (strcmp(start, USUAL_START) == 0)
        memset(start, 0, sizeof start);
    memcpy(setup->start, start, sizeof start);
    *rest = text + 1;
    return true;
}

void reversi_write_position(const ReversiPosition *position, Text *out)
{
    for (int square = 0; square < 64; square++)
        text_add_char(out, "-XO"[(position->discs[BLACK] >> square & 1) +
                                 2 * (position->discs[WHITE] >> square & 1)]);
    text_add(out, position->to_move == BLACK ? " X" : " O");
}

const char *reversi_start_letters(const Setup *setup)
{
    return setup->start[0] ? setup->start : USUAL_START;
}

static bool start(void *state, const Setup *setup, Error *error)
{
    if (setup->width != 8 || setup->height != 8)
        return FAIL(error, "unacceptable size: Reversi is played on 8x8");
    const char *letters = reversi_start_letters(setup);
    ReversiPosition position = {.to_move = reversi_first_mover(setup)};
    for (int square = 0; square < 64; square++)
        if (letters[square] != '-')
            position.discs[letters[square] == 'X' ? BLACK : WHITE] |= bit_at(square);
    *(ReversiPosition *)state = position;
    return true;
}

static uint64_t moves_of(const ReversiPosition *position, Colour colour)
{
    return position->resigned ? 0 : board_moves(reversi_board(position, colour));
}

Colour reversi_next_mover(const ReversiPosition *position)
{
    Colour other = opponent(position->to_move);
    return moves_of(position, position->to_move) || !moves_of(position, other) ? position->to_move
                                                                               : other;
}

static bool is_over(const void *position)
{
    return !moves_of(position, BLACK) && !moves_of(position, WHITE);
}

static bool read_point(const void *position, const char *word, int *point, Error *error)
{
    (void)position;
    *point = strlen(word) == 2 ? reversi_square(word) : MOVE_NONE;
    return *point >= 0 || FAIL(error, "invalid coordinate '%.40s': squares are a1 to h8", word);
}

static void spell_point(const void *position, int move, Spelling spelling, Text *out)
{
    (void)position;
    char letters[2] = {(char)((spelling == SPELL_GO ? 'A' : 'a') + move % 8),
                       (char)('1' + move / 8)};
    text_append(out, letters, sizeof letters);
}

static bool check_move(const ReversiPosition *position, Colour colour, int move, const char *word,
                       Error *error)
{
    /* The usual case comes first: files of games spend most of their time here. */
    Board board = reversi_board(position, colour);
    if (move >= 0 && colour == position->to_move && !position->resigned &&
        board_empties(board) & bit_at(move) && board_flips(board, move))
        return true;
    if (move == MOVE_PASS)
        return !moves_of(position, colour) ||
               FAIL(error, "illegal move: %s has a move and cannot pass", colour_name(colour));
    if (is_over(position))
        return FAIL(error, "illegal move: the game is over");
    if (move == MOVE_RESIGN)
        return true;
    if (colour != position->to_move && moves_of(position, position->to_move))
        return FAIL(error, "illegal move: it is %s's turn", colour_name(position->to_move));
    if (!(board_empties(reversi_board(position, colour)) & bit_at(move)))
        return FAIL(error, "illegal move: %s is occupied", word);
    if (!(moves_of(position, colour) & bit_at(move)))
        return FAIL(error, "illegal move: %s flips no disc", word);
    return true;
}

static bool play(void *state, Colour colour, const char *word, int *move, Text *spelt, Error *error)
{
    ReversiPosition *position = state;
    *move = strlen(word) == 2 ? reversi_square(word) : special_move(word);
    if (*move == MOVE_NONE || *move == MOVE_GROUND)
        return FAIL(error, "invalid coordinate '%.40s': squares are a1 to h8", word);
    if (!check_move(position, colour, *move, word, error))
        return false;
    if (*move >= 0) {
        Board board = board_play(reversi_board(position, colour), *move);
        position->discs[colour] = board.other;
        position->discs[opponent(colour)] = board.own;
        spell_point(position, *move, SPELL_NATIVE, spelt);
    } else {
        position->resigned |= *move == MOVE_RESIGN;
        text_add(spelt, special_move_name(*move));
    }
    position->to_move = opponent(colour);
    return true;
}

static int legal(const void *position, Colour colour, int points[MAX_POINTS])
{
    int count = 0;
    for (uint64_t moves = moves_of(position, colour); moves;)
        points[count++] = pop_bit(&moves);
    return count;
}

static int point_at(const void *position, int column, int row)
{
    (void)position;
    return 8 * row + column;
}

static int cell_number(const void *position, int point)
{
    (void)position;
    return point;
}

static Cell cell(const void *position, int point)
{
    Board board = reversi_board(position, BLACK);
    return (Cell){.has_stone = !(board_empties(board) >> point & 1),
                  .stone = board.own >> point & 1 ? BLACK : WHITE};
}

static Colour to_move(const void *position)
{
    return ((const ReversiPosition *)position)->to_move;
}

static int tally(const void *position, Colour colour)
{
    return count_bits(reversi_board(position, colour).own);
}

static double margin(const void *position)
{
    if (is_over(position))
        return board_final_margin(reversi_board(position, BLACK));
    return tally(position, BLACK) - tally(position, WHITE);
}

static int moves_left(const void *position)
{
    return count_bits(board_empties(reversi_board(position, BLACK)));
}

static uint64_t symmetric_key(const void *position, Colour mover)
{
    return board_symmetric_key(reversi_board(position, mover));
}

static uint64_t key_after(const void *position, Colour colour, int move)
{
    Board board = reversi_board(position, colour);
    return board_symmetric_key(move == MOVE_PASS ? board_pass(board) : board_play(board, move));
}

const Rules reversi_rules = {
    .name = "reversi",
    .host_name = "Othello",
    .piece = "disc",
    .usual = {.width = 8, .height = 8},
    .row_one_on_top = true,
    .alternates = true,
    .uses_discs = true,
    .marks_moves = true,
    .analysed_moves = 64,
    .sgf = &reversi_sgf,
    .formats = reversi_formats,
    .position_size = sizeof(ReversiPosition),
    .start = start,
    .play = play,
    .read_point = read_point,
    .spell_point = spell_point,
    .legal = legal,
    .point_at = point_at,
    .cell_number = cell_number,
    .cell = cell,
    .to_move = to_move,
    .is_over = is_over,
    .margin = margin,
    .tally = tally,
    .moves_left = moves_left,
    .symmetric_key = symmetric_key,
    .key_after = key_after,
    .opening_name = reversi_opening_name,
    .named_opening = reversi_named_opening,
};
