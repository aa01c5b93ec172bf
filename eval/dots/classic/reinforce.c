#include "eval/dots/classic/reinforce.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "eval/adam.h"
/* Small fields give the clearest verdict on a move; larger ones teach play far from the edge. */
enum {
    SMALLEST_SIDE = 9,
    LARGEST_SIDE = 16,
    BATCH_GAMES = 400,
    MOST_MOVES = LARGEST_SIDE * LARGEST_SIDE
};

/* Set by judgement, not fitted. */
static const float STEP = 0.05F;
static const float TEMPERATURE =
    0.1F; /* In dots: a move that is better by this is e times as likely. */
static const float REWARD_SCALE = 12; /* Gains well beyond this many dots count for no more. */

typedef struct {
    Choice choices[MAX_CHOICES];
    int count, picked;
    float lead;
} Decision;

typedef struct {
    Policy policy;
    float slope[POLICY_SIZE];
    uint32_t parameter[POLICY_SIZE];
    Decision decisions[MOST_MOVES + 1];
    OpenPoints open;
    DotsPosition start;
    Model model;
} Trainer;

static unsigned turn_feature(unsigned feature, int symmetry)
{
    if (feature < POLICY_CROSS)
        return POLICY_SHAPE + turn_shape(feature - POLICY_SHAPE, symmetry);
    if (feature < POLICY_REPLY)
        return POLICY_CROSS + turn_cross(feature - POLICY_CROSS, symmetry);
    if (feature >= POLICY_CLOSE)
        return feature;
    unsigned first = feature < POLICY_FOLLOW ? POLICY_REPLY : POLICY_FOLLOW, rest = feature - first;
    return first + PLAIN_COUNT * (unsigned)turn_direction((int)(rest / PLAIN_COUNT), symmetry) +
           turn_plain(rest % PLAIN_COUNT, symmetry);
}

static unsigned parameter_of(unsigned feature)
{
    unsigned least = feature;
    for (int symmetry = 1; symmetry < 8; symmetry++) {
        unsigned image = turn_feature(feature, symmetry);
        least = image < least ? image : least;
    }
    return least;
}

static int16_t rounded(float logit)
{
    return (int16_t)(logit * LOGIT_ONE + (logit < 0 ? -0.5F : 0.5F));
}

void import_policy(const Policy *policy, PolicyState *state)
{
    for (unsigned feature = 0; feature < POLICY_SIZE; feature++)
        state->logit[feature] = (float)policy->logit[feature] / LOGIT_ONE;
}

void export_policy(const PolicyState *state, Policy *policy)
{
    for (unsigned feature = 0; feature < POLICY_SIZE; feature++)
        policy->logit[feature] = rounded(state->logit[parameter_of(feature)]);
}

/* Scattered dots and crosses put the policy in fights that it would not pick by itself. */
static void start_game(Trainer *trainer, RuleFamily family, Random *random)
{
    int span = LARGEST_SIDE - SMALLEST_SIDE + 1;
    Setup setup = {.width = SMALLEST_SIDE + random_below(random, span),
                   .height = SMALLEST_SIDE + random_below(random, span),
                   .options[OPTION_FAMILY] = family};
    Field *field = &trainer->start.field;
    dots_rules.start(&trainer->start, &setup, NULL);
    for (int crosses = random_below(random, 3), dots = 2 * random_below(random, 6);
         crosses || dots;) {
        int corner = point_of(ORIGIN + 1 + random_below(random, setup.width - 3),
                              ORIGIN + 1 + random_below(random, setup.height - 3));
        static const int round_block[4] = {0, 1, STRIDE + 1, STRIDE};
        for (int i = 0; i < (crosses ? 4 : 1); i++)
            if (field_is_free(field, corner + round_block[i]))
                field_play(field, (Colour)((i + dots + crosses) % 2), corner + round_block[i]);
        if (crosses)
            crosses--;
        else
            dots--;
    }
    model_start(&trainer->model, &trainer->start, (Colour)random_below(random, 2));
    list_open_points(&trainer->open, &trainer->model);
}

/* The slope of the reward, and of the policy's entropy, by every weight that had a say. */
static void credit(float *slope, const Decision *decision, float reward)
{
    float chances[MAX_CHOICES], total = 0, mean_logit = 0;
    int top = INT32_MIN;
    for (int i = 0; i < decision->count; i++)
        top = max_int(top, decision->choices[i].logit);
    for (int i = 0; i < decision->count; i++) {
        float logit = (float)(decision->choices[i].logit - top) / LOGIT_ONE;
        chances[i] = logit < -12 ? 0 : expf(logit);
        total += chances[i];
        mean_logit += chances[i] * logit;
    }
    for (int i = 0; i < decision->count; i++) {
        const Choice *choice = &decision->choices[i];
        float chance = chances[i] / total,
              excess = (float)(choice->logit - top) / LOGIT_ONE - mean_logit / total;
        float push =
            reward * ((float)(i == decision->picked) - chance) - TEMPERATURE * chance * excess;
        slope[POLICY_SHAPE + shape_in(choice->patterns)] += push;
        slope[POLICY_CROSS + cross_in(choice->patterns)] += push;
        slope[choice->role] += push;
    }
}

static void play_game(Trainer *trainer, Random *random)
{
    Model *model = &trainer->model;
    Decision *decision = trainer->decisions;
    for (; (decision->count =
                draw_choices(&trainer->policy, model, &trainer->open, random, decision->choices));
         decision++) {
        decision->picked = pick_choice(decision->choices, decision->count, random);
        decision->lead = model_lead(model, model->now.mover);
        model_play(model, decision->choices[decision->picked].point);
    }
    for (float lead = model_lead(model, model->now.mover); decision-- > trainer->decisions;) {
        lead = -lead;
        credit(trainer->slope, decision,
               REWARD_SCALE * tanhf((lead - decision->lead) / REWARD_SCALE));
    }
}

static void take_step(Trainer *trainer, PolicyState *state, float step)
{
    for (unsigned feature = POLICY_SIZE; feature-- > 0;) {
        float slope = trainer->slope[feature];
        trainer->slope[feature] = 0;
        if (trainer->parameter[feature] != feature) {
            trainer->slope[trainer->parameter[feature]] += slope;
            continue;
        }
        /* The large floor keeps a pattern that is seldom seen from chasing noise. */
        float logit = state->logit[feature] + step * adam_slope((Adam){0.8F, 0.98F, 25}, slope,
                                                                &state->momentum[feature],
                                                                &state->variance[feature]);
        state->logit[feature] = fmaxf(fminf(logit, 15), -15);
    }
    for (unsigned feature = 0; feature < POLICY_SIZE; feature++)
        trainer->policy.logit[feature] = rounded(state->logit[trainer->parameter[feature]]);
}

bool reinforce_policy(PolicyState *state, RuleFamily family, long games, const TrainingPass *pass)
{
    Trainer *trainer = calloc(1, sizeof *trainer);
    if (!trainer)
        return false;
    for (unsigned feature = 0; feature < POLICY_SIZE; feature++)
        trainer->parameter[feature] = parameter_of(feature);
    export_policy(state, &trainer->policy);
    Random random = {pass->seed};
    for (long game = 1; game <= games; game++) {
        start_game(trainer, family, &random);
        play_game(trainer, &random);
        if (game % BATCH_GAMES)
            continue;
        double done = (double)game / (double)games;
        take_step(trainer, state, (float)(STEP * pass->rate * (1.1 - done)));
        progress_report(pass->progress, "learning", done);
    }
    free(trainer);
    return true;
}
