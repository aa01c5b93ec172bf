#include "games/records/sgf/sgf.h"
#include "protocol/game_protocol.h"
#include "search/selfplay/openings.h"
#include "support/parse.h"
#include "tests/coins/coins.h"

static int value_of(int coin)
{
    return (int)(scramble((uint64_t)coin + 1) % 30) - 10;
}

int list_takes(const Row *row, int moves[4])
{
    int count = 0;
    for (int coin = row->left; coin < row->right; coin++)
        if (coin < row->left + 2 || coin >= row->right - 2)
            moves[count++] = coin;
    return count;
}

Row after_take(Row row, int move)
{
    for (bool from_left = move < row.left + 2; row.left <= move && move < row.right;)
        row.taken[row.to_move] += value_of(from_left ? row.left++ : --row.right);
    row.to_move = opponent(row.to_move);
    return row;
}

uint64_t row_key(const Row *row)
{
    int description = (row_lead(row) * 16 + row->left) * 16 + row->right;
    return scramble((uint64_t)description + 1);
}

static bool start(void *position, const Setup *setup, Error *error)
{
    if (setup->width != COINS || setup->height != 1)
        return FAIL(error, "unacceptable size");
    *(Row *)position = (Row){.right = COINS};
    return true;
}

static int legal(const void *position, Colour colour, int points[MAX_POINTS])
{
    (void)colour;
    return list_takes(position, points);
}

static bool read_point(const void *position, const char *word, int *point, Error *error)
{
    (void)position;
    *point = word[0] - 'a';
    return (*point >= 0 && *point < MAX_SIDE) || FAIL(error, "invalid coordinate");
}

static void spell_point(const void *position, int point, Spelling spelling, Text *out)
{
    (void)position, (void)spelling;
    text_printf(out, "%c1", 'a' + point);
}

static bool play(void *position, Colour colour, const char *word, int *move, Text *spelt,
                 Error *error)
{
    Row *row = position;
    int moves[4], count = list_takes(row, moves);
    *move = count ? lower_case(*word) - 'a' : MOVE_PASS;
    while (count && moves[count - 1] != *move)
        count--;
    if (*move == MOVE_PASS && special_move(word) == MOVE_PASS) {
        text_add(spelt, "pass");
        return true;
    }
    if (!count || colour != row->to_move || strcmp(word + 1, "1") != 0)
        return FAIL(error, "illegal move");
    *row = after_take(*row, *move);
    spell_point(row, *move, SPELL_NATIVE, spelt);
    return true;
}

static int point_at(const void *position, int column, int row)
{
    (void)position, (void)row;
    return column;
}

static int cell_number(const void *position, int point)
{
    return point_at(position, point, 0);
}

static Cell cell(const void *position, int point)
{
    const Row *row = position;
    return (Cell){.has_stone = point >= row->left && point < row->right, .stone = WHITE};
}

static Colour to_move(const void *position)
{
    return ((const Row *)position)->to_move;
}

static int moves_left(const void *position)
{
    return ((const Row *)position)->right - ((const Row *)position)->left;
}

static bool is_over(const void *position)
{
    return !moves_left(position);
}

static int tally(const void *position, Colour colour)
{
    return ((const Row *)position)->taken[colour];
}

static double margin(const void *position)
{
    return tally(position, BLACK) - tally(position, WHITE);
}

static uint64_t symmetric_key(const void *position, Colour mover)
{
    (void)mover;
    return row_key(position);
}

static uint64_t key_after(const void *position, Colour colour, int move)
{
    (void)colour;
    Row after = after_take(*(const Row *)position, move);
    return row_key(&after);
}

static bool open_randomly(Game *game, uint64_t seed, Error *error)
{
    return play_random_moves(game, 2, &(Random){seed}, error);
}

const Rules coins_rules = {
    .name = "coins",
    .host_name = "Coins",
    .piece = "coin",
    .usual = {.width = COINS, .height = 1},
    .row_one_on_top = true,
    .alternates = true,
    .analysed_moves = 4,
    .sgf = &(const SgfDialect){.number = 99},
    .position_size = sizeof(Row),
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
    .open_randomly = open_randomly,
};

static bool show_value(Call *call)
{
    int coin;
    if (!parse_int(call->words[0], "the coin", 1, COINS, &coin, call->error))
        return false;
    text_printf(call->reply, "%d", value_of(coin - 1));
    return true;
}

static const Command COMMANDS[] = {{"coins-value", "NUMBER", "What a coin is worth", show_value}};

const GameProtocol coins_protocol = {.commands =
                                         &(const CommandTable){COMMANDS, COUNT_OF(COMMANDS)}};
