/* The Dots network as an Evaluator. */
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

static void export_weights(const void *state, void *weights)
{
    export_network(&((const DotsTrainingState *)state)->network, weights);
}

static void import_weights(const void *weights, void *state)
{
    import_network(weights, &((DotsTrainingState *)state)->network);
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
