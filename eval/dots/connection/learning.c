#include "eval/dots/connection/learning.h"

#include <math.h>
#include <string.h>

#include "eval/adam.h"
#include "support/cpu.h"
#include "support/system.h"

enum { BATCH = 32 };

static const float STEP = 1.5e-3F, MOMENTUM = 0.9F, MEMORY = 0.995F, DECAY = 0.02F;
static const float VALUE_SHARE = 0.5F; /* Of the loss, beside the policy's 1. */

static void randomise(void *values, size_t bytes, float deviation, Random *random)
{
    for (size_t i = 0; i < bytes / sizeof(float); i++)
        ((float *)values)[i] = deviation * random_bell(random);
}

/* The layers start small, so that each is at first close to doing nothing. The variance starts
 * high, so that the first steps are short. */
void start_connection_state(ConnectionState *state, uint64_t seed)
{
    ConnectionWeights *weights = &state->weights;
    Random random = random_stream(seed, 0);
    memset(state, 0, sizeof *state);
    randomise(weights->stem, sizeof weights->stem, 0.12F, &random);
    randomise(weights->kernels, sizeof weights->kernels, 0.02F, &random);
    randomise(weights->policy, sizeof weights->policy, 0.1F, &random);
    randomise(weights->value, sizeof weights->value, 0.02F, &random);
    for (int i = 0; i < CONNECTION_PARAMETERS; i++)
        ((float *)&state->variance)[i] = 1e-2F;
}

void mirror_kernels(const ConnectionWeights *weights, Mirrored *mirrored)
{
    for (int layer = 0; layer < LAYERS; layer++)
        for (int tap = 0; tap < TAPS; tap++)
            for (int from = 0; from < CHANNELS; from++)
                for (int to = 0; to < CHANNELS; to++)
                    mirrored->kernels[layer][TAPS - 1 - tap][to][from] =
                        weights->kernels[layer][tap][from][to];
}

/* The slope by each logit is its chance among all moves, less its chance among the winning ones. */
static float policy_loss(const Activations *activations, const ConnectionSample *sample,
                         float slopes[WINDOW_CELLS])
{
    float chances[WINDOW_BITS], wanted[WINDOW_BITS], right = 0;
    if (!sample->winning)
        return 0;
    cell_chances(activations->logits, sample->window.free, chances);
    cell_chances(activations->logits, sample->winning, wanted);
    for (uint64_t rest = sample->window.free; rest;) {
        int cell = pop_bit(&rest);
        float slope = chances[cell] - wanted[cell];
        slopes[cell_number(cell)] = fabsf(slope) > 1e-8F ? slope : 0; /* Denormals are slow. */
        right += sample->winning & bit_at(cell) ? chances[cell] : 0;
    }
    return -logf(right);
}

float add_sample_slope(const ConnectionWeights *weights, const Mirrored *mirrored,
                       const ConnectionSample *sample, ConnectionWeights *slope)
{
    Activations activations;
    _Alignas(32) float blame[FRAMED_CELLS][CHANNELS] = {0};
    float logit_slopes[WINDOW_CELLS] = {0};
    draw_planes(&sample->window, (Role)sample->mover, &activations);
    run_connection_network(weights, &activations);
    float win = 1 / (1 + expf(-fmaxf(activations.win_logit, -20)));
    float win_slope = VALUE_SHARE * (win - (sample->winning ? 1.0F : 0));
    float loss = policy_loss(&activations, sample, logit_slopes) -
                 VALUE_SHARE * logf(sample->winning ? win : 1 - win);
    slope->value_bias += win_slope;
    for (int number = 0; number < WINDOW_CELLS; number++) {
        const float *features = activations.layers[LAYERS][framed(number)];
        for (int channel = 0; channel < CHANNELS; channel++) {
            slope->policy[channel] += logit_slopes[number] * features[channel];
            slope->value[channel] += POOLING * win_slope * features[channel];
            blame[framed(number)][channel] = logit_slopes[number] * weights->policy[channel] +
                                             POOLING * win_slope * weights->value[channel];
        }
    }
    CPU_CHOOSE(cpu_path(), add_layer_slopes)(mirrored, &activations, blame, slope);
    return loss;
}

static void take_step(ConnectionState *state, const ConnectionWeights *batch_slope, float step)
{
    float *restrict weights = (float *)&state->weights;
    float *restrict momentum = (float *)&state->momentum;
    float *restrict variance = (float *)&state->variance;
    for (int i = 0; i < CONNECTION_PARAMETERS; i++) {
        float slope =
            adam_slope((Adam){MOMENTUM, MEMORY, 1e-16F}, ((const float *)batch_slope)[i] / BATCH,
                       &momentum[i], &variance[i]);
        weights[i] -= step * (slope + DECAY * weights[i]);
    }
}

static ConnectionSample draw_sample(const TrainingPass *pass, Random *random)
{
    const ConnectionSample *sample =
        (const ConnectionSample *)pass->samples + random_next(random) % pass->sample_count;
    int symmetry = random_below(random, WINDOW_SYMMETRIES);
    return (ConnectionSample){window_turned(&sample->window, symmetry),
                              cells_turned(sample->winning, symmetry), sample->mover, 0};
}

bool learn_connections(ConnectionState *state, const TrainingPass *pass)
{
    struct {
        ConnectionWeights slope;
        Mirrored mirrored;
    } *work = system_allocate(sizeof *work);
    if (!work)
        return false;
    Random random = {pass->seed};
    size_t batches = (size_t)(pass->epochs * (double)pass->sample_count / BATCH);
    for (size_t batch = 0; batch < batches; batch++) {
        memset(&work->slope, 0, sizeof work->slope);
        mirror_kernels(&state->weights, &work->mirrored);
        for (int i = 0; i < BATCH; i++) {
            ConnectionSample sample = draw_sample(pass, &random);
            add_sample_slope(&state->weights, &work->mirrored, &sample, &work->slope);
        }
        take_step(state, &work->slope, STEP * (float)pass->rate);
        progress_report(pass->progress, "learning", (double)batch / (double)batches);
    }
    system_release(work, sizeof *work);
    return true;
}
