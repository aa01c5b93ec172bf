/* The networks as Evaluators: their first weights, and their rounding for play. */
#include <math.h>

#include "eval/reversi/network/network_state.h"
#include "support/cpu.h"
#include "support/io/stored.h"

EMBED(shipped_network_weights, "eval/reversi/network/network.weights");

static NetworkState state_in(const void *memory, bool is_tied)
{
    RowState *rows = (RowState *)memory;
    int row_count = is_tied ? INPUT_ROWS : UNTIED_ROWS;
    return (NetworkState){rows, (HeadState *)(rows + row_count), row_count,
                          2 + (is_tied ? PATTERN_COUNT : UNTIED_PATTERNS), is_tied};
}

/* All heads start alike, so that they ask the same of the rows that they share. */
static void start(NetworkState state, uint64_t seed)
{
    Random random = {seed};
    memset(state.heads, 0, NETWORK_HEADS * sizeof(HeadState));
    HeadState *head = state.heads;
    for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
        head->bias[unit] = 0.1F * random_bell(&random);
        head->linear[unit] = 0.1F * random_bell(&random);
    }
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        for (int unit = 0; unit < NETWORK_WIDTH; unit++)
            head->hidden[i][unit] = 0.25F * random_bell(&random);
        head->hidden_bias[i] = 0.1F;
        head->output[i] = i % 2 ? 0.3F : -0.3F;
    }
    for (int i = 1; i < NETWORK_HEADS; i++)
        state.heads[i] = *head;
    for (int row = 0; row < state.row_count; row++)
        for (int unit = 0; unit < NETWORK_WIDTH; unit++)
            state.rows[row][unit] = 0.003F * random_bell(&random);
}

static int rounded(float value, int one, int limit)
{
    return (int)lrintf(fminf(fmaxf(value * (float)one, (float)-limit), (float)limit));
}

static void export_head(const HeadState *from, int input_count, NetworkHead *to)
{
    enum { WEIGHT_ONE = 1 << WEIGHT_SHIFT, SUM_ONE = WEIGHT_ONE * ACTIVATION_ONE };
    *to = (NetworkHead){.output_bias = rounded(from->output_bias, SUM_ONE, 1 << 24)};
    for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
        to->bias[unit] =
            (int16_t)(rounded(from->bias[unit], ACTIVATION_ONE, 8192) - 128 * input_count);
        to->linear[unit] = (int16_t)rounded(from->linear[unit], WEIGHT_ONE, INT16_MAX);
        for (int i = 0; i < NETWORK_HIDDEN; i++)
            to->hidden[unit / 2][i][unit % 2] =
                (int16_t)rounded(from->hidden[i][unit], WEIGHT_ONE, INT16_MAX);
    }
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        to->hidden_bias[i] = rounded(from->hidden_bias[i], SUM_ONE, 1 << 24) + WEIGHT_ONE / 2;
        to->output[i] = (int16_t)rounded(from->output[i], WEIGHT_ONE, INT16_MAX);
    }
}

static int byte_of(int unit)
{
    return unit % 16 * 2 + unit / 16;
}

static void export_weights(NetworkState state, NetworkRow *rows)
{
    for (int row = 0; row < state.row_count; row++) {
        const float *from = state.rows[state.is_tied ? tied_row((unsigned)row) : (unsigned)row];
        for (int unit = 0; unit < NETWORK_WIDTH; unit++)
            rows[row][byte_of(unit)] = (uint8_t)(128 + rounded(from[unit], ACTIVATION_ONE, 127));
    }
    for (int head = 0; head < NETWORK_HEADS; head++)
        export_head(&state.heads[head], state.input_count,
                    (NetworkHead *)(rows + state.row_count) + head);
}

static void import_head(const NetworkHead *from, int input_count, HeadState *to)
{
    const float weight_one = 1 << WEIGHT_SHIFT, sum_one = weight_one * ACTIVATION_ONE;
    to->output_bias = (float)from->output_bias / sum_one;
    for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
        to->bias[unit] = (float)(from->bias[unit] + 128 * input_count) / ACTIVATION_ONE;
        to->linear[unit] = (float)from->linear[unit] / weight_one;
        for (int i = 0, pair = unit / 2; i < NETWORK_HIDDEN; i++)
            to->hidden[i][unit] = (float)from->hidden[pair][i][unit % 2] / weight_one;
    }
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        to->hidden_bias[i] = ((float)from->hidden_bias[i] - weight_one / 2) / sum_one;
        to->output[i] = (float)from->output[i] / weight_one;
    }
}

static void import_weights(const NetworkRow *rows, NetworkState state)
{
    for (int row = 0; row < state.row_count; row++)
        for (int unit = 0; unit < NETWORK_WIDTH; unit++)
            state.rows[row][unit] = (float)(rows[row][byte_of(unit)] - 128) / ACTIVATION_ONE;
    for (int head = 0; head < NETWORK_HEADS; head++)
        import_head((const NetworkHead *)(rows + state.row_count) + head, state.input_count,
                    &state.heads[head]);
}

/* An Evaluator's functions for one of the two networks. */
#define DEFINE_EVALUATOR(net, is_tied, row_count, ...)                                             \
    static void net##_start(void *state, uint64_t seed)                                            \
    {                                                                                              \
        start(state_in(state, is_tied), seed);                                                     \
    }                                                                                              \
    static bool net##_learn(void *memory, const TrainingPass *pass)                                \
    {                                                                                              \
        NetworkState state = state_in(memory, is_tied);                                            \
        return CPU_CHOOSE(cpu_path(), network_descend)(&state, pass);                              \
    }                                                                                              \
    static void net##_export(const void *state, void *weights)                                     \
    {                                                                                              \
        export_weights(state_in(state, is_tied), weights);                                         \
    }                                                                                              \
    static void net##_import(const void *weights, void *state)                                     \
    {                                                                                              \
        import_weights(weights, state_in(state, is_tied));                                         \
    }                                                                                              \
    static float net##_miss(const void *weights, const void *sample, int *phase)                   \
    {                                                                                              \
        Board board = sample_board(sample);                                                        \
        return reversi_sample_miss(sample, net##_evaluate(weights, board, board_moves(board)),     \
                                   phase);                                                         \
    }                                                                                              \
    const Evaluator net##_evaluator = {.samples_kind = "reversi-network",                          \
                                       .state_size = (row_count) * sizeof(RowState) +              \
                                                     NETWORK_HEADS * sizeof(HeadState),            \
                                       .sample_size = sizeof(ReversiSample),                       \
                                       .start = net##_start,                                       \
                                       .import_weights = net##_import,                             \
                                       .make_sample = reversi_make_sample,                         \
                                       .learn = net##_learn,                                       \
                                       .export_weights = net##_export,                             \
                                       .miss = net##_miss,                                         \
                                       __VA_ARGS__}

DEFINE_EVALUATOR(network, true, INPUT_ROWS, .name = "default", .kind = "reversi-tied",
                 .weights_size = sizeof(NetworkWeights), .shipped = shipped_network_weights);
DEFINE_EVALUATOR(untied, false, UNTIED_ROWS, .name = "untied", .kind = "reversi-network",
                 .weights_size = sizeof(UntiedWeights));
