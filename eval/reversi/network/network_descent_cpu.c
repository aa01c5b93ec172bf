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

enum { LOOKAHEAD = 4, CENSUS_SAMPLES = 1 << 20, PROGRESS_STEPS = 1 << 20 };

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

static void read_example(const NetworkState *state, const RowNote *notes,
                         const ReversiSample *sample, int symmetry, Example *example)
{
    Board board = board_transform(sample_board(sample), symmetry);
    _Alignas(32) uint16_t numbers[PATTERN_COUNT];
    unsigned count = 0, mobility = (unsigned)state->row_count - 2 * MOBILITY_ROWS;
    if (state->is_tied) {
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
    example->head = network_head_index(board);
    example->target = (float)sample->score / (DISC * OUTPUT_DISCS);
}

static const ReversiSample *draw_sample(const TrainingPass *pass, Random *random)
{
    return (const ReversiSample *)pass->samples + random_next(random) % pass->sample_count;
}

/* A row that is seldom used takes longer steps, in proportion to one over the root of its share. */
static void note_rows(const NetworkState *state, const TrainingPass *pass, Random *random,
                      RowNote *notes)
{
    for (unsigned row = 0; row < (unsigned)state->row_count; row++)
        notes[row].tied_to = state->is_tied ? tied_row(row) : row;
    size_t count = pass->sample_count < CENSUS_SAMPLES ? pass->sample_count : CENSUS_SAMPLES;
    for (size_t i = 0; i < count; i++) {
        Example example;
        read_example(state, notes, draw_sample(pass, random), (int)(i % BOARD_SYMMETRIES),
                     &example);
        for (int input = 0; input < state->input_count; input++)
            notes[example.rows[input]].rate++;
    }
    for (int row = 0; row < state->row_count; row++)
        notes[row].rate = ROW_RATE / sqrtf(notes[row].rate / (float)count + RARE_SHARE);
}

ALWAYS_INLINE float dot(const float *a, const float *b)
{
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (int unit = 0; unit < NETWORK_WIDTH; unit++)
        sum += a[unit] * b[unit];
    return sum;
}

/* Corrects the head, and gives the loss's slope by each unit of the rows' sum. */
ALWAYS_INLINE void correct_head(HeadState *restrict head, const float *restrict units, float target,
                                float rate, float *restrict slope)
{
    float active[NETWORK_WIDTH], hidden[NETWORK_HIDDEN], back[NETWORK_WIDTH] = {0};
    for (int unit = 0; unit < NETWORK_WIDTH; unit++)
        active[unit] = units[unit] > 0 ? units[unit] : 0;
    float estimate = head->output_bias + dot(head->linear, units);
    uint64_t firing = 0;
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        hidden[i] = head->hidden_bias[i] + dot(head->hidden[i], active);
        firing |= (uint64_t)(hidden[i] > 0) << i;
    }
    for (int i = 0; i < NETWORK_HIDDEN; i++)
        hidden[i] = hidden[i] > 0 ? hidden[i] : 0;
    for (int i = 0; i < NETWORK_HIDDEN; i++)
        estimate += hidden[i] * head->output[i];
    float error = estimate - target;
    error = error > LARGEST_ERROR ? LARGEST_ERROR : error < -LARGEST_ERROR ? -LARGEST_ERROR : error;
    error /= 1 + estimate * estimate / (LOPSIDED * LOPSIDED);

    while (firing) {
        int i = pop_bit(&firing);
        float blame = error * head->output[i];
#pragma omp simd
        for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
            back[unit] += blame * head->hidden[i][unit];
            head->hidden[i][unit] -= rate * blame * active[unit];
        }
        head->hidden_bias[i] -= rate * blame;
        head->output[i] -= rate * error * hidden[i];
    }
#pragma omp simd
    for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
        float through = back[unit];
        slope[unit] = (units[unit] > 0 ? through : 0) + error * head->linear[unit];
        head->linear[unit] -= rate * error * units[unit];
        head->bias[unit] -= rate * slope[unit];
    }
    head->output_bias -= rate * error;
}

static void descend(const NetworkState *state, const Example *example, const RowNote *notes,
                    float rate)
{
    HeadState *head = &state->heads[example->head];
    float units[NETWORK_WIDTH], slope[NETWORK_WIDTH];
    memcpy(units, head->bias, sizeof units);
    for (int input = 0; input < state->input_count; input++) {
        const float *row = state->rows[example->rows[input]];
#pragma omp simd
        for (int unit = 0; unit < NETWORK_WIDTH; unit++)
            units[unit] += row[unit];
    }
    correct_head(head, units, example->target, rate * HEAD_RATE, slope);
    for (int input = 0; input < state->input_count; input++) {
        float *row = state->rows[example->rows[input]];
        float step = rate * notes[example->rows[input]].rate, kept = 1 - step * ROW_DECAY;
#pragma omp simd
        for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
            float value = kept * row[unit] - step * slope[unit];
            value = value < ROW_LIMIT ? value : ROW_LIMIT;
            row[unit] = value > -ROW_LIMIT ? value : -ROW_LIMIT;
        }
    }
}

bool PER_CPU(network_descend)(const NetworkState *state, const TrainingPass *pass)
{
    RowNote *notes = calloc((size_t)state->row_count, sizeof *notes);
    if (!notes)
        return false;
    Random random = {pass->seed};
    note_rows(state, pass, &random, notes);

    /* Samples, and then their rows, are fetched from memory some steps before they are needed. */
    const ReversiSample *drawn[LOOKAHEAD];
    Example ready[LOOKAHEAD];
    for (int slot = 0; slot < LOOKAHEAD; slot++) {
        read_example(state, notes, draw_sample(pass, &random), 0, &ready[slot]);
        drawn[slot] = draw_sample(pass, &random);
    }
    size_t steps = (size_t)(pass->epochs * (double)pass->sample_count);
    for (size_t step = 0; step < steps; step++) {
        double done = (double)step / (double)steps;
        size_t slot = step % LOOKAHEAD;
        descend(state, &ready[slot], notes, (float)(pass->rate * (1 - done)));
        read_example(state, notes, drawn[slot], random_below(&random, BOARD_SYMMETRIES),
                     &ready[slot]);
        for (int input = 0; input < state->input_count; input++) {
            __builtin_prefetch(state->rows[ready[slot].rows[input]]);
            __builtin_prefetch(state->rows[ready[slot].rows[input]] + NETWORK_WIDTH / 2);
        }
        drawn[slot] = draw_sample(pass, &random);
        __builtin_prefetch(drawn[slot]);
        if (step % PROGRESS_STEPS == 0)
            progress_report(pass->progress, "learning", done);
    }
    free(notes);
    return true;
}
