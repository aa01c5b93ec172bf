/* Gradient descent on batches: Muon for the convolutions, and Adam for the rest. */
#include "eval/dots/network/trainer.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "support/system.h"

/* A batch is summed in fixed parts, so that the result does not depend on the threads. */
enum { PARTS = 4 };
/* A pass with samples for more steps than these takes larger batches, which are steadier. */
enum { ENOUGH_STEPS = 2500, SMALLEST_PART = 8, LARGEST_PART = 32 };
static const float MUON_STEP = 0.008F, ADAM_STEP = 0.002F, DECAY = 0.02F, MOMENTUM = 0.9F,
                   VARIANCE_MEMORY = 0.99F;

typedef struct {
    RoundedNetwork rounded;
    FloatNetwork gradients[PARTS];
    Backpropagation memory[PARTS]; /* By thread. */
    DotsTrainingState *state;
    const DotsSample *batch[PARTS][LARGEST_PART];
    uint64_t seeds[PARTS][LARGEST_PART];
    int part_samples;
    atomic_int next_part;
} Trainer;

static void sum_parts(void *context, int thread)
{
    Trainer *trainer = context;
    for (int part; thread < PARTS && (part = trainer->next_part++) < PARTS;) {
        memset(&trainer->gradients[part], 0, sizeof(FloatNetwork));
        for (int i = 0; i < trainer->part_samples; i++)
            add_sample_gradient(&trainer->rounded, trainer->batch[part][i], trainer->seeds[part][i],
                                &trainer->memory[thread], &trainer->gradients[part]);
    }
}

static void take_step(Trainer *trainer, float rate)
{
    enum {
        ALL = sizeof(FloatNetwork) / sizeof(float),
        CONVOLUTIONS = offsetof(FloatNetwork, biases) / sizeof(float)
    };
    DotsTrainingState *state = trainer->state;
    float *weights = (float *)&state->network, *momentum = (float *)&state->momentum,
          *variance = (float *)&state->variance;
    float *step = (float *)&trainer->gradients[0];
    for (int part = 1; part < PARTS; part++)
        for (int i = 0; i < ALL; i++)
            step[i] += ((float *)&trainer->gradients[part])[i];

    /* The small constants keep unused weights clear of slow subnormal numbers. */
    for (int i = 0; i < ALL; i++)
        momentum[i] += (1 - MOMENTUM) * (step[i] - momentum[i]) + 1e-12F;
    for (int i = CONVOLUTIONS; i < ALL; i++) {
        variance[i] += (1 - VARIANCE_MEMORY) * (step[i] * step[i] - variance[i]) + 1e-8F;
        weights[i] -= rate * ADAM_STEP * momentum[i] / sqrtf(variance[i]);
    }
    for (int i = 0; i < CONVOLUTIONS; i++)
        step[i] += MOMENTUM * (momentum[i] - step[i]);
    void (*orthogonalise)(FloatRow *, int) = CPU_CHOOSE(cpu_path(), orthogonalise);
    for (int layer = 0; layer < NETWORK_LAYERS; layer++)
        orthogonalise((FloatRow *)trainer->gradients[0].weights[layer],
                      layer_taps(layer) * CHANNELS_WIDE);
    for (int i = 0; i < CONVOLUTIONS; i++)
        weights[i] -= rate * MUON_STEP * (step[i] + DECAY * weights[i]);
}

/* One step of a Fisher-Yates shuffle, so that no sample is seen twice before all have been seen. */
static const DotsSample *draw_sample(const DotsSample **samples, size_t count, size_t drawn,
                                     Random *random)
{
    size_t place = drawn % count, other = place + random_next(random) % (count - place);
    const DotsSample *sample = samples[other];
    samples[other] = samples[place];
    samples[place] = sample;
    return sample;
}

static void run_steps(Trainer *trainer, const DotsSample **samples, const TrainingPass *pass)
{
    Random random = {pass->seed};
    size_t drawn = 0;
    double per_part = pass->epochs * (double)pass->sample_count / PARTS;
    trainer->part_samples = (int)fmin(fmax(per_part / ENOUGH_STEPS, SMALLEST_PART), LARGEST_PART);
    long steps = lrint(ceil(per_part / trainer->part_samples));
    for (long step = 0; step < steps; step++) {
        for (int part = 0; part < PARTS; part++) {
            for (int i = 0; i < trainer->part_samples; i++) {
                trainer->batch[part][i] =
                    draw_sample(samples, pass->sample_count, drawn++, &random);
                trainer->seeds[part][i] = random_next(&random);
            }
        }
        round_network(&trainer->state->network, &trainer->rounded);
        trainer->next_part = 0;
        pool_run(pass->pool, sum_parts, trainer);
        double done = (double)step / (double)steps;
        take_step(trainer, (float)(pass->rate * (1 - done)));
        progress_report(pass->progress, "learning", done);
    }
}

bool train_dots_network(void *state, const TrainingPass *pass)
{
    Trainer *trainer = system_allocate(sizeof *trainer);
    const DotsSample **samples = malloc(pass->sample_count * sizeof(const DotsSample *));
    bool has_memory = trainer && samples;
    if (has_memory) {
        const char *next = pass->samples;
        for (size_t i = 0; i < pass->sample_count; next += samples[i++]->size)
            samples[i] = (const DotsSample *)next;
        trainer->state = state;
        run_steps(trainer, samples, pass);
    }
    free(samples);
    system_release(trainer, sizeof *trainer);
    return has_memory;
}
