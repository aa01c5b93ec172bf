#include <math.h>
#include <string.h>

#include "eval/dots/network/baseline.h"
#include "eval/dots/network/trainer.h"
#include "games/dots/symmetry.h"
#include "search/dots/network/self_play.h"
#include "support/io/stored.h"
#include "support/system.h"
#include "tests/suites.h"

typedef struct {
    ForcedPosition position;
    NetworkMemory network[2];
    Backpropagation training;
    DotsTrainingState state;
    RoundedNetwork rounded;
    FloatNetwork gradient, ignored;
    DotsNetwork exported;
    Baseline baseline;
} Bench;

static Bench *bench;
static const DotsNetwork *shipped;

static void set_up(void)
{
    bench = system_allocate(sizeof *bench);
    shipped = stored_embedded(dots_network_evaluator.shipped).payload;
    dots_network_evaluator.import_weights(shipped, &bench->state);
}

static void tear_down(void)
{
    system_release(bench, sizeof *bench);
}

static void scatter(int seed, int dots)
{
    Random random = {(uint64_t)seed};
    const Field *field = &bench->position.dots.field;
    start_training_game(&bench->position, 0, 11, 0.24, &random);
    while (dots--) {
        int point = point_of(ORIGIN + random_below(&random, field->width),
                             ORIGIN + random_below(&random, field->height));
        if (field_is_free(field, point))
            forced_play(&bench->position, point);
    }
}

START_TEST(all_paths_give_the_same_logits_whatever_was_judged_before)
{
    for (int round = 0; round < 12; round++) {
        scatter(round, 8 * round);
        evaluate_dots(shipped, CPU_PORTABLE, &bench->position, &bench->network[0]);
        memset(&bench->network[1].inputs.cuts, 0, sizeof(CutMemory));
        for (CpuPath path = CPU_PORTABLE; path <= cpu_path(); path++) {
            evaluate_dots(shipped, path, &bench->position, &bench->network[1]);
            ck_assert_mem_eq(bench->network[0].logits[1], bench->network[1].logits[1],
                             sizeof(float) * HEADS * (size_t)bench->network[0].inputs.count);
        }
    }
}
END_TEST

static void play_likeliest(const NetworkMemory *memory)
{
    int best = 0;
    for (int row = 1; row <= memory->inputs.count; row++)
        if (memory->inputs.flags[row] & MAY_PLAY &&
            (!best || memory->logits[row][HEAD_POLICY] > memory->logits[best][HEAD_POLICY]))
            best = row;
    if (best)
        forced_play(&bench->position, memory->inputs.points[best]);
}

START_TEST(a_pass_from_a_baseline_is_near_a_full_one_and_the_same_on_all_paths)
{
    enum { ROUNDS = 12, PLIES = 6 };
    NetworkMemory *full = &bench->network[0], *partial = &bench->network[1];
    float error = 0, change = 0;
    for (int round = 0; round < ROUNDS; round++) {
        scatter(200 + round, 10 + 3 * round);
        bench->baseline.count = 0;
        float first =
            evaluate_dots_near(shipped, cpu_path(), &bench->position, full, &bench->baseline).mean;
        ck_assert(first == evaluate_dots_near(shipped, cpu_path(), &bench->position, partial,
                                              &bench->baseline)
                               .mean);
        for (int ply = 0; ply < PLIES; ply++) {
            play_likeliest(full);
            evaluate_dots(shipped, cpu_path(), &bench->position, full);
        }
        float exact = forecast_from(&full->inputs, full->logits).mean;
        float near =
            evaluate_dots_near(shipped, CPU_PORTABLE, &bench->position, full, &bench->baseline)
                .mean;
        for (CpuPath path = CPU_PORTABLE; path <= cpu_path(); path++) {
            evaluate_dots_near(shipped, path, &bench->position, partial, &bench->baseline);
            ck_assert_mem_eq(full->logits[1], partial->logits[1],
                             sizeof(float) * HEADS * (size_t)full->inputs.count);
        }
        error += fabsf(near - exact) / ROUNDS;
        change += fabsf(first - exact) / ROUNDS;
    }
    ck_assert_float_gt(error, 0); /* Or no row was spared. */
    ck_assert_float_lt(error, fminf(change / 4, 0.15F));
}
END_TEST

/* Equal weights and equal activations make the largest sums that their lengths allow. */
START_TEST(all_paths_agree_where_sums_outgrow_16_bits)
{
    static const int8_t WEIGHTS[] = {INT8_MAX, INT8_MIN, 45, -17};
    static DotsNetwork network;
    NetworkLayer *stem = &network.layers[0], *next = &network.layers[1];
    memset(next->weights, WEIGHTS[_i], sizeof next->weights);
    scatter(_i, 20);
    bench->network[0].keeps_layers = bench->network[1].keeps_layers = true;
    for (int activation = 1; activation <= MAX_ACTIVATION; activation++) {
        for (int channel = 0; channel < CHANNELS_WIDE; channel++) {
            stem->bias[channel] = activation * (TRUNK_UNIT / ACTIVATION_UNIT);
            stem->scale[channel] = 1 << SCALE_SHIFT;
            next->scale[channel] = WEIGHTS[_i] > 0 ? 6 : -6;
        }
        evaluate_dots(&network, CPU_PORTABLE, &bench->position, &bench->network[0]);
        ck_assert_int_eq(layer_input(&bench->network[0], 1)[1][0], activation);
        for (CpuPath path = CPU_PORTABLE + 1; path <= cpu_path(); path++) {
            evaluate_dots(&network, path, &bench->position, &bench->network[1]);
            ck_assert_mem_eq(layer_input(&bench->network[0], 2)[1],
                             layer_input(&bench->network[1], 2)[1],
                             sizeof(Row) * (size_t)bench->network[0].inputs.count);
        }
    }
}
END_TEST

START_TEST(weights_come_back_from_training_as_they_were)
{
    dots_network_evaluator.export_weights(&bench->state, &bench->exported);
    for (int round = 0; round < 12; round++) {
        scatter(100 + round, 6 * round);
        ck_assert_float_eq_tol(
            evaluate_dots(&bench->exported, cpu_path(), &bench->position, bench->network).mean,
            evaluate_dots(shipped, cpu_path(), &bench->position, bench->network).mean, 0.3F);
    }
}
END_TEST

START_TEST(the_losses_add_up_to_the_score)
{
    for (int round = 0; round < 12; round++) {
        Losses losses;
        scatter(100 + round, 6 * round);
        Forecast rounded = evaluate_dots(shipped, cpu_path(), &bench->position, bench->network);
        expected_losses(&bench->position, bench->network, &losses);
        float black_lead = bench->position.dots.to_move == BLACK ? rounded.mean : -rounded.mean;
        ck_assert_float_eq_tol(margin_of_losses(&bench->position.dots.field, &losses), black_lead,
                               0.01F);
    }
}
END_TEST

/* Its targets are the present losses and the first free point. */
static void make_sample(Text *samples)
{
    Losses losses;
    Points free = field_free_points(&bench->position.dots.field);
    free = points_common(&free, &bench->position.dots.field.inner);
    present_losses(&bench->position, &bench->position.dots.field, &losses);
    add_dots_sample(&bench->position, &(PolicyTarget){(uint16_t)points_next(&free, 0), UINT16_MAX},
                    1, &losses, 0, samples);
}

/* Summed over many positions and all symmetries, which evens out the rounding. */
static float loss_on(const Text *samples, FloatNetwork *gradient)
{
    float loss = 0;
    round_network(&bench->state.network, &bench->rounded);
    for (size_t at = 0; at < samples->length;) {
        const DotsSample *sample = (const DotsSample *)(samples->data + at);
        for (uint64_t seed = 0; seed < FIELD_SYMMETRIES; seed++)
            loss += add_sample_gradient(&bench->rounded, sample, seed, &bench->training, gradient);
        at += sample->size;
    }
    return loss;
}

/* Imported weights lie on the 8-bit grid, where rounding would undo a small step. */
static void move_off_the_grid(FloatNetwork *network)
{
    Random random = {1};
    float *weights = (float *)network->weights;
    for (size_t i = 0; i < sizeof network->weights / sizeof(float); i++)
        weights[i] += 0.005F * random_bell(&random);
}

/* Round 0 has the shipped weights, and the others fresh ones. */
START_TEST(the_gradient_is_the_slope_of_the_loss)
{
    Text samples = {0};
    if (_i)
        dots_network_evaluator.start(&bench->state, (uint64_t)_i);
    move_off_the_grid(&bench->state.network);
    dots_network_evaluator.export_weights(&bench->state, &bench->exported);
    for (int round = 0; round < 8; round++) {
        size_t at = samples.length;
        scatter(round, 30);
        make_sample(&samples);
        /* The result teaches only the spread, so it is put where the mean has no slope. */
        ((DotsSample *)(samples.data + at))->result =
            evaluate_dots(&bench->exported, cpu_path(), &bench->position, bench->network).mean;
    }
    loss_on(&samples, &bench->gradient);
    for (int layer = 0; layer < NETWORK_LAYERS; layer += 3) {
        const float *slopes = (const float *)bench->gradient.weights[layer];
        float *weights = (float *)bench->state.network.weights[layer], length = 0, losses[2];
        enum { COUNT = ALL_TAPS * CHANNELS_WIDE * CHANNELS_WIDE };
        for (int i = 0; i < COUNT; i++)
            length = hypotf(length, slopes[i]);

        static const float steps[3] = {0.02F, -0.04F, 0.02F};
        for (int step = 0; step < 3; step++) {
            for (int i = 0; i < COUNT; i++)
                weights[i] += steps[step] * slopes[i] / length;
            if (step < 2)
                losses[step] = loss_on(&samples, &bench->ignored);
        }
        ck_assert_float_eq_tol((losses[0] - losses[1]) / -steps[1], length, 0.15F * length);
    }
    text_free(&samples);
}
END_TEST

START_TEST(a_sample_replays_under_each_symmetry)
{
    Text samples = {0};
    scatter(9, 60);
    make_sample(&samples);
    const DotsSample *sample = (const DotsSample *)samples.data;
    const Field *field = &bench->position.dots.field;
    ck_assert(is_dots_sample(sample) && sample->size == samples.length);
    for (int symmetry = 0; symmetry < FIELD_SYMMETRIES; symmetry++) {
        replay_sample(sample, symmetry, &bench->training.position);
        Points held = turned_points(&field->held[WHITE], field->width, field->height, symmetry);
        ck_assert_mem_eq(&held, &bench->training.position.dots.field.held[WHITE], sizeof held);
    }
    samples.data[sizeof *sample + 1] = 0x7F;
    ck_assert(!is_dots_sample(sample));
    text_free(&samples);
}
END_TEST

START_TEST(it_sees_which_group_is_lost)
{
    Game game = dots_from(". . . . . . . . . ."
                          ". . X X X . . . . ."
                          ". X O O O . X . . ."
                          ". X O O O X . . . ."
                          ". . X X X . . O O O"
                          ". . X . . . . . . ."
                          ". . X . . . . . . .",
                          10, FAMILY_RUSSIAN);
    Losses losses;
    forced_from(&bench->position, game.position, BLACK, 0);
    Forecast forecast = evaluate_dots(shipped, cpu_path(), &bench->position, bench->network);
    expected_losses(&bench->position, bench->network, &losses);
    ck_assert_float_gt(losses.at[WHITE][2 * 10 + 3], 0.8F);
    ck_assert(losses.at[WHITE][4 * 10 + 7] == 0 && losses.at[BLACK][2 * 10 + 3] == 0);
    ck_assert_float_eq_tol(forecast.mean, 6, 2);
    ck_assert_float_gt(winning_chance(forecast, 0), 0.9F);
    ck_assert_float_lt(winning_chance(forecast, 12.5), 0.1F);
    game_free(&game);
}
END_TEST

/* A square frame of Black's has one gap, which White cannot get through. */
START_TEST(by_polish_rules_it_counts_the_middle_of_a_large_territory)
{
    enum { SIDE = 25, FIRST = 2, LAST = SIDE - 1 - FIRST, INSIDE = LAST - FIRST - 1 };
    ForcedPosition *position = &bench->position;
    forced_start(position, &(Setup){SIDE, SIDE, .options = {[OPTION_FAMILY] = FAMILY_POLISH}});
    for (int y = FIRST; y <= LAST; y++)
        for (int x = FIRST; x <= LAST; x += y == FIRST || y == LAST ? 1 : LAST - FIRST)
            if (y != LAST || x != SIDE / 2)
                field_play(&position->dots.field, BLACK, point_of(ORIGIN + x, ORIGIN + y));
    float territory = 0.5F * INSIDE * INSIDE;
    ck_assert_float_eq_tol(evaluate_dots(shipped, cpu_path(), position, bench->network).mean,
                           territory, territory / 5);
}
END_TEST

void dots_network_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, all_paths_give_the_same_logits_whatever_was_judged_before);
    tcase_add_test(tests, a_pass_from_a_baseline_is_near_a_full_one_and_the_same_on_all_paths);
    tcase_add_loop_test(tests, all_paths_agree_where_sums_outgrow_16_bits, 0, 4);
    tcase_add_test(tests, weights_come_back_from_training_as_they_were);
    tcase_add_test(tests, the_losses_add_up_to_the_score);
    tcase_add_loop_test(tests, the_gradient_is_the_slope_of_the_loss, 0, 3);
    tcase_add_test(tests, a_sample_replays_under_each_symmetry);
    tcase_add_test(tests, it_sees_which_group_is_lost);
    tcase_add_test(tests, by_polish_rules_it_counts_the_middle_of_a_large_territory);
}
