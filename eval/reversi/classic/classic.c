#include "eval/reversi/classic/classic.h"

#include <math.h>

#include "support/io/stored.h"

EMBED(shipped_classic_weights, "eval/reversi/classic/classic.weights");

static const char *const FACTOR_NAMES[FACTOR_COUNT] = {"baize",        "mobility", "corners",
                                                       "stable lines", "frontier", "parity"};

typedef struct {
    float weight[GAME_PHASES][FACTOR_COUNT];
} State;

static void start(void *state, uint64_t seed)
{
    (void)seed;
    for (int phase = 0; phase < GAME_PHASES; phase++)
        for (int factor = 0; factor < FACTOR_COUNT; factor++)
            ((State *)state)->weight[phase][factor] = 1;
}

/* Each weight moves against its share of the error, scaled by its factor's usual spread. */
static void correct(State *state, const ReversiSample *sample, float rate)
{
    static const float spread_squared[FACTOR_COUNT] = {100, 25, 6, 25, 50, 1};
    int factors[FACTOR_COUNT];
    classic_factors(sample_board(sample), factors);
    float *weight = state->weight[classic_phase(sample_board(sample))];
    float error = (float)-sample->score / DISC;
    for (int factor = 0; factor < FACTOR_COUNT; factor++)
        error += weight[factor] * (float)factors[factor];
    for (int factor = 0; factor < FACTOR_COUNT; factor++)
        weight[factor] -= rate * error * (float)factors[factor] / spread_squared[factor];
}

static bool learn(void *state, const TrainingPass *pass)
{
    const ReversiSample *samples = pass->samples;
    Random random = {pass->seed};
    size_t steps = (size_t)(pass->epochs * (double)pass->sample_count);
    for (size_t step = 0; step < steps; step++) {
        double done = (double)step / (double)steps;
        correct(state, &samples[random_next(&random) % pass->sample_count],
                (float)(0.002 * pass->rate * (1 - done)));
    }
    return true;
}

static void import_weights(const void *weights, void *state)
{
    for (int phase = 0; phase < GAME_PHASES; phase++)
        for (int factor = 0; factor < FACTOR_COUNT; factor++)
            ((State *)state)->weight[phase][factor] =
                (float)((const ClassicWeights *)weights)->weight[phase][factor] / CLASSIC_ONE;
}

static void export_weights(const void *state, void *weights)
{
    for (int phase = 0; phase < GAME_PHASES; phase++) {
        for (int factor = 0; factor < FACTOR_COUNT; factor++) {
            float weight = ((const State *)state)->weight[phase][factor] * CLASSIC_ONE;
            ((ClassicWeights *)weights)->weight[phase][factor] =
                (int16_t)clamp_int((int)lrintf(weight), -INT16_MAX, INT16_MAX);
        }
    }
}

static float miss(const void *weights, const void *sample, int *phase)
{
    return reversi_sample_miss(sample, classic_evaluate(weights, sample_board(sample)), phase);
}

static void describe(const void *weights, Text *out)
{
    for (int factor = 0; factor < FACTOR_COUNT; factor++) {
        text_printf(out, "  %-13s", FACTOR_NAMES[factor]);
        for (int phase = 0; phase < GAME_PHASES; phase++)
            text_printf(out, "%7.2f",
                        ((const ClassicWeights *)weights)->weight[phase][factor] /
                            (double)CLASSIC_ONE);
        text_add_char(out, '\n');
    }
}

const Evaluator classic_evaluator = {
    .name = "classic",
    .kind = {"reversi-classic", 1, NULL},
    .samples_kind = {"reversi-classic-samples", 1, NULL},
    .weights_size = sizeof(ClassicWeights),
    .shipped = shipped_classic_weights,
    .state_size = sizeof(State),
    .sample_size = sizeof(ReversiSample),
    .start = start,
    .import_weights = import_weights,
    .make_sample = reversi_make_sample,
    .learn = learn,
    .export_weights = export_weights,
    .miss = miss,
    .describe = describe,
};
