/* The Dots network as an Evaluator: its first weights, and their rounding for play. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "eval/dots/network/trainer.h"
#include "support/io/stored.h"
#include "support/system.h"

EMBED(shipped_dots_network, "eval/dots/network/network.weights");

static void start(void *memory, uint64_t seed)
{
    FloatNetwork *network =
        &((DotsTrainingState *)memset(memory, 0, sizeof(DotsTrainingState)))->network;
    Random random = {seed};
    for (int layer = 0; layer < NETWORK_LAYERS; layer++) {
        /* Each block starts by adding little. */
        float deviation = (layer && layer % 2 == 0 ? 0.3F : 1.3F) /
                          sqrtf((float)(layer_taps(layer) * CHANNELS_WIDE));
        for (int tap = 0; tap < layer_taps(layer); tap++)
            for (int input = 0; input < CHANNELS_WIDE; input++)
                for (int output = 0; output < CHANNELS_WIDE; output++)
                    network->weights[layer][tap][input][output] = deviation * random_bell(&random);
    }
    for (int head = 0; head < HEADS; head++) {
        for (int channel = 0; channel < CHANNELS_WIDE; channel++)
            network->heads[head][channel] = 0.15F * random_bell(&random);
        network->head_bias[head] = head == HEAD_POLICY ? 0 : -3;
    }
}

static int rounded(float value, float limit)
{
    return (int)lrintf(fminf(fmaxf(value, -limit), limit));
}

static float input_unit(int layer)
{
    return layer ? ACTIVATION_UNIT : PLANE_UNIT;
}

/* What a weight of 1 stands for, under a scale of 1. */
static float finest_step(int layer)
{
    return input_unit(layer) / TRUNK_UNIT / (1 << SCALE_SHIFT);
}

static void export_output(const FloatNetwork *from, int layer, int output, NetworkLayer *to)
{
    float largest = 0.01F;
    for (int tap = 0; tap < layer_taps(layer); tap++)
        for (int input = 0; input < CHANNELS_WIDE; input++)
            largest = fmaxf(largest, fabsf(from->weights[layer][tap][input][output]));
    to->scale[output] = rounded(ceilf(largest / INT8_MAX / finest_step(layer)), 1e6F);
    float step = (float)to->scale[output] * finest_step(layer);
    for (int tap = 0; tap < layer_taps(layer); tap++)
        for (int input = 0; input < CHANNELS_WIDE; input++)
            to->weights[tap][input / QUAD][output][input % QUAD] =
                (int8_t)rounded(from->weights[layer][tap][input][output] / step, INT8_MAX);
    /* Half a trunk unit turns the shift's truncation into rounding. */
    to->bias[output] =
        rounded((from->biases[layer][output] + 0.5F / TRUNK_UNIT) * input_unit(layer) / step, 1e9F);
}

static void export_weights(const void *state, void *weights)
{
    const FloatNetwork *from = &((const DotsTrainingState *)state)->network;
    DotsNetwork *to = memset(weights, 0, sizeof *to);
    for (int layer = 0; layer < NETWORK_LAYERS; layer++)
        for (int output = 0; output < CHANNELS_WIDE; output++)
            export_output(from, layer, output, &to->layers[layer]);
    for (int head = 0; head < HEADS; head++) {
        for (int channel = 0; channel < CHANNELS_WIDE; channel++)
            to->heads[head][channel] =
                (int16_t)rounded(from->heads[head][channel] * HEAD_UNIT, INT16_MAX);
        to->head_bias[head] = rounded(from->head_bias[head] * HEAD_UNIT * TRUNK_UNIT, 1e9F);
    }
}

static float stored_weight(const NetworkLayer *layer, int tap, int input, int output)
{
    int quad = input / QUAD;
    return layer->weights[tap][quad][output][input % QUAD];
}

static void import_weights(const void *weights, void *state)
{
    const DotsNetwork *from = weights;
    FloatNetwork *to = &((DotsTrainingState *)state)->network;
    for (int layer = 0; layer < NETWORK_LAYERS; layer++) {
        for (int output = 0; output < CHANNELS_WIDE; output++) {
            float step = (float)from->layers[layer].scale[output] * finest_step(layer);
            for (int tap = 0; tap < layer_taps(layer); tap++)
                for (int input = 0; input < CHANNELS_WIDE; input++)
                    to->weights[layer][tap][input][output] =
                        step * stored_weight(&from->layers[layer], tap, input, output);
            to->biases[layer][output] =
                step * (float)from->layers[layer].bias[output] / input_unit(layer) -
                0.5F / TRUNK_UNIT;
        }
    }
    for (int head = 0; head < HEADS; head++) {
        for (int channel = 0; channel < CHANNELS_WIDE; channel++)
            to->heads[head][channel] = (float)from->heads[head][channel] / HEAD_UNIT;
        to->head_bias[head] = (float)from->head_bias[head] / (HEAD_UNIT * TRUNK_UNIT);
    }
}

static float miss(const void *weights, const void *bytes, int *phase)
{
    const DotsSample *sample = bytes;
    struct {
        ForcedPosition position;
        NetworkMemory network;
    } *memory = system_allocate(sizeof *memory);
    *phase = min_int(GAME_PHASES * sample->move_count / (sample->width * sample->height),
                     GAME_PHASES - 1);
    if (!memory)
        return 0;
    replay_sample(sample, 0, &memory->position);
    float mean = evaluate_dots(weights, cpu_path(), &memory->position, &memory->network).mean;
    system_release(memory, sizeof *memory);
    return mean - sample->margin;
}

const Evaluator dots_network_evaluator = {
    .name = "default",
    .kind = "dots-network",
    .weights_size = sizeof(DotsNetwork),
    .shipped = shipped_dots_network,
    .state_size = sizeof(DotsTrainingState),
    .is_sample = is_dots_sample,
    .start = start,
    .import_weights = import_weights,
    .learn = train_dots_network,
    .export_weights = export_weights,
    .miss = miss,
};
