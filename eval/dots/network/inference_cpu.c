/* A pass of the network: a full one, or one from a baseline. */
#include "eval/dots/network/convolution.h"
#include "eval/dots/network/difference.h"

/* All that a tap of the field can reach. */
static void clear_grid(const Inputs *inputs, Row *grid)
{
    for (int y = ORIGIN - REACHES; y < ORIGIN + inputs->height + REACHES; y++)
        memset(grid + point_of(ORIGIN - REACHES, y), 0,
               sizeof(Row) * (size_t)(inputs->width + 2 * REACHES));
}

static LayerInput input_of_layer(const DotsNetwork *network, const Inputs *inputs,
                                 const Layers *layers, int layer)
{
    LayerInput input = {layer, input_slabs(network, layer),
                        .pools = layer % 2 ? layer_pools(inputs, layer) : NULL};
    for (int slab = 0; slab < input.slabs; slab++)
        input.rows[slab] = layer ? layer_input(layers, layer, slab) : inputs->planes;
    return input;
}

static void start_pass(const DotsNetwork *network, const Inputs *inputs, Layers *layers)
{
    layers->has_pass = true;
    layers->slabs = trunk_slabs(network);
    layers->blocks = (int)network->blocks;
    layers->active = inputs->active;
    memcpy(layers->kinds, inputs->kinds, sizeof layers->kinds);
    for (int reach = 0; reach < REACHES; reach++)
        memcpy(layers->pool_of[reach], inputs->pools[reach].of, sizeof layers->pool_of[reach]);
    for (int layer = 0; layer < layer_count(network); layer++)
        for (int slab = 0; slab < input_slabs(network, layer); slab++)
            clear_grid(inputs, layer_input(layers, layer, slab));
    Row *planes = layer_input(layers, 0, 0);
    for (int i = 0; i < inputs->active.count; i++)
        memcpy(planes[inputs->active.points[i]], inputs->planes[inputs->active.points[i]],
               sizeof(Row));
}

static void copy_outputs(const PointList *list, const Outputs *from, Outputs *to)
{
    for (int i = 0, count = list->count; i < count; i++)
        to[list->points[i]] = from[list->points[i]];
}

static void run_fully(const DotsNetwork *network, NetworkMemory *memory, Layers *layers)
{
    const Inputs *inputs = &memory->inputs;
    start_pass(network, inputs, layers);
    for (int layer = 0; layer < layer_count(network); layer++) {
        LayerInput input = input_of_layer(network, inputs, layers, layer);
        for (int slab = 0; input.pools && slab < input.slabs; slab++) {
            find_pool_rows(input.pools, input.rows[slab], pool_rows(layers, layer / 2, slab));
            input.pool_rows[slab] = pool_rows(layers, layer / 2, slab);
        }
        for (int slab = 0; slab < layers->slabs; slab++) {
            LayerOutput output = {.activations = layer_input(layers, layer + 1, slab)};
            if (layer % 2 == 0) {
                output.trunk_before = layer ? trunk_after(layers, layer / 2 - 1, slab) : NULL;
                output.trunk = trunk_after(layers, layer / 2, slab);
            }
            convolve(network, slab, &input, output, &inputs->active, &inputs->runs, memory);
        }
    }
    const TrunkRow *trunks[MOST_SLABS];
    for (int slab = 0; slab < trunk_slabs(network); slab++)
        trunks[slab] = trunk_after(layers, layers->blocks, slab);
    run_heads(network, trunks, &inputs->active, memory->outputs);
    copy_outputs(&inputs->active, memory->outputs, layers->outputs);
    find_lenience(memory, layers->lenience);
}

/* The points whose rows are written over in a layer's output: those that may have changed, and then
 * those that are gone. */
typedef struct {
    int layer, changed;
    PointList list;
} Patch;

static void start_patch(Patch *patch, int layer, const Difference *difference, Layers *baseline,
                        NetworkMemory *memory)
{
    const PointList *changed = layer % 2 ? &difference->fresh : &difference->touched,
                    *gone = &difference->gone;
    uint16_t *points = patch->list.points;
    int count = patch->list.count = changed->count + gone->count;
    patch->layer = layer;
    patch->changed = changed->count;
    memcpy(points, changed->points, sizeof *points * (size_t)changed->count);
    memcpy(points + changed->count, gone->points, sizeof *points * (size_t)gone->count);
    for (int slab = 0; slab < baseline->slabs; slab++) {
        Row *rows = layer_input(baseline, layer + 1, slab),
            *saved = slab_memory(memory, slab)->saved[layer % 2];
        for (int i = 0; i < count; i++)
            memcpy(saved[i], rows[points[i]], sizeof(Row));
        for (int i = changed->count; i < count; i++)
            memset(rows[points[i]], 0, sizeof(Row));
    }
}

static void measure_patch(const Patch *patch, const Layers *baseline, NetworkMemory *memory,
                          Difference *difference)
{
    for (int slab = 0; slab < baseline->slabs; slab++)
        note_changes(difference, patch->list.points, patch->changed,
                     layer_input(baseline, patch->layer + 1, slab),
                     slab_memory(memory, slab)->saved[patch->layer % 2]);
}

static void undo_patch(const Patch *patch, Layers *baseline, NetworkMemory *memory)
{
    for (int slab = 0; slab < baseline->slabs; slab++) {
        Row *rows = layer_input(baseline, patch->layer + 1, slab);
        const Row *saved = slab_memory(memory, slab)->saved[patch->layer % 2];
        for (int i = 0, count = patch->list.count; i < count; i++)
            memcpy(rows[patch->list.points[i]], saved[i], sizeof(Row));
    }
}

/* Readies a slab of the trunk for a block's second layer. The first `old_count` touched points keep
 * their difference so far, and those that are not worked out gain what they gained in the baseline.
 * The others start from the baseline. */
static void carry_trunk(const Layers *baseline, int layer, int slab, const Difference *difference,
                        int old_count, TrunkRow *trunk)
{
    const TrunkRow *before = trunk_after(baseline, layer / 2 - 1, slab),
                   *after = trunk_after(baseline, layer / 2, slab);
    Row *output = layer_input(baseline, layer + 1, slab);
    const uint16_t *touched = difference->touched.points;
    uint16_t stale[MAX_POINTS];
    int count = 0;
    for (int i = 0; i < old_count; i++) {
        stale[count] = touched[i];
        count += difference->is_fresh[touched[i]] ? 0 : 1;
    }
    for (int i = 0; i < count; i++) {
        int point = stale[i];
        Wrapping *values = (Wrapping *)trunk[point];
#pragma GCC unroll 8
        for (int part = 0; part < PARTS; part++)
            values[part] +=
                ((const Wrapping *)after[point])[part] - ((const Wrapping *)before[point])[part];
        narrow_row(values, output[point]);
    }
    for (int i = old_count; i < difference->touched.count; i++)
        memcpy(trunk[touched[i]], before[touched[i]], sizeof(TrunkRow));
}

static void run_layer_partly(const DotsNetwork *network, int layer, NetworkMemory *memory,
                             Layers *baseline, Difference *difference, Patch *patch)
{
    LayerInput input = input_of_layer(network, &memory->inputs, baseline, layer);
    for (int slab = 0; input.pools && slab < input.slabs; slab++) {
        Row *rows = slab_memory(memory, slab)->pools;
        find_pool_rows(input.pools, input.rows[slab], rows);
        input.pool_rows[slab] = rows;
        compare_pools(difference, input.pools, rows, baseline->pool_of[layer_reach(layer) - 1],
                      pool_rows(baseline, layer / 2, slab));
    }
    choose_fresh_points(difference, &memory->inputs, baseline, layer);
    int old_count = difference->touched.count;
    if (layer % 2 == 0)
        touch_fresh_points(difference);
    start_patch(patch, layer, difference, baseline, memory);
    for (int slab = 0; slab < baseline->slabs; slab++) {
        TrunkRow *trunk = layer % 2 ? NULL : slab_memory(memory, slab)->trunk;
        LayerOutput output = {layer_input(baseline, layer + 1, slab), layer ? trunk : NULL, trunk};
        if (output.trunk_before)
            carry_trunk(baseline, layer, slab, difference, old_count, trunk);
        convolve(network, slab, &input, output, &difference->fresh, &difference->fresh_runs,
                 memory);
    }
}

static void run_partly(const DotsNetwork *network, NetworkMemory *memory, Layers *baseline)
{
    Difference difference;
    Patch patches[2];
    compare_planes(&difference, &memory->inputs, baseline);
    for (int layer = 0; layer < layer_count(network); layer++) {
        const Patch *input = &patches[1 - layer % 2];
        if (layer)
            measure_patch(input, baseline, memory, &difference);
        run_layer_partly(network, layer, memory, baseline, &difference, &patches[layer % 2]);
        if (layer)
            undo_patch(input, baseline, memory);
    }
    const TrunkRow *trunks[MOST_SLABS];
    for (int slab = 0; slab < trunk_slabs(network); slab++)
        trunks[slab] = slab_memory(memory, slab)->trunk;
    copy_outputs(&memory->inputs.active, baseline->outputs, memory->outputs);
    run_heads(network, trunks, &difference.touched, memory->outputs);
}

void PER_CPU(run_dots_network)(const DotsNetwork *network, NetworkMemory *memory, Layers *layers)
{
    (layers->has_pass ? run_partly : run_fully)(network, memory, layers);
}
