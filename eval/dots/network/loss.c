/* What the Dots network is trained to make small. */
#include <math.h>
#include <string.h>

#include "eval/dots/network/trainer.h"
#include "games/dots/symmetry.h"

/* Beside the policy's cross-entropy. Set by judgement. */
static const float POINT_WEIGHT = 0.5F, MARGIN_WEIGHT = 0.06F, RESULT_WEIGHT = 0.3F;
static const float LARGEST_MISS = 3; /* In dots. Beyond it the margin's loss is linear (Huber). */

static float softplus(float value)
{
    return value > 20 ? value : log1pf(expf(value));
}

static float policy_loss(const DotsSample *sample, int symmetry, Backpropagation *memory)
{
    const Inputs *inputs = &memory->network.inputs;
    float top = -INFINITY, total = 0, mass = 0, loss = 0;
    for (int row = 1; row <= inputs->count; row++)
        if (inputs->flags[row] & MAY_PLAY)
            top = fmaxf(top, memory->network.logits[row][HEAD_POLICY]);
    for (int row = 1; row <= inputs->count; row++)
        total += inputs->flags[row] & MAY_PLAY
                     ? expf(memory->network.logits[row][HEAD_POLICY] - top)
                     : 0;
    for (int i = 0; i < sample->target_count; i++) {
        PolicyTarget target = sample_targets(sample)[i];
        int row =
            row_of(inputs, turned_point(target.point, sample->width, sample->height, symmetry));
        if (!(inputs->flags[row] & MAY_PLAY))
            continue;
        float share = (float)target.share / UINT16_MAX;
        memory->logit_gradient[row][HEAD_POLICY] -= share;
        mass += share;
        loss += share * (logf(total) + top - memory->network.logits[row][HEAD_POLICY]);
    }
    for (int row = 1; row <= inputs->count; row++)
        if (inputs->flags[row] & MAY_PLAY)
            memory->logit_gradient[row][HEAD_POLICY] +=
                mass * expf(memory->network.logits[row][HEAD_POLICY] - top) / total;
    return loss;
}

/* Each point's cross-entropy, and the miss of their sum. */
static float margin_loss(const DotsSample *sample, int symmetry, Forecast forecast,
                         Backpropagation *memory)
{
    const Inputs *inputs = &memory->network.inputs;
    const Field *field = &memory->position.dots.field;
    float miss = forecast.mean - sample->margin,
          slope = fmaxf(fminf(miss, LARGEST_MISS), -LARGEST_MISS);
    float loss = MARGIN_WEIGHT * slope * (miss - slope / 2);
    for (int row = 1; row <= inputs->count; row++) {
        int point = turned_point(inputs->points[row], field->width, field->height,
                                 inverse_symmetry(symmetry));
        int cell = (point_y(point) - ORIGIN) * sample->width + point_x(point) - ORIGIN;
        for (int side = 0; side < 2; side++) {
            if (!(inputs->flags[row] & (side ? ENEMY_AT_STAKE : OWN_AT_STAKE)))
                continue;
            float logit = memory->network.logits[row][HEAD_OWN_LOSS + side],
                  chance = sigmoid(logit);
            float target = (float)sample_losses(sample, (Colour)(sample->mover ^ side))[cell] / 255;
            loss += POINT_WEIGHT * (softplus(logit) - target * logit);
            memory->logit_gradient[row][HEAD_OWN_LOSS + side] =
                POINT_WEIGHT * (chance - target) +
                MARGIN_WEIGHT * (side ? slope : -slope) * chance * (1 - chance);
        }
    }
    return loss;
}

/* The surprise at the game's result. It trains only the spread. */
static float result_loss(const DotsSample *sample, Forecast forecast, Backpropagation *memory)
{
    float distance = fabsf(sample->result - forecast.mean) / forecast.spread;
    float by_variance =
        (1 - fminf(distance * tanhf(distance / 2), 10)) / (2 * forecast.spread * forecast.spread);
    for (int row = 1; row <= memory->network.inputs.count; row++)
        memory->logit_gradient[row][HEAD_VARIANCE] =
            RESULT_WEIGHT * by_variance * variance_from(memory->network.logits[row][HEAD_VARIANCE]);
    return RESULT_WEIGHT * (logf(forecast.spread) + distance + 2 * softplus(-distance));
}

float add_sample_gradient(const RoundedNetwork *network, const DotsSample *sample, uint64_t seed,
                          Backpropagation *memory, FloatNetwork *gradient)
{
    CpuPath cpu = cpu_path();
    int symmetry = (int)(seed % FIELD_SYMMETRIES);
    memory->random = (Random){seed};
    memory->network.keeps_layers = true;
    replay_sample(sample, symmetry, &memory->position);
    Forecast forecast = evaluate_dots(&network->forward, cpu, &memory->position, &memory->network);
    memset(memory->logit_gradient, 0,
           sizeof memory->logit_gradient[0] * (size_t)(memory->network.inputs.count + 1));
    float loss =
        margin_loss(sample, symmetry, forecast, memory) + result_loss(sample, forecast, memory);
    if (sample->target_count)
        loss += policy_loss(sample, symmetry, memory);
    CPU_CHOOSE(cpu, dots_backward)(network, memory, gradient);
    return loss;
}
