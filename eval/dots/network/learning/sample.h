/* A training position for the Dots network. It holds the moves, not the planes, so it is small, can
 * be seen under any symmetry, and outlives a change of the inputs. */
#pragma once

#include "eval/dots/network/position.h"
#include "support/io/stored.h"

typedef struct {
    uint16_t point, share; /* The share is in 65535ths. */
} PolicyTarget;

/* After it come the moves, each a uint16_t of 2 * point + colour, with its choice in the top three
 * bits; then the policy's targets; then
 * Black's and White's losses by cell, in 255ths. */
typedef struct {
    uint32_t size; /* Of all that, rounded up to a multiple of 4. */
    uint8_t width, height, family, captures_empty_bases;
    uint16_t move_count;
    uint8_t mover, target_count; /* With no targets it teaches only the losses. */
    float margin, result; /* For the mover: the sum of the losses, and what the game came to. */
} DotsSample;

static inline const uint16_t *sample_moves(const DotsSample *sample)
{
    return (const uint16_t *)(sample + 1);
}

static inline const PolicyTarget *sample_targets(const DotsSample *sample)
{
    return (const PolicyTarget *)(sample_moves(sample) + sample->move_count);
}

static inline const uint8_t *sample_losses(const DotsSample *sample, Colour colour)
{
    return (const uint8_t *)(sample_targets(sample) + sample->target_count) +
           (size_t)colour * sample->width * sample->height;
}

/* Appends a sample of a position that has all its moves on its field. `black_result` is how it
 * ended. */
void add_dots_sample(const NetworkPosition *position, const PolicyTarget *targets, int target_count,
                     const Losses *losses, float black_result, Text *samples);
bool is_dots_sample(const void *sample);
/* `spare` is room to work in. */
void replay_sample(const DotsSample *sample, int symmetry, NetworkPosition *position,
                   NetworkPosition *spare);
/* Migrates version 1, whose Polish games were played as if captures were forced. */
bool mark_forced_captures(Stored *samples, Error *error);
