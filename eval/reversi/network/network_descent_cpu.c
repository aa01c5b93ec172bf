/* Stochastic gradient descent for the network, a sample at a time, each under a random symmetry. */
#include <math.h>
#include <stdlib.h>

#include "eval/reversi/network/head_descent.h"
#include "eval/reversi/network/tied_rows.h"
#include "support/cpu.h"

/* Chosen by held-out error on self-play games. */
static const float ROW_RATE = 1.2e-3F, HEAD_RATE = 3e-3F, RARE_SHARE = 1e-4F, ROW_DECAY = 1e-3F;

static const double SETTLING_SHARE = 0.1; /* The end of a pass, in which rows are rounded. */

enum { LOOKAHEAD = 4, LINE_FLOATS = 16, CENSUS_SAMPLES = 1 << 20, PROGRESS_STEPS = 1 << 20 };
enum { SOLVED_EMPTIES = 8, SOLVED_RARITY = 6 };

typedef struct {
    unsigned rows[INPUT_COUNT];
    int head;
    float target;
} Example;

/* What a pass needs to know of each row. */
typedef struct {
    unsigned tied_to;
    float rate;
} RowNote;

static void read_example(const RowNote *notes, const ReversiSample *sample, int symmetry,
                         Example *example)
{
    Board board = board_transform(sample_board(sample), symmetry);
    _Alignas(32) uint16_t numbers[PATTERN_COUNT];
    unsigned count = 0;
    sum_digits(**pattern_digits, PATTERN_COUNT, board, numbers);
#pragma GCC unroll 48
    for (; count < PATTERN_COUNT; count++)
        example->rows[count] = notes[first_pattern_row(count) + numbers[count]].tied_to;
    Board moves = {board_moves(board), board_moves(board_pass(board))};
    example->rows[count++] = notes[PATTERN_ROWS + mobility_number(moves.own, 0)].tied_to;
    example->rows[count++] = notes[PATTERN_ROWS + mobility_number(moves.other, 1)].tied_to;
    sum_access_digits(board, moves, numbers);
    for (unsigned pattern = 0; pattern < ACCESS_PATTERNS; pattern++)
        example->rows[count++] = notes[first_access_row(pattern) + numbers[pattern]].tied_to;
    example->head = head_index(board);
    example->target = (float)sample->score / (DISC * OUTPUT_DISCS);
}

/* Draws samples at random, and has them fetched from memory before they are needed. */
typedef struct {
    const TrainingPass *pass;
    Random random;
    const ReversiSample *waiting[LOOKAHEAD];
    size_t turn;
} Deck;

static const ReversiSample *draw_any(Deck *deck)
{
    const ReversiSample **slot = &deck->waiting[deck->turn++ % LOOKAHEAD], *drawn = *slot;
    *slot = (const ReversiSample *)deck->pass->samples +
            random_next(&deck->random) % deck->pass->sample_count;
    __builtin_prefetch(*slot);
    return drawn;
}

/* The last empty squares are nearly always solved, not judged, so they get little of the effort. */
static const ReversiSample *draw_sample(Deck *deck)
{
    const ReversiSample *sample;
    do
        sample = draw_any(deck);
    while (!sample || (head_index(sample_board(sample)) <= SOLVED_EMPTIES &&
                       random_below(&deck->random, SOLVED_RARITY)));
    return sample;
}

/* A row that is seldom used takes longer steps, in proportion to one over the root of its share. */
static void note_rows(Deck *deck, RowNote *notes)
{
    const TrainingPass *pass = deck->pass;
    for (unsigned row = 0; row < ROW_COUNT; row++)
        notes[row].tied_to = tied_row(row);
    size_t count = pass->sample_count < CENSUS_SAMPLES ? pass->sample_count : CENSUS_SAMPLES;
    for (size_t i = 0; i < count; i++) {
        Example example;
        read_example(notes, draw_sample(deck), (int)(i % BOARD_SYMMETRIES), &example);
        for (int input = 0; input < INPUT_COUNT; input++)
            notes[example.rows[input]].rate++;
    }
    for (size_t row = 0; row < ROW_COUNT; row++)
        notes[row].rate = ROW_RATE / sqrtf(notes[row].rate / (float)count + RARE_SHARE);
}

/* Rounds rows to bytes for good, the commonest first, so that the others and the heads can still
 * make up for it. `progress` runs from 0 to 1. */
static void settle_rows(void *state, RowNote *notes, float progress)
{
    float rarest = progress * ROW_RATE / sqrtf(RARE_SHARE);
    for (size_t row = 0; row < ROW_COUNT; row++) {
        if (notes[row].rate == 0 || notes[row].rate >= rarest)
            continue;
        notes[row].rate = 0;
        float *units = row_state(state, row);
        for (int unit = 0; unit < NETWORK_WIDTH; unit++)
            units[unit] = rintf(units[unit] * ACTIVATION_ONE) / ACTIVATION_ONE;
    }
}

/* The rows of a `later` example are fetched meanwhile. */
ALWAYS_INLINE void descend(void *state, const Example *example, const Example *later,
                           const RowNote *notes, UsualMiss *usual, float rate)
{
    HeadState head = head_state(state, example->head);
    float units[NETWORK_WIDTH], slope[NETWORK_WIDTH];
    memcpy(units, head.bias, NETWORK_WIDTH * sizeof *units);
    for (int input = 0; input < INPUT_COUNT; input++) {
        const float *row = row_state(state, example->rows[input]);
#pragma omp simd
        for (int unit = 0; unit < NETWORK_WIDTH; unit++)
            units[unit] += row[unit];
    }
    correct_head(head, units, example->target, &usual[example->head], rate * HEAD_RATE, slope);
    for (int input = 0; input < INPUT_COUNT; input++) {
        for (int unit = 0; unit < NETWORK_WIDTH; unit += LINE_FLOATS)
            __builtin_prefetch(row_state(state, later->rows[input]) + unit, 0, 2);
        float *row = row_state(state, example->rows[input]);
        float step = rate * notes[example->rows[input]].rate, kept = 1 - step * ROW_DECAY;
        float limit = (float)(row_zero(example->rows[input]) - 1) / ACTIVATION_ONE;
#pragma omp simd
        for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
            float value = kept * row[unit] - step * slope[unit];
            value = value < limit ? value : limit;
            row[unit] = value > -limit ? value : -limit;
        }
    }
}

bool PER_CPU(network_descend)(void *state, const TrainingPass *pass)
{
    RowNote *notes = calloc(ROW_COUNT, sizeof *notes);
    if (!notes)
        return false;
    Deck deck = {pass, {pass->seed}, {0}, 0};
    note_rows(&deck, notes);
    UsualMiss usual[NETWORK_HEADS] = {0};
    for (int head = 0; head < NETWORK_HEADS; head++)
        set_aside_unit(head_state(state, head));

    Example ready[LOOKAHEAD];
    for (int slot = 0; slot < LOOKAHEAD; slot++)
        read_example(notes, draw_sample(&deck), 0, &ready[slot]);
    size_t steps = (size_t)(pass->epochs * (double)pass->sample_count);
    for (size_t step = 0; step < steps; step++) {
        double done = (double)step / (double)steps;
        size_t slot = step % LOOKAHEAD;
        descend(state, &ready[slot], &ready[(slot + 2) % LOOKAHEAD], notes, usual,
                (float)(pass->rate * (1 - done)));
        int symmetry = random_below(&deck.random, BOARD_SYMMETRIES);
        read_example(notes, draw_sample(&deck), symmetry, &ready[slot]);
        if (step % PROGRESS_STEPS)
            continue;
        progress_report(pass->progress, "learning", done);
        if (done > 1 - SETTLING_SHARE)
            settle_rows(state, notes, (float)(1 - (1 - done) / SETTLING_SHARE));
    }
    free(notes);
    return true;
}
