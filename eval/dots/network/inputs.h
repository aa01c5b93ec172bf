/* What the network reads. It looks only at the *active* points: those that are still at stake, and
 * the dots beside them. Each has a row of planes, and every other point's row is all zeros. So by
 * Russian rules the cost grows with the fight, not with the field. */
#pragma once

#include "eval/dots/network/position.h"
#include "games/dots/analysis/cut_memory.h"
#include "games/dots/tactics/ladder.h"

/* Planes, like all the network's channels, come in *slabs* of 32: a Row holds one for one point. */
enum { SLAB = 32 };
typedef uint8_t Row[SLAB];

/* Which planes a network reads, as its weights say. Changing them needs a new number. */
enum { NETWORK_INPUTS = 1 };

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
    NEAR_PLANES
};

/* A layer has nine taps, spaced by its reach. A tenth reads a *pool*: the maximum over the point's
 * group (reach 1), its chain (2) or all points (3). So news travels along a chain in one step. */
enum { NEAR_TAPS = 9, POOL_TAP = NEAR_TAPS, ALL_TAPS = 10, REACHES = 3 };

static inline int tap_offset(int reach, int tap)
{
    static const int nearest[NEAR_TAPS] = {-STRIDE - 1, -STRIDE,    1 - STRIDE, -1,        0,
                                           1,           STRIDE - 1, STRIDE,     STRIDE + 1};
    return reach * nearest[tap];
}

/* Kinds of points. Each has its own filters, its *expert*, since what matters at a dot is not what
 * matters in the open. That makes a network four times as large and hardly slower. */
enum { KIND_OPEN, KIND_BESIDE_DOT, KIND_OWN, KIND_ENEMY, POINT_KINDS };

/* Kernels work on several points at once, and may read so many past the end of a list. */
enum { LIST_PADDING = 8 };

typedef struct {
    int count;
    uint16_t points[MAX_POINTS + LIST_PADDING];
} PointList;

static inline void pad_list(PointList *list)
{
    for (int i = 0; i < LIST_PADDING; i++)
        list->points[list->count + i] = (uint16_t)point_of(ORIGIN, ORIGIN);
}

/* Of a list that is sorted by kind. Each kind ends where the next starts. */
typedef struct {
    int starts[POINT_KINDS + 1];
} KindRuns;

/* Pools count from 1. The members of one end where those of the next start. */
typedef struct {
    int count;
    uint16_t ends[1 + MAX_POINTS], members[MAX_POINTS];
    uint16_t of[CELLS]; /* 0 for a point that is in none. */
} Pools;

enum {
    MAY_PLAY = 1,
    IS_TACTICAL = 2,  /* It captures, starts a ladder, or stops either. */
    OWN_AT_STAKE = 4, /* The rules leave the mover's loss here open. */
    ENEMY_AT_STAKE = 8,
};

typedef struct {
    _Alignas(64) Row planes[CELLS];
    uint8_t flags[CELLS];
    uint8_t kinds[CELLS];
    PointList active;
    KindRuns runs;
    int width, height;
    bool is_finished; /* Nothing is left to play for. */
    float settled;    /* The mover's lead from all that is not at stake, before komi. */
    Pools pools[REACHES];
    CutMemory cuts;
} Inputs;

static inline bool is_active(const Inputs *inputs, int point)
{
    return inputs->planes[point][PLANE_ACTIVE];
}

/* `inputs` must have been zeroed once. The position is left as it was. `ladders` may be NULL. */
void find_inputs(NetworkPosition *position, Inputs *inputs, LadderMemory *ladders);
/* Over the dots that a side holds, its own and its prisoners: the sum of the dots that each needs
 * to be joined to the edge. */
int distance_to_ground(const Inputs *inputs, bool of_mover);
/* The size plane of the mover's largest loose group whose shortest way to the edge starts at this
 * free point; 0 if there is none. */
int group_led_to_ground(const Inputs *inputs, int point);
