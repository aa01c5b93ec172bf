#include "eval/dots/network/network.h"

#include <math.h>
#include <string.h>

#include "eval/dots/network/layers.h"

static const float LEAST_VARIANCE = 0.02F;

size_t dots_network_size(const Architecture *architecture)
{
    size_t slabs = (size_t)trunk_slabs(architecture);
    int layers = layer_count(architecture);
    return sizeof *architecture + kernels_before(architecture, layers, 0) * sizeof(Kernel) +
           (size_t)(layers * layer_filters(architecture)) * sizeof(Finish) + slabs * sizeof(Head) +
           sizeof(HeadBias);
}

size_t layers_size(const Architecture *architecture)
{
    size_t blocks = architecture->blocks;
    return sizeof(Layers) + (size_t)trunk_slabs(architecture) *
                                ((blocks + 1) * GRID * (2 * sizeof(Row) + sizeof(TrunkRow)) +
                                 blocks * MOST_POOLS * sizeof(Row));
}

size_t network_memory_size(const Architecture *architecture)
{
    return sizeof(NetworkMemory) + (size_t)trunk_slabs(architecture) * sizeof(SlabMemory) +
           layers_size(architecture);
}

Forecast forecast_from(NetworkMemory *memory)
{
    static const Int32x4 needed = {MAY_PLAY, OWN_AT_STAKE, ENEMY_AT_STAKE, 0}; /* By head. */
    const int empty = OWN_AT_STAKE | ENEMY_AT_STAKE;
    const Inputs *inputs = &memory->inputs;
    Outputs all = {0}, on_empty_points = {0};
    for (int i = 0; i < inputs->active.count; i++) {
        int point = inputs->active.points[i];
        Int32x4 flags = (Int32x4){0} + inputs->flags[point];
        all += select_floats((flags & needed) == needed, memory->outputs[point], (Outputs){0});
        on_empty_points +=
            select_floats((flags & empty) == empty, memory->outputs[point], (Outputs){0});
    }
    memory->total_weight = all[HEAD_POLICY];
    return (Forecast){inputs->settled + (all[HEAD_ENEMY_LOSS] - all[HEAD_OWN_LOSS]),
                      sqrtf(LEAST_VARIANCE + all[HEAD_VARIANCE]),
                      on_empty_points[HEAD_ENEMY_LOSS] - on_empty_points[HEAD_OWN_LOSS]};
}

Forecast evaluate_dots(const DotsNetwork *network, CpuPath cpu, NetworkPosition *position,
                       NetworkMemory *memory)
{
    Layers *layers = own_layers(memory, network);
    layers->has_pass = false;
    return evaluate_dots_near(network, cpu, position, memory, layers);
}

static void run_network(const DotsNetwork *network, CpuPath cpu, NetworkMemory *memory,
                        Layers *baseline)
{
#ifdef __x86_64__
    if (cpu == CPU_AVX2 && cpu_has_vnni()) {
        run_dots_network_vnni(network, memory, baseline);
        return;
    }
#endif
    CPU_CHOOSE(cpu, run_dots_network)(network, memory, baseline);
}

Forecast evaluate_dots_near(const DotsNetwork *network, CpuPath cpu, NetworkPosition *position,
                            NetworkMemory *memory, Layers *baseline)
{
    memory->seen = position = position_view(position, &memory->view);
    if (!baseline->has_pass)
        memset(&baseline->ladders, 0, sizeof baseline->ladders);
    find_inputs(position, &memory->inputs, &baseline->ladders);
    run_network(network, cpu, memory, baseline);
    return forecast_from(memory);
}

void expected_losses(const NetworkMemory *memory, Losses *losses)
{
    const NetworkPosition *position = memory->seen;
    const Inputs *inputs = &memory->inputs;
    Colour mover = position->dots.to_move;
    present_losses(position, &position->dots.field, losses);
    for (int i = 0; i < inputs->active.count; i++) {
        int point = inputs->active.points[i], cell = cell_of(&position->dots.field, point);
        if (inputs->flags[point] & OWN_AT_STAKE)
            losses->at[mover][cell] = memory->outputs[point][HEAD_OWN_LOSS];
        if (inputs->flags[point] & ENEMY_AT_STAKE)
            losses->at[opponent(mover)][cell] = memory->outputs[point][HEAD_ENEMY_LOSS];
    }
}

static float sigmoid(float logit)
{
    return 1 / (1 + expf(-logit));
}

/* Margins are whole numbers, so the bounds of a win and of a loss lie halfway between two. */
float winning_chance(Forecast forecast, double komi)
{
    float wins = sigmoid((forecast.mean - (float)(floor(komi) + 0.5)) / forecast.spread);
    float holds = sigmoid((forecast.mean - (float)(ceil(komi) - 0.5)) / forecast.spread);
    return (wins + holds) / 2;
}
