/* WebAssembly and the portable path skip the pairs and quads of channels that are all zero. So
 * channels that tend to be zero together are moved side by side. */
#include <stdlib.h>

#include "eval/dots/network/learning/trainer.h"

enum { WATCHED_SAMPLES = 256, WATCHED_POINTS = 64 };

/* By sample, a bit for each watched point where a channel was not zero. */
typedef struct {
    uint64_t bits[WATCHED_SAMPLES];
} ChannelUse;

/* A *stream* is a set of channels with an order of its own. Stream 0 is the trunk, which all even
 * layers write. Each odd layer writes another. */
static int stream_of(int layer)
{
    return layer % 2 ? 1 + layer / 2 : 0;
}

static ChannelUse *use_of_slab(ChannelUse *uses, const DotsNetwork *network, int stream, int slab)
{
    return uses + ((ptrdiff_t)stream * trunk_slabs(network) + slab) * SLAB;
}

static void watch_sample(const DotsNetwork *network, int sample, Backpropagation *memory,
                         ChannelUse *uses)
{
    const Layers *layers = own_layers(memory->network, network);
    for (int i = 0; layers->active.count && i < WATCHED_POINTS; i++) {
        int point = layers->active.points[random_below(&memory->random, layers->active.count)];
        int trunk_layer = 2 * random_below(&memory->random, layers->blocks);
        for (int stream = 0; stream <= layers->blocks; stream++) {
            int layer = stream ? 2 * stream - 1 : trunk_layer;
            for (int slab = 0; slab < layers->slabs; slab++) {
                const uint8_t *row = layer_input(layers, layer + 1, slab)[point];
                ChannelUse *use = use_of_slab(uses, network, stream, slab);
                for (int channel = 0; channel < SLAB; channel++)
                    use[channel].bits[sample] |= row[channel] ? bit_at(i) : 0;
            }
        }
    }
}

/* How often a channel's quad, and each of its pairs, cannot be skipped. A quad stands for two. */
static int work_at(const ChannelUse *use, int channel)
{
    const ChannelUse *quad = use + (channel - channel % QUAD);
    int work = 0;
    for (int i = 0; i < WATCHED_SAMPLES; i++) {
        uint64_t even = quad[0].bits[i] | quad[2].bits[i], odd = quad[1].bits[i] | quad[3].bits[i];
        work += count_bits(even) + count_bits(odd) + 2 * count_bits(even | odd);
    }
    return work;
}

static void swap_uses(ChannelUse *use, int a, int b)
{
    ChannelUse kept = use[a];
    use[a] = use[b];
    use[b] = kept;
}

static bool swap_if_better(ChannelUse *use, int a, int b)
{
    int before = work_at(use, a) + work_at(use, b);
    swap_uses(use, a, b);
    if (work_at(use, a) + work_at(use, b) < before)
        return true;
    swap_uses(use, a, b);
    return false;
}

static void swap_floats(float *a, float *b)
{
    float kept = *a;
    *a = *b;
    *b = kept;
}

static void swap_columns(FloatRow *rows, int count, int a, int b)
{
    for (int row = 0; row < count; row++)
        swap_floats(&rows[row][a], &rows[row][b]);
}

/* Swaps two of a layer's outputs, both where they are written and where they are read. */
static void swap_outputs(FloatNetwork network, int layer, int slab, int a, int b)
{
    const Architecture *architecture = network.architecture;
    int rows = input_slabs(architecture, layer) * ALL_TAPS * SLAB;
    for (int kind = 0; kind < (architecture->has_experts ? POINT_KINDS : 1); kind++) {
        int filter = filter_for(architecture, kind, slab);
        swap_columns((FloatRow *)float_kernels(network, layer, filter), rows, a, b);
        swap_columns((FloatRow *)float_biases(network, layer, filter), 1, a, b);
    }
    if (layer + 1 == layer_count(architecture)) {
        swap_columns(float_heads(network, slab), HEADS, a, b);
        return;
    }
    for (int filter = 0; filter < layer_filters(architecture); filter++) {
        FloatKernel *reader = float_kernels(network, layer + 1, filter) + slab;
        for (int tap = 0; tap < ALL_TAPS; tap++)
            for (int output = 0; output < SLAB; output++)
                swap_floats(&(*reader)[tap][a][output], &(*reader)[tap][b][output]);
    }
}

static void swap_channels(void *state, int stream, int slab, int a, int b)
{
    for (int part = 0; part < STATE_PARTS; part++)
        for (int layer = 0; layer < layer_count(state); layer++)
            if (stream_of(layer) == stream)
                swap_outputs(part_of_state(state, part), layer, slab, a, b);
}

static void order_slab(void *state, int stream, int slab, ChannelUse *use)
{
    for (bool has_improved = true; has_improved;) {
        has_improved = false;
        for (int a = 0; a < SLAB; a++) {
            for (int b = 0; b < a; b++) {
                if (swap_if_better(use, a, b)) {
                    swap_channels(state, stream, slab, a, b);
                    has_improved = true;
                }
            }
        }
    }
}

bool order_channels(void *state, const DotsNetwork *network, const DotsSample *const *samples,
                    size_t count, Backpropagation *memory)
{
    ChannelUse *uses = calloc((size_t)(1 + network->blocks) * network->width, sizeof *uses);
    if (!uses)
        return false;
    for (int i = 0; i < WATCHED_SAMPLES && (size_t)i < count; i++) {
        sample_loss(network, samples[i], (uint64_t)i, memory);
        watch_sample(network, i, memory, uses);
    }
    for (int stream = 0; stream <= (int)network->blocks; stream++)
        for (int slab = 0; slab < trunk_slabs(network); slab++)
            order_slab(state, stream, slab, use_of_slab(uses, network, stream, slab));
    free(uses);
    return true;
}
