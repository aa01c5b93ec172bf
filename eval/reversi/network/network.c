/* The network as an Evaluator: its first weights, and their rounding for play. */
#include <math.h>

#include "eval/reversi/network/network_state.h"
#include "eval/reversi/network/tied_rows.h"
#include "support/cpu.h"
#include "support/io/stored.h"
#include "support/system.h"

/* The light build is for the web page, where it holds the rules and plays Dots. */
#ifdef CORDON_LIGHT
#define shipped_network_weights NULL
#else
EMBED(shipped_network_weights, "eval/reversi/network/network.weights");
#endif

/* All heads start alike, so that they ask the same of the rows that they share. */
static void start(void *state, uint64_t seed)
{
    Random random = {seed};
    HeadState head = head_state(state, 0);
    memset(head.bias, 0, HEAD_STATE_SIZE);
    for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
        head.bias[unit] = 0.1F * random_bell(&random);
        head.linear[unit] = 0.1F * random_bell(&random);
    }
    float spread = sqrtf(2 / (float)NETWORK_WIDTH);
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        for (int unit = 0; unit < NETWORK_WIDTH; unit++)
            head.hidden[i * NETWORK_WIDTH + unit] = spread * random_bell(&random);
        head.top->hidden_bias[i] = 0.1F;
        head.top->output[i] = i % 2 ? 0.3F : -0.3F;
    }
    for (int i = 1; i < NETWORK_HEADS; i++)
        memcpy(head_state(state, i).bias, head.bias, HEAD_STATE_SIZE);
    for (size_t row = 0; row < ROW_COUNT; row++)
        for (int unit = 0; unit < NETWORK_WIDTH; unit++)
            row_state(state, row)[unit] = 0.003F * random_bell(&random);
}

static int rounded(float value, int one, int limit)
{
    return (int)lrintf(fminf(fmaxf(value * (float)one, (float)-limit), (float)limit));
}

enum { SUM_OF_ZEROS = 2 * FULL_ZERO + (INPUT_COUNT - 2) * PATTERN_ZERO };

static void export_head(HeadState from, NetworkHead to)
{
    enum { WEIGHT_ONE = 1 << WEIGHT_SHIFT, SUM_ONE = WEIGHT_ONE * ACTIVATION_ONE };
    *to.top = (HeadTop){.output_bias = rounded(from.top->output_bias, SUM_ONE, 1 << 24),
                        .has_uncertainty = from.top->has_uncertainty};
    for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
        to.bias[unit] = (int16_t)(rounded(from.bias[unit], ACTIVATION_ONE, 8192) - SUM_OF_ZEROS);
        to.linear[unit] = (int16_t)rounded(from.linear[unit], WEIGHT_ONE, INT16_MAX);
        for (int i = 0; i < NETWORK_HIDDEN; i++)
            to.hidden[unit / 2][i][unit % 2] =
                (int16_t)rounded(from.hidden[i * NETWORK_WIDTH + unit], WEIGHT_ONE, INT16_MAX);
    }
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        to.top->hidden_bias[i] =
            rounded(from.top->hidden_bias[i], SUM_ONE, 1 << 24) + WEIGHT_ONE / 2;
        to.top->output[i] = (int16_t)rounded(from.top->output[i], WEIGHT_ONE, INT16_MAX);
    }
}

static void export_weights(const void *state, void *weights)
{
    uint8_t *bytes = weights;
    for (unsigned row = 0; row < ROW_COUNT; row++, bytes += NETWORK_WIDTH) {
        const float *from = row_state(state, tied_row(row));
        int zero = row_zero(row);
        for (int unit = 0; unit < NETWORK_WIDTH; unit++)
            bytes[byte_of_unit(unit)] =
                (uint8_t)(zero + rounded(from[unit], ACTIVATION_ONE, zero - 1));
    }
    for (int head = 0; head < NETWORK_HEADS; head++)
        export_head(head_state(state, head), head_at(weights, head));
}

static void import_head(NetworkHead from, HeadState to)
{
    const float weight_one = 1 << WEIGHT_SHIFT, sum_one = weight_one * ACTIVATION_ONE;
    to.top->output_bias = (float)from.top->output_bias / sum_one;
    to.top->has_uncertainty = from.top->has_uncertainty;
    for (int unit = 0; unit < NETWORK_WIDTH; unit++) {
        to.bias[unit] = (float)(from.bias[unit] + SUM_OF_ZEROS) / ACTIVATION_ONE;
        to.linear[unit] = (float)from.linear[unit] / weight_one;
        for (int i = 0, pair = unit / 2; i < NETWORK_HIDDEN; i++)
            to.hidden[i * NETWORK_WIDTH + unit] =
                (float)from.hidden[pair][i][unit % 2] / weight_one;
    }
    for (int i = 0; i < NETWORK_HIDDEN; i++) {
        to.top->hidden_bias[i] = ((float)from.top->hidden_bias[i] - weight_one / 2) / sum_one;
        to.top->output[i] = (float)from.top->output[i] / weight_one;
    }
}

static void import_weights(const void *weights, void *state)
{
    const uint8_t *bytes = weights;
    for (unsigned row = 0; row < ROW_COUNT; row++, bytes += NETWORK_WIDTH)
        for (int unit = 0; unit < NETWORK_WIDTH; unit++)
            row_state(state, row)[unit] =
                (float)(bytes[byte_of_unit(unit)] - row_zero(row)) / ACTIVATION_ONE;
    for (int head = 0; head < NETWORK_HEADS; head++)
        import_head(head_at(weights, head), head_state(state, head));
}

static bool learn(void *state, const TrainingPass *pass)
{
    return CPU_CHOOSE(cpu_path(), network_descend)(state, pass);
}

static float miss(const void *weights, const void *sample, int *phase)
{
    Board board = sample_board(sample);
    return reversi_sample_miss(sample, network_judge(weights, board, board_moves(board)).score,
                               phase);
}

/* All searches of the process share one copy. */
static const void *shipped(void)
{
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static void *unpacked;
    pthread_mutex_lock(&lock);
    if (!unpacked) {
        unpacked = system_allocate(WEIGHTS_SIZE);
        if (unpacked)
            unpack_weights(stored_embedded(shipped_network_weights).payload, unpacked);
    }
    const void *weights = unpacked;
    pthread_mutex_unlock(&lock);
    return weights;
}

static const Packing PACKING = {PACKED_SIZE, pack_weights, unpack_weights, shipped};

const Evaluator network_evaluator = {
    .name = "default",
    .kind = {"reversi-access", 1, NULL},
    .samples_kind = {"reversi-network-samples", 1, NULL},
    .weights_size = WEIGHTS_SIZE,
    .packing = &PACKING,
    .shipped = shipped_network_weights,
    .state_size = STATE_SIZE,
    .sample_size = sizeof(ReversiSample),
    .start = start,
    .import_weights = import_weights,
    .make_sample = reversi_make_sample,
    .learn = learn,
    .export_weights = export_weights,
    .miss = miss,
};
