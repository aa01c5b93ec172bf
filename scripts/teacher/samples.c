/* Turns stored samples into a batch to learn from. */
#include <string.h>

#include "eval/dots/network/network.h"
#include "eval/dots/network/sample.h"
#include "games/dots/symmetry.h"
#include "scripts/teacher/batch.h"
#include "support/io/stored.h"
#include "support/random.h"
#include "support/system.h"

enum { LONGEST_DETOUR = 3 };

/* One thread's memory. It lasts as long as the process. */
typedef struct {
    ForcedPosition position;
    Inputs inputs;
} Decoder;

EXPORTED Decoder *open_decoder(void)
{
    return system_allocate(sizeof(Decoder));
}

static int target_point(const DotsSample *sample, int target, int symmetry)
{
    return turned_point(sample_targets(sample)[target].point, sample->width, sample->height,
                        symmetry);
}

/* A search judges positions a few doubtful moves away from those that are played. */
static void make_detour(const DotsSample *sample, int symmetry, ForcedPosition *position,
                        Random *random)
{
    for (int left = random_below(random, LONGEST_DETOUR + 1); left && sample->target_count;
         left--) {
        /* The targets are in the order of their priors. */
        int target = random_below(random, 1 + random_below(random, sample->target_count));
        int point = target_point(sample, target, symmetry);
        if (field_is_free(&position->dots.field, point) &&
            !field_is_suicide(&position->dots.field, position->dots.to_move, point))
            forced_play(position, point);
    }
}

static void add_labels(const Decoder *decoder, const DotsSample *sample, int symmetry, Batch *batch)
{
    const Inputs *inputs = &decoder->inputs;
    const Field *field = &decoder->position.dots.field;
    int shift = batch->rows - inputs->count - 1;
    float scored = 0;
    for (int row = 1; row <= inputs->count; row++) {
        int point = turned_point(inputs->points[row], field->width, field->height,
                                 inverse_symmetry(symmetry));
        int cell = (point_y(point) - ORIGIN) * sample->width + point_x(point) - ORIGIN;
        float *targets = batch->targets[shift + row];
        targets[0] = 0;
        for (int side = 0; side < 2; side++)
            targets[1 + side] =
                inputs->flags[row] & (side ? ENEMY_AT_STAKE : OWN_AT_STAKE)
                    ? (float)sample_losses(sample, (Colour)(sample->mover ^ side))[cell] / UINT8_MAX
                    : 0;
        scored += batch->flags[shift + row] & IS_SCORED ? targets[2] - targets[1] : 0;
    }
    for (int i = 0; i < sample->target_count; i++) {
        int row = row_of(inputs, target_point(sample, i, symmetry));
        if (inputs->flags[row] & MAY_PLAY)
            batch->targets[shift + row][0] = (float)sample_targets(sample)[i].share / UINT16_MAX;
    }
    float *totals = batch->totals[batch->positions - 1];
    totals[0] = sample->family == FAMILY_POLISH ? sample->margin - inputs->settled : scored;
    totals[1] = sample->result - inputs->settled;
}

/* Takes samples until the batch is full, each under a random symmetry. With detours the labels are
 * left out, since they no longer fit. */
EXPORTED void decode_samples(Decoder *decoder, const DotsSample *const *samples, int count,
                             uint64_t seed, bool with_detours, Batch *batch)
{
    Random random = {seed};
    start_batch(batch);
    for (int i = 0; i < count; i++) {
        int symmetry = random_below(&random, FIELD_SYMMETRIES);
        replay_sample(samples[i], symmetry, &decoder->position);
        if (with_detours)
            make_detour(samples[i], symmetry, &decoder->position, &random);
        find_inputs(&decoder->position, &decoder->inputs);
        if (!add_to_batch(batch, &decoder->inputs))
            break;
        if (!with_detours)
            add_labels(decoder, samples[i], symmetry, batch);
    }
    finish_batch(batch);
}

/* What the engine makes of the position that was decoded last, to check the Python side by. */
EXPORTED bool judge_decoded(Decoder *decoder, float (*logits)[HEADS])
{
    NetworkMemory *memory = system_allocate(sizeof *memory);
    if (!memory)
        return false;
    evaluate_dots(network_for(stored_embedded(dots_network_evaluator.shipped).payload,
                              &decoder->position.dots),
                  cpu_path(), &decoder->position, memory);
    memcpy(logits[1], memory->logits[1], sizeof *logits * (size_t)memory->inputs.count);
    system_release(memory, sizeof *memory);
    return true;
}
