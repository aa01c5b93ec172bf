/* They are laid out like the default network, but have no access patterns. `wide` and `narrow` have
 * its patterns of discs, in rows of 64 and 32 bytes. `untied` has 32 patterns that share no rows.
 */
#include "eval/reversi/retired/retired.h"

enum { NARROW = 32, WIDE = 64, UNTIED_PATTERN_ROWS = 20 * 6561 + 4 * (2187 + 729 + 19683) };

#define RETIRED_HEAD_SIZE(width)                                                                   \
    (sizeof(int16_t) * (2 + NETWORK_HIDDEN) * (width) + sizeof(HeadTop))
#define RETIRED_SIZE(pattern_rows, width)                                                          \
    ((size_t)((pattern_rows) + 2 * MOBILITY_ROWS) * (width) +                                      \
     NETWORK_HEADS * RETIRED_HEAD_SIZE(width))

typedef struct {
    const uint8_t *weights;
    int width;
    uint16_t bytes[WIDE]; /* The sum of the rows so far. */
} Sum;

static void add(Sum *sum, unsigned row)
{
    for (int i = 0; i < sum->width; i++)
        sum->bytes[i] += sum->weights[(size_t)row * (size_t)sum->width + (size_t)i];
}

static HeadOutput run_plain_head(const Sum *sum, const int16_t *head, const HeadTop *top)
{
    ptrdiff_t width = sum->width;
    const int16_t *bias = head, *linear = head + width, *weights = head + 2 * width;
    uint32_t score = (uint32_t)top->output_bias, hidden[NETWORK_HIDDEN];
    memcpy(hidden, top->hidden_bias, sizeof hidden);
    for (ptrdiff_t unit = 0; unit < width; unit++) {
        int value = (int16_t)(sum->bytes[unit % (width / 2) * 2 + unit / (width / 2)] + bias[unit]);
        score += (uint32_t)(value * linear[unit]);
        for (int i = 0; value > 0 && i < NETWORK_HIDDEN; i++)
            hidden[i] +=
                (uint32_t)(value * weights[(unit / 2 * NETWORK_HIDDEN + i) * 2 + unit % 2]);
    }
    for (int i = 0; i < NETWORK_HIDDEN; i++)
        score += (uint32_t)(clamp_int((int32_t)hidden[i] >> WEIGHT_SHIFT, 0, INT16_MAX) *
                            top->output[i]);
    return (HeadOutput){(int32_t)score, (int32_t)hidden[0]};
}

/* Adds each side's mobility, whose rows follow the patterns', and runs the head that follows those.
 */
static Judgement finish(Sum *sum, unsigned pattern_rows, Board board)
{
    add(sum, pattern_rows + mobility_number(board_moves(board), 0));
    add(sum, pattern_rows + mobility_number(board_moves(board_pass(board)), 1));
    size_t width = (size_t)sum->width;
    const uint8_t *head = sum->weights + (pattern_rows + 2 * MOBILITY_ROWS) * width +
                          (size_t)head_index(board) * RETIRED_HEAD_SIZE(width);
    const HeadTop *top = (const HeadTop *)(head + RETIRED_HEAD_SIZE(width)) - 1;
    return judgement_from(run_plain_head(sum, (const int16_t *)head, top), top);
}

static Judgement judge_tied(Sum sum, Board board)
{
    _Alignas(32) uint16_t numbers[PATTERN_COUNT];
    sum_digits(**pattern_digits, PATTERN_COUNT, board, numbers);
    for (unsigned pattern = 0; pattern < PATTERN_COUNT; pattern++)
        add(&sum, first_pattern_row(pattern) + numbers[pattern]);
    return finish(&sum, PATTERN_ROWS, board);
}

Judgement wide_judge(const void *weights, Board board)
{
    return judge_tied((Sum){.weights = weights, .width = WIDE}, board);
}

Judgement narrow_judge(const void *weights, Board board)
{
    return judge_tied((Sum){.weights = weights, .width = NARROW}, board);
}

static const uint64_t UNTIED_PATTERNS[] = {
    /* Rows. */
    0x00000000000000FF,
    0x000000000000FF00,
    0x0000000000FF0000,
    0x00000000FF000000,
    0x000000FF00000000,
    0x0000FF0000000000,
    0x00FF000000000000,
    0xFF00000000000000,
    /* Columns. */
    0x0101010101010101,
    0x0202020202020202,
    0x0404040404040404,
    0x0808080808080808,
    0x1010101010101010,
    0x2020202020202020,
    0x4040404040404040,
    0x8080808080808080,
    /* Diagonals of 8, of 4 in pairs, of 7 and of 6. */
    0x8040201008040201,
    0x0102040810204080,
    0x0804020180402010,
    0x1020408001020408,
    0x4020100804020100,
    0x0204081020408000,
    0x0001020408102040,
    0x0080402010080402,
    0x2010080402010000,
    0x0408102040800000,
    0x0000010204081020,
    0x0000804020100804,
    /* The 3x3 corners. */
    0x0000000000070707,
    0x0000000000E0E0E0,
    0x0707070000000000,
    0xE0E0E00000000000,
};

Judgement untied_judge(const void *weights, Board board)
{
    Sum sum = {.weights = weights, .width = NARROW};
    unsigned first_row = 0;
    for (int pattern = 0; pattern < COUNT_OF(UNTIED_PATTERNS); pattern++) {
        unsigned number = 0, digit = 1;
        for (uint64_t squares = UNTIED_PATTERNS[pattern]; squares; digit *= 3) {
            int square = pop_bit(&squares);
            number +=
                digit * (unsigned)((board.own >> square & 1) + 2 * (board.other >> square & 1));
        }
        add(&sum, first_row + number);
        first_row += digit;
    }
    return finish(&sum, UNTIED_PATTERN_ROWS, board);
}

/* They make samples, so that they can teach the default network. */
#define RETIRED(its_kind, pattern_rows, width)                                                     \
    {                                                                                              \
        .kind = {its_kind, 1, NULL}, .weights_size = RETIRED_SIZE(pattern_rows, width),            \
        .sample_size = sizeof(ReversiSample), .make_sample = reversi_make_sample                   \
    }

const Evaluator untied_evaluator = RETIRED("reversi-network", UNTIED_PATTERN_ROWS, NARROW);
const Evaluator narrow_evaluator = RETIRED("reversi-tied", PATTERN_ROWS, NARROW);
const Evaluator wide_evaluator = RETIRED("reversi-wide", PATTERN_ROWS, WIDE);
