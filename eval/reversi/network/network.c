/* The network as a Evaluator: its first weights, and their rounding for play. */
#include <math.h>

#include "eval/reversi/network/network_state.h"
#include "support/cpu.h"
#include "support/io/stored.h"

EMBED(shipped_network_weights, "eval/reversi/network/network.weights");

/* All heads start alike, so that they ask the same of the rows that they share. */
static void start(void *memory, uint64_t seed)
{
    NetworkState *state = memory;
    Random random = {seed};
    memset(state, 0, sizeof *state);
    HeadState *head = state->heads;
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
        state->heads[i] = *head;
    for (int row = 0; row < INPUT_ROWS; row++)
        for (int unit = 0; unit < NETWORK_WIDTH; unit++)
            state->rows[row][unit] = 0.01F * random_bell(&random);
}

static bool learn(void *state, const TrainingPass *pass)
{
    return CPU_CHOOSE(cpu_path(), network_descend)(state, pass);
}

static int rounded(float value, int one, int limit)
{
    return (int)lrintf(fminf(fmaxf(value * (float)one, (float)-limit), (float)limit));
}

static void export_head(const HeadState *from, NetworkHead *to)
{
    enum { WEIGHT_ONE = 1 << WEIGHT_SHIFT, SUM_ONE = WEIGHT_ONE * ACTIVATION_ONE };
    *to = (NetworkHead){.output_bias = rounded(from->output_bias, SUM_ONE, 1 << 24)};
    for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
        to->bias[unit] =
            (int16_t)(rounded(from->bias[unit], ACTIVATION_ONE, 8192) - 128 * INPUT_COUNT);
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

static void export_weights(const void *memory, void *exported)
{
    const NetworkState *state = memory;
    NetworkWeights *weights = exported;
    for (int row = 0; row < INPUT_ROWS; row++)
        for (int unit = 0; unit < NETWORK_WIDTH; unit++)
            weights->rows[row][unit % 16 * 2 + unit / 16] =
                (uint8_t)(128 + rounded(state->rows[row][unit], ACTIVATION_ONE, 127));
    for (int head = 0; head < NETWORK_HEADS; head++)
        export_head(&state->heads[head], &weights->heads[head]);
}

static float miss(const void *weights, const void *sample, int *phase)
{
    Board board = sample_board(sample);
    return reversi_sample_miss(sample, network_evaluate(weights, board, board_moves(board)), phase);
}

const Evaluator network_evaluator = {
    .name = "default",
    .kind = "reversi-network",
    .weights_size = sizeof(NetworkWeights),
    .shipped = shipped_network_weights,
    .state_size = sizeof(NetworkState),
    .sample_size = sizeof(ReversiSample),
    .start = start,
    .make_sample = reversi_make_sample,
    .learn = learn,
    .export_weights = export_weights,
    .miss = miss,
};
