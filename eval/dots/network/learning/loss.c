/* What the Dots network is trained to make small. */
#include <float.h>
#include <math.h>
#include <string.h>

#include "eval/dots/network/learning/trainer.h"
#include "games/dots/symmetry.h"

/* A whole field's losses have five times the slope of its policy, which they would drown. */
static const float POLICY_WEIGHT = 3, POINT_WEIGHT = 0.5F, MARGIN_WEIGHT = 0.06F,
                   RESULT_WEIGHT = 0.3F;
static const float LARGEST_MISS = 3; /* In dots. Beyond it the margin's loss is linear (Huber). */

static float policy_loss(const DotsSample *sample, int symmetry, Backpropagation *memory)
{
    const Inputs *inputs = &memory->network->inputs;
    float mass = 0, loss = 0;
    for (int i = 0; i < sample->target_count; i++) {
        PolicyTarget target = sample_targets(sample)[i];
        int point = turned_point(target.point, sample->width, sample->height, symmetry);
        if (!(inputs->flags[point] & MAY_PLAY))
            continue;
        float share = POLICY_WEIGHT * (float)target.share / UINT16_MAX;
        memory->logit_gradient[point][HEAD_POLICY] -= share;
        mass += share;
        loss -= share * (logf(memory->network->outputs[point][HEAD_POLICY]) -
                         logf(memory->network->total_weight));
    }
    for (int i = 0; i < inputs->active.count; i++) {
        int point = inputs->active.points[i];
        memory->logit_gradient[point][HEAD_POLICY] += mass * prior_at(memory->network, point);
    }
    return loss;
}

static float cross_entropy(float target, float chance)
{
    return -target * logf(chance) - (1 - target) * logf(1 - chance + FLT_EPSILON);
}

/* Each point's cross-entropy, and the miss of their sum. */
static void margin_loss(const DotsSample *sample, int symmetry, Forecast forecast,
                        Backpropagation *memory, SampleLoss *loss)
{
    const Inputs *inputs = &memory->network->inputs;
    const Field *field = &memory->position.dots.field;
    float miss = forecast.mean - sample->margin,
          slope = fmaxf(fminf(miss, LARGEST_MISS), -LARGEST_MISS);
    loss->margin = MARGIN_WEIGHT * slope * (miss - slope / 2);
    for (int i = 0; i < inputs->active.count; i++) {
        int point = inputs->active.points[i];
        int stored = turned_point(point, field->width, field->height, inverse_symmetry(symmetry));
        int cell = (point_y(stored) - ORIGIN) * sample->width + point_x(stored) - ORIGIN;
        for (int side = 0; side < 2; side++) {
            if (!(inputs->flags[point] & (side ? ENEMY_AT_STAKE : OWN_AT_STAKE)))
                continue;
            float chance = memory->network->outputs[point][HEAD_OWN_LOSS + side];
            float target = (float)sample_losses(sample, (Colour)(sample->mover ^ side))[cell] / 255;
            loss->points += POINT_WEIGHT * cross_entropy(target, chance);
            memory->logit_gradient[point][HEAD_OWN_LOSS + side] =
                POINT_WEIGHT * (chance - target) +
                MARGIN_WEIGHT * (side ? slope : -slope) * chance * (1 - chance);
        }
    }
}

/* The surprise at the game's result. It trains only the spread. */
static float result_loss(const DotsSample *sample, Forecast forecast, Backpropagation *memory)
{
    float distance = fabsf(sample->result - forecast.mean) / forecast.spread;
    float by_variance =
        (1 - fminf(distance * tanhf(distance / 2), 10)) / (2 * forecast.spread * forecast.spread);
    const PointList *active = &memory->network->inputs.active;
    for (const uint16_t *point = active->points; point < active->points + active->count; point++)
        memory->logit_gradient[*point][HEAD_VARIANCE] =
            RESULT_WEIGHT * by_variance * memory->network->outputs[*point][HEAD_VARIANCE];
    return RESULT_WEIGHT * (logf(forecast.spread) + distance + 2 * log1pf(expf(-distance)));
}

SampleLoss sample_loss(const DotsNetwork *network, const DotsSample *sample, uint64_t seed,
                       Backpropagation *memory)
{
    int symmetry = (int)(seed % FIELD_SYMMETRIES);
    memory->random = (Random){seed};
    replay_sample(sample, symmetry, &memory->position, &memory->network->view);
    Forecast forecast = evaluate_dots(network, cpu_path(), &memory->position, memory->network);
    memset(memory->logit_gradient, 0, sizeof memory->logit_gradient);
    SampleLoss loss = {.result = result_loss(sample, forecast, memory)};
    margin_loss(sample, symmetry, forecast, memory, &loss);
    if (sample->target_count)
        loss.policy = policy_loss(sample, symmetry, memory);
    return loss;
}
