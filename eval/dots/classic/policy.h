/* The learned policy: how promising a dot is. It ranks the search's candidates and plays its
 * playouts. A choice's logit is the sum of three weights: for its shape, its cross and its role. */
#pragma once

#include "eval/dots/classic/model.h"

enum { GAIN_CLASSES = 7, LOGIT_ONE = 256 };

enum {
    POLICY_SHAPE = 0,
    POLICY_CROSS = POLICY_SHAPE + SHAPE_COUNT,
    /* Roles. Next to the opponent's last dot or the mover's own, by direction and plain shape: */
    POLICY_REPLY = POLICY_CROSS + CROSS_COUNT,
    POLICY_FOLLOW = POLICY_REPLY + 8 * PLAIN_COUNT,
    POLICY_CLOSE = POLICY_FOLLOW + 8 * PLAIN_COUNT, /* By gain. */
    POLICY_BLOCK = POLICY_CLOSE + GAIN_CLASSES,    /* By gain, and whether it is the only threat. */
    POLICY_NEAR = POLICY_BLOCK + 2 * GAIN_CLASSES, /* Two steps from the last dot, by its slant. */
    POLICY_FAR = POLICY_NEAR + 3,
    POLICY_SIZE,
};

typedef struct {
    int16_t logit[POLICY_SIZE];
} Policy;

typedef struct {
    int point, logit;
    uint32_t patterns, role;
} Choice;

enum { MAX_CHOICES = 32 + 2 * MAX_CLOSURES };

/* The open points that a playout may draw from. It forgets the closed ones as it meets them. */
typedef struct {
    int count;
    int16_t points[MAX_POINTS];
} OpenPoints;

void list_open_points(OpenPoints *open, const Model *model);

/* A playout weighs only some moves: all that answer the last two or close a chain, and a sample of
 * the rest. None means that the game is as good as over. */
int draw_choices(const Policy *policy, const Model *model, OpenPoints *open, Random *random,
                 Choice choices[MAX_CHOICES]);
/* Picks one, with the probabilities of the softmax. */
int pick_choice(const Choice *choices, int count, Random *random);

/* One move of a playout; false if nothing is left to play for. It picks at two thirds of the
 * softmax's temperature, as the variety that training needs only blurs a search's estimates. */
bool play_by_policy(const Policy *policy, Model *model, OpenPoints *open, Random *random);

typedef struct {
    int point;
    float weight;
} Prior;

/* Every move worth considering, with about the chance that the policy would pick it. */
int list_priors(const Policy *policy, const Model *model, Prior priors[MAX_POINTS]);
/* Brings the `wanted` weightiest to the front, in order, and returns how many those are. */
int keep_best_priors(Prior *priors, int count, int wanted);
