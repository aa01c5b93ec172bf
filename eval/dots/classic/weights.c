#include "eval/dots/classic/weights.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "eval/dots/classic/reinforce.h"
#include "eval/least_squares.h"
#include "support/io/stored.h"

#ifdef CORDON_LIGHT
#define shipped_dots_weights NULL
#else
EMBED(shipped_dots_weights, "eval/dots/classic/dots.weights");
#endif

static const double RIDGE = 100;

typedef struct {
    ValueWeights value[2];
    PolicyState policy[2];
} State;

typedef struct {
    float still_to_gain;
    uint8_t family, phase;
    int16_t terms[VALUE_TERMS];
} Sample;

static void start(void *state, uint64_t seed)
{
    (void)seed;
    memset(state, 0, sizeof(State));
}

static void make_sample(const void *state, Colour mover, float score, void *memory)
{
    const DotsPosition *position = state;
    Sample *sample = memory;
    Model *model = malloc(sizeof *model);
    CutMemory *cuts = calloc(1, sizeof *cuts);
    int area = position->setup.width * position->setup.height;
    memset(sample, 0, sizeof *sample);
    sample->family = (uint8_t)family_of(&position->setup);
    sample->phase = (uint8_t)(GAME_PHASES * position->field.dot_count / (area + 1));
    if (model && cuts) {
        model_start(model, position, mover);
        value_terms(model, cuts, sample->terms);
        sample->still_to_gain = score - model_lead(model, mover);
    }
    free(model);
    free(cuts);
}

static void fit_value(ValueWeights *weights, int family, const TrainingPass *pass)
{
    LeastSquares fit = {.count = VALUE_TERMS};
    const Sample *samples = pass->samples;
    double terms[VALUE_TERMS];
    for (const Sample *sample = samples; sample < samples + pass->sample_count; sample++) {
        for (int i = 0; i < VALUE_TERMS; i++)
            terms[i] = sample->terms[i];
        if (sample->family == family)
            least_squares_add(&fit, terms, sample->still_to_gain);
    }
    least_squares_solve(&fit, RIDGE, terms);
    for (int i = 0; i < VALUE_TERMS; i++)
        weights->weight[i] = (float)terms[i];
}

/* The policy plays games of its own, `epochs` of them for each sample. */
static bool learn(void *memory, const TrainingPass *pass)
{
    State *state = memory;
    int family = ((const Sample *)pass->samples)[pass->sample_count - 1].family % 2;
    fit_value(&state->value[family], family, pass);
    return reinforce_policy(&state->policy[family], (RuleFamily)family,
                            (long)(pass->epochs * (double)pass->sample_count), pass);
}

static void import_weights(const void *imported, void *memory)
{
    const DotsWeights *weights = imported;
    State *state = memory;
    for (int family = 0; family < 2; family++) {
        state->value[family] = weights->value[family];
        import_policy(&weights->policy[family], &state->policy[family]);
    }
}

static void export_weights(const void *memory, void *exported)
{
    const State *state = memory;
    DotsWeights *weights = exported;
    memset(weights, 0, sizeof *weights);
    for (int family = 0; family < 2; family++) {
        weights->value[family] = state->value[family];
        export_policy(&state->policy[family], &weights->policy[family]);
    }
}

static bool is_sound(const void *weights)
{
    for (int i = 0; i < 2 * VALUE_TERMS; i++)
        if (!(fabsf(((const DotsWeights *)weights)->value[i % 2].weight[i / 2]) < 1e4F))
            return false;
    return true;
}

static float miss(const void *weights, const void *memory, int *phase)
{
    const Sample *sample = memory;
    *phase = sample->phase % GAME_PHASES;
    return weigh_terms(&((const DotsWeights *)weights)->value[sample->family % 2], sample->terms) -
           sample->still_to_gain;
}

const Evaluator dots_classic_evaluator = {
    .name = "classic",
    .kind = {"dots-policy", 1, NULL},
    .samples_kind = {"dots-policy-samples", 1, NULL},
    .weights_size = sizeof(DotsWeights),
    .shipped = shipped_dots_weights,
    .is_sound = is_sound,
    .state_size = sizeof(State),
    .sample_size = sizeof(Sample),
    .start = start,
    .import_weights = import_weights,
    .make_sample = make_sample,
    .learn = learn,
    .export_weights = export_weights,
    .miss = miss,
};
