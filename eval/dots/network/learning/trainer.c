/* Gradient descent on batches: Muon for the convolutions, and Adam for the rest. */
#include "eval/dots/network/learning/trainer.h"

#include <math.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "eval/adam.h"
#include "support/system.h"

/* A batch is summed in fixed parts, so that the result does not depend on the threads. */
enum { PARTS = 4 };
/* A pass with samples for more steps than these takes larger batches, which are steadier. */
enum { ENOUGH_STEPS = 2500, SMALLEST_PART = 8, LARGEST_PART = 48 };
static const float MUON_STEP = 0.008F, ADAM_STEP = 0.002F, DECAY = 0.02F, MOMENTUM = 0.9F,
                   VARIANCE_MEMORY = 0.99F;

typedef struct {
    const Architecture *state; /* The rest of it follows. */
    RoundedNetwork rounded;
    FloatNetwork gradients[PARTS];
    Backpropagation *memory[PARTS]; /* By thread. */
    const DotsSample *batch[PARTS][LARGEST_PART];
    uint64_t seeds[PARTS][LARGEST_PART];
    int part_samples;
    atomic_int next_part;
} Trainer;

size_t float_network_size(const Architecture *architecture)
{
    int layers = layer_count(architecture),
        rows = layer_filters(architecture) * layers + trunk_slabs(architecture) * HEADS + 1;
    return kernels_before(architecture, layers, 0) * sizeof(FloatKernel) +
           (size_t)rows * sizeof(FloatRow);
}

Backpropagation *backpropagation_new(const Architecture *architecture)
{
    size_t slabs = (size_t)trunk_slabs(architecture), rows = slabs * MAX_POINTS;
    size_t size = sizeof(Backpropagation) + (3 * rows + slabs * GRID) * sizeof(FloatRow) +
                  network_memory_size(architecture);
    Backpropagation *memory = system_allocate(size);
    if (!memory)
        return NULL;
    memory->size = size;
    memory->trunk_gradient = (FloatRow *)(memory + 1);
    memory->inner_gradient = memory->trunk_gradient + rows;
    memory->pool_gradient = memory->inner_gradient + rows;
    memory->input_gradient = memory->pool_gradient + rows;
    memory->network = (NetworkMemory *)(memory->input_gradient + slabs * GRID);
    return memory;
}

void backpropagation_free(Backpropagation *memory)
{
    if (memory)
        system_release(memory, memory->size);
}

static void sum_parts(void *context, int thread)
{
    Trainer *trainer = context;
    for (int part; thread < PARTS && (part = trainer->next_part++) < PARTS;) {
        Backpropagation *memory = trainer->memory[thread];
        memset(trainer->gradients[part].rows, 0, float_network_size(trainer->state));
        for (int i = 0; i < trainer->part_samples; i++) {
            sample_loss(trainer->rounded.forward, trainer->batch[part][i], trainer->seeds[part][i],
                        memory);
            CPU_CHOOSE(cpu_path(), dots_backward)
            (&trainer->rounded, memory, trainer->gradients[part]);
        }
    }
}

/* A filter's kernels make one matrix, with a column for each output. */
static void orthogonalise_filters(FloatNetwork step)
{
    const Architecture *architecture = step.architecture;
    for (int layer = 0; layer < layer_count(architecture); layer++)
        for (int filter = 0; filter < layer_filters(architecture); filter++)
            CPU_CHOOSE(cpu_path(), orthogonalise)
    ((FloatRow *)float_kernels(step, layer, filter),
     input_slabs(architecture, layer) * ALL_TAPS * SLAB);
}

static void take_step(Trainer *trainer, float rate)
{
    float *weights = *part_of_state(trainer->state, STATE_WEIGHTS).rows,
          *momentum = *part_of_state(trainer->state, STATE_MOMENTUM).rows,
          *variance = *part_of_state(trainer->state, STATE_VARIANCE).rows,
          *step = *trainer->gradients[0].rows;
    size_t all = float_network_size(trainer->state) / sizeof(float),
           convolutions = (size_t)(float_biases(trainer->gradients[0], 0, 0) - step);
    for (int part = 1; part < PARTS; part++)
        for (size_t i = 0; i < all; i++)
            step[i] += ((const float *)trainer->gradients[part].rows)[i];

    for (size_t i = convolutions; i < all; i++)
        weights[i] -= rate * ADAM_STEP *
                      adam_slope((Adam){MOMENTUM, VARIANCE_MEMORY, 1e-6F}, step[i], &momentum[i],
                                 &variance[i]);
    /* The small constant keeps unused weights clear of slow subnormal numbers. */
    for (size_t i = 0; i < convolutions; i++)
        momentum[i] += (1 - MOMENTUM) * (step[i] - momentum[i]) + 1e-12F;
    /* A weight that has never had a slope stays where it is, or Muon would magnify that constant.
     */
    for (size_t i = 0; i < convolutions; i++)
        step[i] = fabsf(momentum[i]) < 1e-10F ? 0 : step[i] + MOMENTUM * (momentum[i] - step[i]);
    orthogonalise_filters(trainer->gradients[0]);
    for (size_t i = 0; i < convolutions; i++)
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
        round_network(&trainer->rounded);
        trainer->next_part = 0;
        pool_run(pass->pool, sum_parts, trainer);
        double done = (double)step / (double)steps;
        take_step(trainer, (float)(pass->rate * (1 - done)));
        progress_report(pass->progress, "learning", done);
    }
}

bool train_dots_network(void *state, const TrainingPass *pass)
{
    Trainer trainer = {.state = state};
    const DotsSample **samples = malloc(pass->sample_count * sizeof(const DotsSample *));
    bool has_memory =
        rounded_allocate(&trainer.rounded, part_of_state(state, STATE_WEIGHTS)) && samples;
    for (int part = 0; part < PARTS; part++) {
        trainer.gradients[part] = (FloatNetwork){state, system_allocate(float_network_size(state))};
        trainer.memory[part] = backpropagation_new(state);
        has_memory = has_memory && trainer.gradients[part].rows && trainer.memory[part];
    }
    if (has_memory) {
        const char *next = pass->samples;
        for (size_t i = 0; i < pass->sample_count; next += samples[i++]->size)
            samples[i] = (const DotsSample *)next;
        run_steps(&trainer, samples, pass);
        round_network(&trainer.rounded);
        has_memory = order_channels(state, trainer.rounded.forward, samples, pass->sample_count,
                                    trainer.memory[0]);
    }
    for (int part = 0; part < PARTS; part++) {
        system_release(trainer.gradients[part].rows, float_network_size(state));
        backpropagation_free(trainer.memory[part]);
    }
    rounded_free(&trainer.rounded);
    free(samples);
    return has_memory;
}
