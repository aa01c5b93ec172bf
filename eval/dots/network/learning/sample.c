#include "eval/dots/network/learning/sample.h"

#include <math.h>

#include "games/dots/closing.h"
#include "games/dots/symmetry.h"

/* Version 1 played Polish games as if captures were forced, and counted the points in bases. */
enum { FAMILY_FORCED_POLISH = FAMILY_POLISH + 1 };
enum { STORED_CHOICE_SHIFT = 13, STORED_MOVES = 1 << STORED_CHOICE_SHIFT };

static uint32_t size_of(const DotsSample *sample)
{
    size_t size = sizeof *sample + sizeof(uint16_t) * sample->move_count +
                  sizeof(PolicyTarget) * sample->target_count +
                  (size_t)2 * sample->width * sample->height;
    return (uint32_t)(size + 3) / 4 * 4;
}

void add_dots_sample(const NetworkPosition *position, const PolicyTarget *targets, int target_count,
                     const Losses *losses, float black_result, Text *samples)
{
    const Field *field = &position->dots.field;
    float sign = position->dots.to_move == BLACK ? 1 : -1;
    DotsSample sample = {0,
                         (uint8_t)field->width,
                         (uint8_t)field->height,
                         (uint8_t)family_of(&position->dots.setup),
                         field->capture_empty_bases,
                         (uint16_t)field->step_count,
                         (uint8_t)position->dots.to_move,
                         (uint8_t)target_count,
                         sign * margin_of_losses(field, losses),
                         sign * black_result};
    sample.size = size_of(&sample);
    size_t end = samples->length + sample.size;
    text_append(samples, &sample, sizeof sample);
    for (int i = 0; i < field->step_count; i++) {
        uint16_t move = (uint16_t)(2 * field->steps[i].point + field->steps[i].colour +
                                   (position->choices[i] << STORED_CHOICE_SHIFT));
        text_append(samples, &move, sizeof move);
    }
    text_append(samples, targets, sizeof *targets * (size_t)target_count);
    uint8_t bytes[2 * MAX_POINTS + 3] = {0};
    for (int i = 0, area = field->width * field->height; i < 2 * area; i++)
        bytes[i] = (uint8_t)lrintf(255 * losses->at[i / area][i % area]);
    if (!samples->failed)
        text_append(samples, bytes, end - samples->length);
}

static bool is_on_field(const DotsSample *sample, int point)
{
    return point_x(point) >= ORIGIN && point_x(point) < ORIGIN + sample->width &&
           point_y(point) >= ORIGIN && point_y(point) < ORIGIN + sample->height;
}

bool is_dots_sample(const void *memory)
{
    const DotsSample *sample = memory;
    bool sound = sample->size >= sizeof *sample && sample->size == size_of(sample) &&
                 sample->mover <= WHITE && sample->family <= FAMILY_FORCED_POLISH &&
                 min_int(sample->width, sample->height) >= MIN_SIDE &&
                 max_int(sample->width, sample->height) <= MAX_SIDE &&
                 fabsf(sample->margin) <= MAX_POINTS && fabsf(sample->result) <= MAX_POINTS;
    for (int i = 0; sound && i < sample->move_count; i++)
        sound = is_on_field(sample, sample_moves(sample)[i] % STORED_MOVES / 2);
    for (int i = 0; sound && i < sample->target_count; i++)
        sound = is_on_field(sample, sample_targets(sample)[i].point);
    return sound;
}

static void replay(const DotsSample *sample, int symmetry, NetworkPosition *position)
{
    Setup setup = {.width = symmetry & 4 ? sample->height : sample->width,
                   .height = symmetry & 4 ? sample->width : sample->height,
                   .options = {[OPTION_FAMILY] = sample->family == FAMILY_RUSSIAN ? FAMILY_RUSSIAN
                                                                                  : FAMILY_POLISH,
                               [OPTION_EMPTY_BASES] = sample->captures_empty_bases}};
    position_start(position, &setup);
    position->forces_captures = sample->family == FAMILY_FORCED_POLISH;
    for (int i = 0; i < sample->move_count; i++) {
        int move = sample_moves(sample)[i],
            point = turned_point(move % STORED_MOVES / 2, sample->width, sample->height, symmetry);
        position->dots.to_move = (Colour)(move % 2);
        if (!field_is_free(&position->dots.field, point))
            continue;
        if (sample->family != FAMILY_POLISH || move >= STORED_MOVES)
            position_play(position, with_choice(point, move >> STORED_CHOICE_SHIFT));
        else /* It is known to close nothing, which spares looking. */
            field_put(&position->dots.field, position->dots.to_move, point);
    }
    position->dots.to_move = (Colour)sample->mover;
}

void replay_sample(const DotsSample *sample, int symmetry, NetworkPosition *position,
                   NetworkPosition *spare)
{
    if (sample->family != FAMILY_POLISH) {
        replay(sample, symmetry, position);
        return;
    }
    /* What a choice names depends on how the field is turned. */
    replay(sample, 0, spare);
    position_from(position, &spare->dots, spare->dots.to_move, symmetry);
}

bool mark_forced_captures(Stored *samples, Error *error)
{
    for (size_t at = 0; at < samples->size;) {
        DotsSample *sample = (DotsSample *)((char *)samples->owned + at);
        if (samples->size - at < sizeof *sample || sample->size > samples->size - at ||
            !is_dots_sample(sample))
            return FAIL(error, "damaged: these are no samples");
        if (sample->family == FAMILY_POLISH)
            sample->family = FAMILY_FORCED_POLISH;
        at += sample->size;
    }
    return true;
}
