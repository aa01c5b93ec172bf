/* What the network reads. It looks only at the *active* points: those that are still at stake, and
 * the dots beside them. Each has a row of planes, and taps that name the rows of its neighbours;
 * row 0 is all zeros and stands for every other point. So by Russian rules the cost grows with the
 * fight, not with the field. */
#pragma once

#include "eval/dots/network/position.h"
#include "games/dots/analysis/cut_memory.h"

/* The mover's planes come first, then the opponent's, then the common ones. */
enum {
    PLANE_HELD,
    PLANE_GROUNDED,
    PLANE_HOUSE,
    PLANE_NEAR_GROUND, /* Falls with the dots needed to join the point to the edge. */
    PLANE_GROUP_SIZE,
    PLANE_CUT_DANGER, /* Falls with the cost of the group's cheapest enclosure. */
    PLANE_CUT_URGENT, /* That cost is one or two. */
    PLANE_CUT_PREY,   /* How much that enclosure holds. */
    PLANE_CUT_POINT,  /* The enclosure's missing points. */
    PLANE_CAPTURE,    /* A dot here closes a cycle and captures. */
    PLANE_JUNCTION,   /* A dot here joins two chains, or closes one. */
    PLANE_LADDER,
    PLANE_LAST_DOT,
    SIDE_PLANES,
    PLANE_ACTIVE = 2 * SIDE_PLANES,
    PLANE_PRISONER,
    PLANE_EMPTY_BASE,
    PLANE_NEAR_EDGE,
    PLANE_POLISH,
    PLANE_CAPTURE_EMPTY_BASES,
    CHANNELS_WIDE, /* Of the inputs, and of every layer. */
};

/* A layer has nine taps, spaced by its reach. A tenth names the row that holds the maximum over the
 * point's group (reach 1), its chain (2) or all points (3): news travels along a chain in one step.
 */
enum { NEAR_TAPS = 9, ALL_TAPS = 10, REACHES = 3 };

/* Kernels work on several points at once, and may run this far past the last. */
enum {
    ROW_PADDING = 16,
    MAX_ACTIVE = 1 + MAX_POINTS + ROW_PADDING,
    MAX_ROWS = MAX_ACTIVE + MAX_POINTS
};

enum {
    MAY_PLAY = 1,
    IS_TACTICAL = 2,  /* It captures, starts a ladder, or stops either. */
    OWN_AT_STAKE = 4, /* The rules leave the mover's loss here open. */
    ENEMY_AT_STAKE = 8,
};

typedef struct {
    int count;                /* Rows 1 to count are the active points. */
    int pool_counts[REACHES]; /* The pooled rows start at first_pool_row. */
    bool is_finished;         /* Nothing is left to play for. */
    float settled;            /* The mover's lead from all that is not at stake, before komi. */
    int16_t points[MAX_ACTIVE];
    uint8_t flags[MAX_ACTIVE];
    _Alignas(64) uint8_t planes[MAX_ACTIVE][CHANNELS_WIDE];
    uint16_t taps[REACHES][MAX_ACTIVE][ALL_TAPS];
    uint16_t rows[CELLS + 8 * STRIDE]; /* By point, with a margin: use row_of. */
    CutMemory cuts;
} Inputs;

static inline int row_of(const Inputs *inputs, int point)
{
    return inputs->rows[point + 4 * STRIDE];
}

static inline int first_pool_row(const Inputs *inputs)
{
    return 1 + inputs->count + ROW_PADDING;
}

/* `inputs` must have been zeroed once. The position is left as it was. */
void find_inputs(ForcedPosition *position, Inputs *inputs);
/* Over the dots that a side holds, its own and its prisoners: the sum of the dots that each needs
 * to be joined to the edge. */
int distance_to_ground(const Inputs *inputs, bool of_mover);
/* The size plane of the mover's largest loose group whose shortest way to the edge starts at this
 * row's free point; 0 if there is none. */
int group_led_to_ground(const Inputs *inputs, int row);
