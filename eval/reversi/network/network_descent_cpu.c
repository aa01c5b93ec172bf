/* Stochastic gradient descent for the network, a sample at a time, each under a random symmetry. */
#include <math.h>
#include <stdlib.h>

#include "eval/reversi/network/network_state.h"
#include "support/cpu.h"

/* Chosen by held-out error on self-play games. */
static const float ROW_RATE = 1.2e-3F, HEAD_RATE = 3e-3F, RARE_SHARE = 1e-4F, ROW_DECAY = 1e-3F;
static const float LARGEST_ERROR = 0.5F; /* Beyond it the loss is linear (Huber). */
static const float LOPSIDED = 1.5F;      /* A position judged this uneven counts half. */
static const float ROW_LIMIT = 127.0F / ACTIVATION_ONE;

enum { LOOKAHEAD = 4, LINE_FLOATS = 16, CENSUS_SAMPLES = 1 << 20, PROGRESS_STEPS = 1 << 20 };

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

static void read_example(Layout layout, const RowNote *notes, const ReversiSample *sample,
                         int symmetry, Example *example)
{
    Board board = board_transform(sample_board(sample), symmetry);
    _Alignas(32) uint16_t numbers[PATTERN_COUNT];
    unsigned count = 0, mobility = first_mobility_row(layout);
    if (layout.is_tied) {
        sum_digits(**pattern_digits, PATTERN_COUNT, board, numbers);
#pragma GCC unroll 12
        for (int shape = 0; shape < COUNT_OF(PATTERN_SHAPES); shape++)
            for (unsigned image = 0; image < PATTERN_SHAPES[shape].count; image++, count++)
                example->rows[count] =
                    notes[PATTERN_SHAPES[shape].first_row + numbers[count]].tied_to;
    } else {
        sum_digits(**untied_digits, UNTIED_PATTERNS, board, numbers);
        for (; count < UNTIED_PATTERNS; count++)
            example->rows[count] = untied_first_row(count) + numbers[count];
    }
    example->rows[count] = notes[mobility + mobility_number(board_moves(board), 0)].tied_to;
    example->rows[count + 1] =
        notes[mobility + mobility_number(board_moves(board_pass(board)), 1)].tied_to;
    example->head = head_index(board);
    example->target = (float)sample->score / (DISC * OUTPUT_DISCS);
}

static const ReversiSample *draw_sample(const TrainingPass *pass, Random *random)
{
    return (const ReversiSample *)pass->samples + random_next(random) % pass->sample_count;
}

/* A row that is seldom used takes longer steps, in proportion to one over the root of its share. */
static void note_rows(Layout layout, const TrainingPass *pass, Random *random, RowNote *notes)
{
    for (unsigned row = 0; row < ROW_COUNT(layout.is_tied); row++)
        notes[row].tied_to = layout.is_tied ? tied_row(row) : row;
    size_t count = pass->sample_count < CENSUS_SAMPLES ? pass->sample_count : CENSUS_SAMPLES;
    for (size_t i = 0; i < count; i++) {
        Example example;
        read_example(layout, notes, draw_sample(pass, random), (int)(i % BOARD_SYMMETRIES),
                     &example);
        for (int input = 0; input < input_count(layout); input++)
            notes[example.rows[input]].rate++;
    }
    for (size_t row = 0; row < ROW_COUNT(layout.is_tied); row++)
        notes[row].rate = ROW_RATE / sqrtf(notes[row].rate / (float)count + RARE_SHARE);
}

ALWAYS_INLINE float dot(const float *a, const float *b, int width)
{
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int unit = 0; unit < width; unit++)
        sum += a[unit] * b[unit];
    return sum;
}

/* Corrects the head, and gives the loss's slope by each unit of the rows' sum. */
ALWAYS_INLINE void correct_head(HeadState head, int width, const float *restrict units,
                                float target, float rate, float *restrict slope)
{
    TopState *top = head.top;
    float active[WIDE], hidden[NETWORK_HIDDEN], back[WIDE] = {0};
    for (int unit = 0; unit < width; unit++)
        active[unit] = units[unit] > 0 ? units[unit] : 0;
    float estimate = top->output_bias + dot(head.linear, units, width);
    uint64_t firing = 0;
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        hidden[i] = top->hidden_bias[i] + dot(head.hidden + (ptrdiff_t)i * width, active, width);
        firing |= (uint64_t)(hidden[i] > 0) << i;
    }
    for (int i = 0; i < NETWORK_HIDDEN; i++)
        hidden[i] = hidden[i] > 0 ? hidden[i] : 0;
    for (int i = 0; i < NETWORK_HIDDEN; i++)
        estimate += hidden[i] * top->output[i];
    float error = estimate - target;
    error = error > LARGEST_ERROR ? LARGEST_ERROR : error < -LARGEST_ERROR ? -LARGEST_ERROR : error;
    error /= 1 + estimate * estimate / (LOPSIDED * LOPSIDED);

    while (firing) {
        int i = pop_bit(&firing);
        float blame = error * top->output[i], *weights = head.hidden + (ptrdiff_t)i * width;
#pragma omp simd
        for (int unit = 0; unit < width; unit++) {
            back[unit] += blame * weights[unit];
            weights[unit] -= rate * blame * active[unit];
        }
        top->hidden_bias[i] -= rate * blame;
        top->output[i] -= rate * error * hidden[i];
    }
#pragma omp simd
    for (int unit = 0; unit < width; unit++) {
        float through = back[unit];
        slope[unit] = (units[unit] > 0 ? through : 0) + error * head.linear[unit];
        head.linear[unit] -= rate * error * units[unit];
        head.bias[unit] -= rate * slope[unit];
    }
    top->output_bias -= rate * error;
}

ALWAYS_INLINE void descend(Layout layout, void *state, const Example *example, const RowNote *notes,
                           float rate)
{
    HeadState head = head_state(layout, state, example->head);
    int width = layout.width;
    float units[WIDE], slope[WIDE];
    memcpy(units, head.bias, (size_t)width * sizeof *units);
    for (int input = 0; input < input_count(layout); input++) {
        const float *row = row_state(layout, state, example->rows[input]);
#pragma omp simd
        for (int unit = 0; unit < width; unit++)
            units[unit] += row[unit];
    }
    correct_head(head, width, units, example->target, rate * HEAD_RATE, slope);
    for (int input = 0; input < input_count(layout); input++) {
        float *row = row_state(layout, state, example->rows[input]);
        float step = rate * notes[example->rows[input]].rate, kept = 1 - step * ROW_DECAY;
#pragma omp simd
        for (int unit = 0; unit < width; unit++) {
            float value = kept * row[unit] - step * slope[unit];
            value = value < ROW_LIMIT ? value : ROW_LIMIT;
            row[unit] = value > -ROW_LIMIT ? value : -ROW_LIMIT;
        }
    }
}

ALWAYS_INLINE bool run_pass(Layout layout, void *state, const TrainingPass *pass)
{
    RowNote *notes = calloc(ROW_COUNT(layout.is_tied), sizeof *notes);
    if (!notes)
        return false;
    Random random = {pass->seed};
    note_rows(layout, pass, &random, notes);

    /* Samples, and then their rows, are fetched from memory some steps before they are needed. */
    const ReversiSample *drawn[LOOKAHEAD];
    Example ready[LOOKAHEAD];
    for (int slot = 0; slot < LOOKAHEAD; slot++) {
        read_example(layout, notes, draw_sample(pass, &random), 0, &ready[slot]);
        drawn[slot] = draw_sample(pass, &random);
    }
    size_t steps = (size_t)(pass->epochs * (double)pass->sample_count);
    for (size_t step = 0; step < steps; step++) {
        double done = (double)step / (double)steps;
        size_t slot = step % LOOKAHEAD;
        descend(layout, state, &ready[slot], notes, (float)(pass->rate * (1 - done)));
        read_example(layout, notes, drawn[slot], random_below(&random, BOARD_SYMMETRIES),
                     &ready[slot]);
        for (int input = 0; input < input_count(layout); input++)
            for (int unit = 0; unit < layout.width; unit += LINE_FLOATS)
                __builtin_prefetch(row_state(layout, state, ready[slot].rows[input]) + unit);
        drawn[slot] = draw_sample(pass, &random);
        __builtin_prefetch(drawn[slot]);
        if (step % PROGRESS_STEPS == 0)
            progress_report(pass->progress, "learning", done);
    }
    free(notes);
    return true;
}

/* A constant width keeps the units in registers. */
bool PER_CPU(network_descend)(Layout layout, void *state, const TrainingPass *pass)
{
    return layout.width == WIDE ? run_pass((Layout){layout.is_tied, WIDE}, state, pass)
                                : run_pass((Layout){layout.is_tied, NARROW}, state, pass);
}
