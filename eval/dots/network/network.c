#include "eval/dots/network/network.h"

#include <math.h>

static const float LEAST_VARIANCE = 0.02F, LARGEST_LOGIT = 30;

float sigmoid(float logit)
{
    return 1 / (1 + expf(logit < -LARGEST_LOGIT ? LARGEST_LOGIT : -logit));
}

float variance_from(float logit)
{
    return expf(logit < 4 ? logit : 4);
}

Forecast forecast_from(const Inputs *inputs, const float (*logits)[HEADS])
{
    float mean = inputs->settled, variance = LEAST_VARIANCE, on_empty_points = 0;
    for (int row = 1; row <= inputs->count; row++) {
        bool is_own = inputs->flags[row] & OWN_AT_STAKE,
             is_enemy = inputs->flags[row] & ENEMY_AT_STAKE;
        float gain = (is_enemy ? sigmoid(logits[row][HEAD_ENEMY_LOSS]) : 0) -
                     (is_own ? sigmoid(logits[row][HEAD_OWN_LOSS]) : 0);
        mean += gain;
        on_empty_points += is_own && is_enemy ? gain : 0;
        variance += variance_from(logits[row][HEAD_VARIANCE]);
    }
    return (Forecast){mean, sqrtf(variance), on_empty_points};
}

Forecast evaluate_dots(const DotsNetwork *network, CpuPath cpu, ForcedPosition *position,
                       NetworkMemory *memory)
{
    return evaluate_dots_near(network, cpu, position, memory, NULL);
}

Forecast evaluate_dots_near(const DotsNetwork *network, CpuPath cpu, ForcedPosition *position,
                            NetworkMemory *memory, Baseline *baseline)
{
    find_inputs(position, &memory->inputs);
    CPU_CHOOSE(cpu, run_dots_network)(network, memory, baseline);
    return forecast_from(&memory->inputs, memory->logits);
}

void expected_losses(const ForcedPosition *position, const NetworkMemory *memory, Losses *losses)
{
    const Inputs *inputs = &memory->inputs;
    Colour mover = position->dots.to_move;
    present_losses(position, &position->dots.field, losses);
    for (int row = 1; row <= inputs->count; row++) {
        int cell = cell_of(&position->dots.field, inputs->points[row]);
        if (inputs->flags[row] & OWN_AT_STAKE)
            losses->at[mover][cell] = sigmoid(memory->logits[row][HEAD_OWN_LOSS]);
        if (inputs->flags[row] & ENEMY_AT_STAKE)
            losses->at[opponent(mover)][cell] = sigmoid(memory->logits[row][HEAD_ENEMY_LOSS]);
    }
}

/* Margins are whole numbers, so the bounds of a win and of a loss lie halfway between two. */
float winning_chance(Forecast forecast, double komi)
{
    float wins = sigmoid((forecast.mean - (float)(floor(komi) + 0.5)) / forecast.spread);
    float holds = sigmoid((forecast.mean - (float)(ceil(komi) - 0.5)) / forecast.spread);
    return (wins + holds) / 2;
}
