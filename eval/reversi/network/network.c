/* The networks as Evaluators: their first weights, and their rounding for play. */
#include <math.h>

#include "eval/reversi/network/network_state.h"
#include "eval/reversi/network/tied_rows.h"
#include "support/cpu.h"
#include "support/io/stored.h"
#include "support/system.h"

EMBED(shipped_network_weights, "eval/reversi/network/network.weights");

/* All heads start alike, so that they ask the same of the rows that they share. */
static void start(Layout layout, void *state, uint64_t seed)
{
    Random random = {seed};
    HeadState head = head_state(layout, state, 0);
    memset(head.bias, 0, HEAD_STATE_SIZE(layout.width));
    for (int unit = 0; unit < layout.width; unit++) {
        head.bias[unit] = 0.1F * random_bell(&random);
        head.linear[unit] = 0.1F * random_bell(&random);
    }
    float spread = sqrtf(2 / (float)layout.width);
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        for (int unit = 0; unit < layout.width; unit++)
            head.hidden[i * layout.width + unit] = spread * random_bell(&random);
        head.top->hidden_bias[i] = 0.1F;
        head.top->output[i] = i % 2 ? 0.3F : -0.3F;
    }
    for (int i = 1; i < NETWORK_HEADS; i++)
        memcpy(head_state(layout, state, i).bias, head.bias, HEAD_STATE_SIZE(layout.width));
    for (size_t row = 0; row < ROW_COUNT(layout.inputs); row++)
        for (int unit = 0; unit < layout.width; unit++)
            row_state(layout, state, row)[unit] = 0.003F * random_bell(&random);
}

static int rounded(float value, int one, int limit)
{
    return (int)lrintf(fminf(fmaxf(value * (float)one, (float)-limit), (float)limit));
}

static int sum_of_zeros(Layout layout)
{
    return 2 * FULL_ZERO + (input_count(layout) - 2) * pattern_zero(layout);
}

static void export_head(Layout layout, HeadState from, NetworkHead to)
{
    enum { WEIGHT_ONE = 1 << WEIGHT_SHIFT, SUM_ONE = WEIGHT_ONE * ACTIVATION_ONE };
    *to.top = (HeadTop){.output_bias = rounded(from.top->output_bias, SUM_ONE, 1 << 24),
                        .has_uncertainty = from.top->has_uncertainty};
    for (int unit = 0; unit < layout.width; unit++) {
        to.bias[unit] =
            (int16_t)(rounded(from.bias[unit], ACTIVATION_ONE, 8192) - sum_of_zeros(layout));
        to.linear[unit] = (int16_t)rounded(from.linear[unit], WEIGHT_ONE, INT16_MAX);
        for (int i = 0; i < NETWORK_HIDDEN; i++)
            to.hidden[unit / 2][i][unit % 2] =
                (int16_t)rounded(from.hidden[i * layout.width + unit], WEIGHT_ONE, INT16_MAX);
    }
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        to.top->hidden_bias[i] =
            rounded(from.top->hidden_bias[i], SUM_ONE, 1 << 24) + WEIGHT_ONE / 2;
        to.top->output[i] = (int16_t)rounded(from.top->output[i], WEIGHT_ONE, INT16_MAX);
    }
}

static void export_weights(Layout layout, const void *state, void *weights)
{
    uint8_t *bytes = weights;
    for (unsigned row = 0; row < ROW_COUNT(layout.inputs); row++, bytes += layout.width) {
        const float *from = row_state(layout, state, tied_row(layout, row));
        int zero = row_zero(layout, row);
        for (int unit = 0; unit < layout.width; unit++)
            bytes[byte_of_unit(layout.width, unit)] =
                (uint8_t)(zero + rounded(from[unit], ACTIVATION_ONE, zero - 1));
    }
    for (int head = 0; head < NETWORK_HEADS; head++)
        export_head(layout, head_state(layout, state, head), head_at(layout, weights, head));
}

static void import_head(Layout layout, NetworkHead from, HeadState to)
{
    const float weight_one = 1 << WEIGHT_SHIFT, sum_one = weight_one * ACTIVATION_ONE;
    to.top->output_bias = (float)from.top->output_bias / sum_one;
    to.top->has_uncertainty = from.top->has_uncertainty;
    for (int unit = 0; unit < layout.width; unit++) {
        to.bias[unit] = (float)(from.bias[unit] + sum_of_zeros(layout)) / ACTIVATION_ONE;
        to.linear[unit] = (float)from.linear[unit] / weight_one;
        for (int i = 0, pair = unit / 2; i < NETWORK_HIDDEN; i++)
            to.hidden[i * layout.width + unit] = (float)from.hidden[pair][i][unit % 2] / weight_one;
    }
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        to.top->hidden_bias[i] = ((float)from.top->hidden_bias[i] - weight_one / 2) / sum_one;
        to.top->output[i] = (float)from.top->output[i] / weight_one;
    }
}

static void import_weights(Layout layout, const void *weights, void *state)
{
    const uint8_t *bytes = weights;
    for (unsigned row = 0; row < ROW_COUNT(layout.inputs); row++, bytes += layout.width)
        for (int unit = 0; unit < layout.width; unit++)
            row_state(layout, state, row)[unit] =
                (float)(bytes[byte_of_unit(layout.width, unit)] - row_zero(layout, row)) /
                ACTIVATION_ONE;
    for (int head = 0; head < NETWORK_HEADS; head++)
        import_head(layout, head_at(layout, weights, head), head_state(layout, state, head));
}

/* An Evaluator's functions for one of the layouts. */
#define DEFINE_EVALUATOR(net, inputs, width, ...)                                                  \
    static void net##_start(void *state, uint64_t seed)                                            \
    {                                                                                              \
        start((Layout){inputs, width}, state, seed);                                               \
    }                                                                                              \
    static bool net##_learn(void *state, const TrainingPass *pass)                                 \
    {                                                                                              \
        return CPU_CHOOSE(cpu_path(), network_descend)((Layout){inputs, width}, state, pass);      \
    }                                                                                              \
    static void net##_export(const void *state, void *weights)                                     \
    {                                                                                              \
        export_weights((Layout){inputs, width}, state, weights);                                   \
    }                                                                                              \
    static void net##_import(const void *weights, void *state)                                     \
    {                                                                                              \
        import_weights((Layout){inputs, width}, weights, state);                                   \
    }                                                                                              \
    static float net##_miss(const void *weights, const void *sample, int *phase)                   \
    {                                                                                              \
        Board board = sample_board(sample);                                                        \
        int score = network_evaluate((Layout){inputs, width}, weights, board, board_moves(board)); \
        return reversi_sample_miss(sample, score, phase);                                          \
    }                                                                                              \
    const Evaluator net##_evaluator = {.samples_kind = "reversi-network",                          \
                                       .weights_size = WEIGHTS_SIZE(inputs, width),                \
                                       .state_size = STATE_SIZE(inputs, width),                    \
                                       .sample_size = sizeof(ReversiSample),                       \
                                       .start = net##_start,                                       \
                                       .import_weights = net##_import,                             \
                                       .make_sample = reversi_make_sample,                         \
                                       .learn = net##_learn,                                       \
                                       .export_weights = net##_export,                             \
                                       .miss = net##_miss,                                         \
                                       __VA_ARGS__}

/* The wide network is this one with access rows of zero, but for its few large values. */
static void inherit(const void *weights, void *state)
{
    import_weights(WIDE_LAYOUT, weights, state);
    memmove(head_state(ACCESS_LAYOUT, state, 0).bias, head_state(WIDE_LAYOUT, state, 0).bias,
            NETWORK_HEADS * HEAD_STATE_SIZE(WIDE));
    memset(row_state(ACCESS_LAYOUT, state, INPUT_ROWS), 0, sizeof(float) * WIDE * ACCESS_ROWS);
}

/* All searches of the process share one copy. */
static const void *shipped(void)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static void *unpacked;
    pthread_mutex_lock(&lock);
    if (!unpacked) {
        unpacked = system_allocate(WEIGHTS_SIZE(ACCESS, WIDE));
        if (unpacked)
            unpack_weights(stored_embedded(shipped_network_weights).payload, unpacked);
    }
    const void *weights = unpacked;
    pthread_mutex_unlock(&lock);
    return weights;
}

static const Packing PACKING = {PACKED_SIZE, pack_weights, unpack_weights, shipped};

DEFINE_EVALUATOR(network, ACCESS, WIDE, .name = "default", .kind = "reversi-access",
                 .shipped = shipped_network_weights, .packing = &PACKING,
                 .ancestor = &wide_evaluator, .inherit = inherit);
DEFINE_EVALUATOR(wide, TIED, WIDE, .name = "wide", .kind = "reversi-wide");
DEFINE_EVALUATOR(narrow, TIED, NARROW, .name = "narrow", .kind = "reversi-tied");
DEFINE_EVALUATOR(untied, UNTIED, NARROW, .name = "untied", .kind = "reversi-network");
