/* The Dots network as an Evaluator. */
#include <math.h>
#include <string.h>

#include "eval/dots/network/learning/trainer.h"
#include "support/io/stored.h"
#include "support/system.h"

EMBED(shipped_dots_network, "eval/dots/network/network.weights");

static void start_filter(FloatNetwork network, int layer, int filter, Random *random)
{
    int slabs = input_slabs(network.architecture, layer);
    /* Each block starts by adding little. */
    float deviation =
        (layer && layer % 2 == 0 ? 0.3F : 1.3F) / sqrtf((float)(layer_taps(layer) * slabs * SLAB));
    for (int from = 0; from < slabs; from++)
        for (int tap = 0; tap < layer_taps(layer); tap++)
            for (int input = 0; input < SLAB; input++)
                for (int output = 0; output < SLAB; output++)
                    float_kernels(network, layer, filter)[from][tap][input][output] =
                        deviation * random_bell(random);
}

static void start(void *state, uint64_t seed)
{
    FloatNetwork network = part_of_state(state, STATE_WEIGHTS);
    Random random = {seed};
    for (int layer = 0; layer < layer_count(state); layer++)
        for (int filter = 0; filter < layer_filters(state); filter++)
            start_filter(network, layer, filter, &random);
    for (int slab = 0; slab < trunk_slabs(state); slab++) {
        for (int head = 0; head < HEADS; head++)
            for (int channel = 0; channel < SLAB; channel++)
                float_heads(network, slab)[head][channel] = 0.15F * random_bell(&random);
    }
    for (int head = 0; head < HEADS; head++)
        float_head_bias(network)[head] = head == HEAD_POLICY ? 0 : -3;
}

static void export_weights(const void *state, void *weights)
{
    export_network(part_of_state(state, STATE_WEIGHTS), weights);
}

static void import_weights(const void *weights, void *state)
{
    import_network(weights, part_of_state(state, STATE_WEIGHTS));
}

static bool measure(const void *weights, const void *samples, size_t count, Measurement *measured)
{
    Backpropagation *memory = backpropagation_new(weights);
    const char *next = samples;
    for (size_t i = 0; memory && i < count; i++) {
        const DotsSample *sample = (const DotsSample *)next;
        SampleLoss loss = sample_loss(weights, sample, i, memory);
        float mean = forecast_from(memory->network).mean;
        int phase = GAME_PHASES * sample->move_count / (sample->width * sample->height);
        measure_miss(measured, min_int(phase, GAME_PHASES - 1), mean - sample->margin);
        measured->loss += (loss.policy + loss.points + loss.margin + loss.result) / (double)count;
        next += sample->size;
    }
    bool had_memory = memory != NULL;
    backpropagation_free(memory);
    return had_memory;
}

static bool allows(const Architecture *architecture, Error *error)
{
    if (!architecture->width || architecture->width % SLAB ||
        architecture->width > MOST_SLABS * SLAB)
        return FAIL(error, "the width must be a multiple of %d, up to %d", SLAB, MOST_SLABS * SLAB);
    if (!architecture->blocks || architecture->blocks > MOST_BLOCKS)
        return FAIL(error, "a network has 1 to %d blocks", MOST_BLOCKS);
    return (architecture->inputs == NETWORK_INPUTS && architecture->has_experts <= 1) ||
           FAIL(error, "it reads inputs that only a newer cordon has");
}

static size_t state_size(const Architecture *architecture)
{
    return sizeof *architecture + STATE_PARTS * float_network_size(architecture);
}

static const Scaling SCALING = {
    .first = {.width = SLAB, .blocks = 6, .inputs = NETWORK_INPUTS},
    .allows = allows,
    .weights_size = dots_network_size,
    .state_size = state_size,
};

/* Version 1 is the same but for the Architecture at its start. */
static bool add_architecture(Stored *weights, Error *error)
{
    Stored whole;
    if (!stored_allocate(&whole, &dots_network_evaluator.kind,
                         sizeof SCALING.first + weights->size))
        return FAIL_MEMORY(error);
    memcpy(whole.owned, &SCALING.first, sizeof SCALING.first);
    memcpy((Architecture *)whole.owned + 1, weights->payload, weights->size);
    stored_free(weights);
    *weights = whole;
    return true;
}

const Evaluator dots_network_evaluator = {
    .name = "default",
    .kind = {"dots-network", 2, add_architecture},
    .samples_kind = {"dots-network-samples", 2, mark_forced_captures},
    .scaling = &SCALING,
    .shipped = shipped_dots_network,
    .is_sample = is_dots_sample,
    .start = start,
    .import_weights = import_weights,
    .learn = train_dots_network,
    .export_weights = export_weights,
    .measure = measure,
};
