#include <math.h>
#include <string.h>

#include "eval/dots/network/learning/trainer.h"
#include "games/dots/symmetry.h"
#include "search/dots/network/self_play.h"
#include "support/io/stored.h"
#include "support/system.h"
#include "tests/suites.h"

typedef struct {
    NetworkPosition position;
    NetworkMemory *network[2];
    Backpropagation *training;
    Architecture *state;
    RoundedNetwork rounded;
    FloatNetwork gradient, ignored;
    DotsNetwork *exported;
    Layers *baseline;
} Bench;

static const Architecture LARGE = {
    .width = 64, .blocks = 7, .inputs = NETWORK_INPUTS, .has_experts = true};

static Bench *bench;
static const DotsNetwork *shipped;

static void start_state(const Architecture *architecture, uint64_t seed)
{
    memset(bench->state, 0, size_of_state(&dots_network_evaluator, &LARGE));
    memcpy(bench->state, architecture, sizeof *architecture);
    dots_network_evaluator.start(bench->state, seed);
}

/* Each test is a process of its own, so nothing is released. */
static void set_up(void)
{
    shipped = stored_embedded(dots_network_evaluator.shipped).payload;
    bench = system_allocate(sizeof *bench);
    for (int i = 0; i < 2; i++)
        bench->network[i] = system_allocate(network_memory_size(&LARGE));
    bench->training = backpropagation_new(&LARGE);
    bench->state = system_allocate(size_of_state(&dots_network_evaluator, &LARGE));
    bench->gradient = (FloatNetwork){bench->state, system_allocate(float_network_size(&LARGE))};
    bench->ignored = (FloatNetwork){bench->state, system_allocate(float_network_size(&LARGE))};
    bench->exported = system_allocate(dots_network_size(&LARGE));
    bench->baseline = system_allocate(layers_size(&LARGE));
    start_state(&LARGE, 1);
    rounded_allocate(&bench->rounded, part_of_state(bench->state, STATE_WEIGHTS));
    start_state(shipped, 1);
    dots_network_evaluator.import_weights(shipped, bench->state);
}

/* The shipped weights, or in round 1 larger ones that are random. */
static const DotsNetwork *network_of_round(int round)
{
    if (!round)
        return shipped;
    start_state(&LARGE, 2);
    dots_network_evaluator.export_weights(bench->state, bench->exported);
    return bench->exported;
}

static void scatter(int seed, int dots)
{
    Random random = {(uint64_t)seed};
    const Field *field = &bench->position.dots.field;
    start_training_game(&bench->position, 0, 0.24, &random);
    while (dots--) {
        int point = point_of(ORIGIN + random_below(&random, field->width),
                             ORIGIN + random_below(&random, field->height));
        if (field_is_free(field, point))
            position_play(&bench->position, point);
    }
}

static void assert_same_outputs(const NetworkMemory *a, const NetworkMemory *b)
{
    const PointList *active = &a->inputs.active;
    int differing = 0;
    for (const uint16_t *point = active->points; point < active->points + active->count; point++)
        for (int head = 0; head < HEADS; head++)
            differing += a->outputs[*point][head] != b->outputs[*point][head];
    ck_assert_int_eq(differing, 0);
}

START_TEST(all_paths_give_the_same_outputs_whatever_was_judged_before)
{
    const DotsNetwork *network = network_of_round(_i);
    skip_aloud_without(CPU_AVX512);
    for (int round = 0; round < 12; round++) {
        scatter(round, 8 * round);
        evaluate_dots(network, CPU_PORTABLE, &bench->position, bench->network[0]);
        memset(&bench->network[1]->inputs.cuts, 0, sizeof(CutMemory));
        for (CpuPath path = CPU_PORTABLE; path <= cpu_path(); path++) {
            evaluate_dots(network, path, &bench->position, bench->network[1]);
            assert_same_outputs(bench->network[0], bench->network[1]);
        }
    }
}
END_TEST

static void play_likeliest(const NetworkMemory *memory)
{
    int best = 0;
    for (int point = 0; point < CELLS; point++)
        best = prior_at(memory, point) > prior_at(memory, best) ? point : best;
    if (best)
        position_play(&bench->position, best);
}

START_TEST(a_pass_from_a_baseline_is_near_a_full_one_and_the_same_on_all_paths)
{
    enum { ROUNDS = 12, PLIES = 6 };
    NetworkMemory *full = bench->network[0], *partial = bench->network[1];
    float error = 0, change = 0;
    for (int round = 0; round < ROUNDS; round++) {
        scatter(200 + round, 10 + 3 * round);
        bench->baseline->has_pass = false;
        float first =
            evaluate_dots_near(shipped, cpu_path(), &bench->position, full, bench->baseline).mean;
        ck_assert(first == evaluate_dots_near(shipped, cpu_path(), &bench->position, partial,
                                              bench->baseline)
                               .mean);
        for (int ply = 0; ply < PLIES; ply++) {
            play_likeliest(full);
            evaluate_dots(shipped, cpu_path(), &bench->position, full);
        }
        float exact = forecast_from(full).mean;
        float near =
            evaluate_dots_near(shipped, CPU_PORTABLE, &bench->position, full, bench->baseline).mean;
        for (CpuPath path = CPU_PORTABLE; path <= cpu_path(); path++) {
            evaluate_dots_near(shipped, path, &bench->position, partial, bench->baseline);
            assert_same_outputs(full, partial);
        }
        /* The passes have left the baseline as it was. */
        scatter(200 + round, 10 + 3 * round);
        ck_assert(first == evaluate_dots_near(shipped, cpu_path(), &bench->position, partial,
                                              bench->baseline)
                               .mean);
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
    DotsNetwork *network = memcpy(bench->exported, shipped, sizeof *shipped);
    Finish *stem = filter_of(network, 0, 0).finish, *next = filter_of(network, 1, 0).finish;
    memset(filter_of(network, 1, 0).kernels, WEIGHTS[_i], sizeof(Kernel));
    scatter(_i, 20);
    const Layers *portable = own_layers(bench->network[0], network),
                 *other = own_layers(bench->network[1], network);
    for (int activation = 1; activation <= MAX_ACTIVATION; activation++) {
        for (int channel = 0; channel < SLAB; channel++) {
            stem->bias[channel] = activation * (TRUNK_UNIT / ACTIVATION_UNIT);
            stem->scale[channel] = 1 << SCALE_SHIFT;
            next->scale[channel] = WEIGHTS[_i] > 0 ? 6 : -6;
        }
        evaluate_dots(network, CPU_PORTABLE, &bench->position, bench->network[0]);
        ck_assert_int_eq(layer_input(portable, 1, 0)[portable->active.points[0]][0], activation);
        for (CpuPath path = CPU_PORTABLE + 1; path <= cpu_path(); path++) {
            evaluate_dots(network, path, &bench->position, bench->network[1]);
            int differing = 0;
            for (int i = 0; i < portable->active.count; i++)
                differing +=
                    memcmp(layer_input(portable, 2, 0)[portable->active.points[i]],
                           layer_input(other, 2, 0)[portable->active.points[i]], sizeof(Row)) != 0;
            ck_assert_int_eq(differing, 0);
        }
    }
}
END_TEST

START_TEST(weights_come_back_from_training_as_they_were)
{
    dots_network_evaluator.export_weights(bench->state, bench->exported);
    for (int round = 0; round < 12; round++) {
        scatter(100 + round, 6 * round);
        ck_assert_float_eq_tol(
            evaluate_dots(bench->exported, cpu_path(), &bench->position, bench->network[0]).mean,
            evaluate_dots(shipped, cpu_path(), &bench->position, bench->network[0]).mean, 0.3F);
    }
}
END_TEST

START_TEST(a_larger_network_starts_with_the_scores_of_the_one_that_it_grows_from)
{
    start_state(&LARGE, 3);
    dots_network_evaluator.import_weights(shipped, bench->state);
    dots_network_evaluator.export_weights(bench->state, bench->exported);
    for (int round = 0; round < 6; round++) {
        scatter(100 + round, 12 * round);
        bench->baseline->has_pass = false;
        float small = evaluate_dots(shipped, cpu_path(), &bench->position, bench->network[0]).mean;
        for (int pass = 0; pass < 2; pass++)
            ck_assert_float_eq_tol(evaluate_dots_near(bench->exported, cpu_path(), &bench->position,
                                                      bench->network[1], bench->baseline)
                                       .mean,
                                   small, 0.3F);
    }
}
END_TEST

/* Each kind's last layer gets a bias of its own, which shows at its points and at no others. */
START_TEST(each_kind_of_point_is_worked_out_by_its_own_expert)
{
    Game game = dots_from(". . . . . . . . ."
                          ". . . . . . . . ."
                          ". . X O . . . . ."
                          ". . . . . . . . ."
                          ". . . . . . . . .",
                          9, FAMILY_RUSSIAN);
    static const int columns[POINT_KINDS] = {
        [KIND_OPEN] = 5, [KIND_BESIDE_DOT] = 4, [KIND_OWN] = 3, [KIND_ENEMY] = 2};
    const DotsNetwork *network = network_of_round(1);
    position_from(&bench->position, game.position, WHITE, 0);
    evaluate_dots(network, cpu_path(), &bench->position, bench->network[0]);
    Finish *finish =
        filter_of(network, layer_count(network) - 1, filter_for(network, _i, 0)).finish;
    for (int channel = 0; channel < SLAB; channel++)
        finish->bias[channel] += 100000;
    evaluate_dots(network, cpu_path(), &bench->position, bench->network[1]);
    for (int kind = 0; kind < POINT_KINDS; kind++) {
        int point = point_of(ORIGIN + columns[kind], ORIGIN + 2);
        ck_assert_int_eq(bench->network[0]->outputs[point][HEAD_OWN_LOSS] !=
                             bench->network[1]->outputs[point][HEAD_OWN_LOSS],
                         kind == _i);
    }
    game_free(&game);
}
END_TEST

START_TEST(exponentials_are_those_of_the_library)
{
    for (int step = -600; step <= 600; step++) {
        float power = 0.1001F * (float)step;
        ck_assert_float_eq_tol(exponentials((Float32x4){0} + power)[step & 3] / expf(power), 1,
                               1e-6F);
    }
}
END_TEST

START_TEST(the_losses_add_up_to_the_score)
{
    for (int round = 0; round < 12; round++) {
        Losses losses;
        scatter(100 + round, 6 * round);
        Forecast rounded = evaluate_dots(shipped, cpu_path(), &bench->position, bench->network[0]);
        expected_losses(bench->network[0], &losses);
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
static float loss_on(const Text *samples, FloatNetwork gradient)
{
    float loss = 0;
    round_network(&bench->rounded);
    for (size_t at = 0; at < samples->length;) {
        const DotsSample *sample = (const DotsSample *)(samples->data + at);
        for (uint64_t seed = 0; seed < FIELD_SYMMETRIES; seed++) {
            SampleLoss parts = sample_loss(bench->rounded.forward, sample, seed, bench->training);
            loss += parts.policy + parts.points + parts.margin + parts.result;
            CPU_CHOOSE(cpu_path(), dots_backward)(&bench->rounded, bench->training, gradient);
        }
        at += sample->size;
    }
    return loss;
}

/* Imported weights lie on the 8-bit grid, where rounding would undo a small step. */
static void move_off_the_grid(FloatNetwork network)
{
    Random random = {1};
    float *weights = *network.rows;
    for (ptrdiff_t i = 0; i < float_biases(network, 0, 0) - weights; i++)
        weights[i] += 0.005F * random_bell(&random);
}

/* Round 0 has the shipped weights, round 1 fresh ones, and round 2 fresh and larger ones. */
START_TEST(the_gradient_is_the_slope_of_the_loss)
{
    Text samples = {0};
    if (_i)
        start_state(_i == 1 ? shipped : &LARGE, (uint64_t)_i);
    FloatNetwork network = part_of_state(bench->state, STATE_WEIGHTS);
    move_off_the_grid(network);
    dots_network_evaluator.export_weights(bench->state, bench->exported);
    for (int round = 0; round < 8; round++) {
        size_t at = samples.length;
        scatter(round, 30);
        make_sample(&samples);
        /* The result teaches only the spread, so it is put where the mean has no slope. */
        ((DotsSample *)(samples.data + at))->result =
            evaluate_dots(bench->exported, cpu_path(), &bench->position, bench->network[0]).mean;
    }
    loss_on(&samples, bench->gradient);
    for (int layer = 0; layer < layer_count(bench->state); layer += 3) {
        const float *slopes = (const float *)float_kernels(bench->gradient, layer, 0);
        float *weights = (float *)float_kernels(network, layer, 0), length = 0, losses[2];
        int count =
            input_slabs(bench->state, layer) * layer_filters(bench->state) * ALL_TAPS * SLAB * SLAB;
        for (int i = 0; i < count; i++)
            length = hypotf(length, slopes[i]);

        static const float steps[3] = {0.02F, -0.04F, 0.02F};
        for (int step = 0; step < 3; step++) {
            for (int i = 0; i < count; i++)
                weights[i] += steps[step] * slopes[i] / length;
            if (step < 2)
                losses[step] = loss_on(&samples, bench->ignored);
        }
        ck_assert_float_eq_tol((losses[0] - losses[1]) / -steps[1], length, 0.15F * length);
    }
    text_free(&samples);
}
END_TEST

START_TEST(learning_lowers_the_held_out_loss)
{
    enum { HELD_OUT = 30, LEARNED = 200 };
    Text samples[2] = {{0}};
    for (int i = 0; i < HELD_OUT + LEARNED; i++) {
        scatter(i, 20);
        make_sample(&samples[i >= HELD_OUT]);
    }
    start_state(&(Architecture){.width = SLAB, .blocks = 1, .inputs = NETWORK_INPUTS}, 1);
    Measurement measured[2] = {0};
    for (int round = 0; round < 2; round++) {
        ck_assert(!round ||
                  train_dots_network(bench->state, &(TrainingPass){samples[1].data, LEARNED,
                                                                   .epochs = 12, .rate = 2}));
        dots_network_evaluator.export_weights(bench->state, bench->exported);
        ck_assert(dots_network_evaluator.measure(bench->exported, samples[0].data, HELD_OUT,
                                                 &measured[round]));
    }
    ck_assert_double_lt(measured[1].loss, 0.7 * measured[0].loss);
    text_free(&samples[0]);
    text_free(&samples[1]);
}
END_TEST

/* Of the position that was last evaluated. */
static int quads_in_use(const DotsNetwork *network, NetworkMemory *memory)
{
    const Layers *layers = own_layers(memory, network);
    int count = 0;
    for (int layer = 1; layer < layer_count(network); layer++)
        for (int slab = 0; slab < layers->slabs; slab++)
            for (int i = 0; i < layers->active.count; i++)
                for (int channel = 0; channel < SLAB; channel += QUAD)
                    count +=
                        memcmp(&layer_input(layers, layer, slab)[layers->active.points[i]][channel],
                               (uint8_t[QUAD]){0}, QUAD) != 0;
    return count;
}

/* Round 0 has no experts, and round 1 is the larger network. */
START_TEST(ordering_the_channels_spares_work_and_changes_no_output)
{
    enum { WATCHED = 8 };
    Text texts[WATCHED] = {{0}};
    const DotsSample *samples[WATCHED];
    for (int i = 0; i < WATCHED; i++) {
        scatter(i, 20);
        make_sample(&texts[i]);
        samples[i] = (const DotsSample *)texts[i].data;
    }
    start_state(_i ? &LARGE : &(Architecture){.width = SLAB, .blocks = 2, .inputs = NETWORK_INPUTS},
                1);
    FloatNetwork weights = part_of_state(bench->state, STATE_WEIGHTS);
    Random random = {1};
    for (float *bias = float_biases(weights, 0, 0); bias < *float_heads(weights, 0); bias++)
        *bias = 0.1F * random_bell(&random);
    const DotsNetwork *before = bench->rounded.forward, *after = bench->exported;
    export_network(weights, bench->rounded.forward);
    ck_assert(order_channels(bench->state, before, samples, WATCHED, bench->training));
    export_network(weights, bench->exported);

    scatter(WATCHED, 20);
    evaluate_dots(before, cpu_path(), &bench->position, bench->network[0]);
    evaluate_dots(after, cpu_path(), &bench->position, bench->network[1]);
    assert_same_outputs(bench->network[0], bench->network[1]);
    ck_assert_int_lt(quads_in_use(after, bench->network[1]),
                     quads_in_use(before, bench->network[0]) * 9 / 10);
    for (int i = 0; i < WATCHED; i++)
        text_free(&texts[i]);
}
END_TEST

/* Black's diamond takes a dot and a free point, and closing it would cost that point. */
START_TEST(a_polish_sample_of_version_1_replays_with_its_captures)
{
    static const int ring[][2] = {{3, 2}, {4, 2}, {5, 3}, {4, 4}, {3, 4}, {2, 3}};
    NetworkPosition *position = &bench->position;
    Field *field = &position->dots.field;
    Text samples = {0};
    position_start(position, &(Setup){.width = 9, .height = 9, .options = {FAMILY_POLISH}});
    field_play(field, WHITE, point_of(ORIGIN + 3, ORIGIN + 3));
    for (int i = 0; i < COUNT_OF(ring); i++)
        field_play(field, BLACK, point_of(ORIGIN + ring[i][0], ORIGIN + ring[i][1]));
    make_sample(&samples);
    ck_assert(mark_forced_captures(&(Stored){.owned = samples.data, .size = samples.length}, NULL));
    NetworkPosition *view = &bench->network[0]->view;
    replay_sample((const DotsSample *)samples.data, 0, position, view);
    ck_assert_int_eq(field->captured[BLACK], 1);
    ck_assert_int_eq(points_count(&position_view(position, view)->worthless), 0);
    text_free(&samples);
}
END_TEST

START_TEST(a_sample_replays_under_each_symmetry)
{
    Text samples = {0};
    scatter(_i, 90);
    make_sample(&samples);
    const DotsSample *sample = (const DotsSample *)samples.data;
    const Field *field = &bench->position.dots.field;
    ck_assert(is_dots_sample(sample) && sample->size == samples.length);
    for (int symmetry = 0; symmetry < FIELD_SYMMETRIES; symmetry++) {
        replay_sample(sample, symmetry, &bench->training->position, &bench->network[0]->view);
        Points held = turned_points(&field->held[WHITE], field->width, field->height, symmetry);
        ck_assert_mem_eq(&held, &bench->training->position.dots.field.held[WHITE], sizeof held);
    }
    samples.data[sizeof *sample + 1] = 0x1F;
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
    position_from(&bench->position, game.position, BLACK, 0);
    Forecast forecast = evaluate_dots(shipped, cpu_path(), &bench->position, bench->network[0]);
    expected_losses(bench->network[0], &losses);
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
    NetworkPosition *position = &bench->position;
    position_start(position, &(Setup){SIDE, SIDE, .options = {[OPTION_FAMILY] = FAMILY_POLISH}});
    for (int y = FIRST; y <= LAST; y++)
        for (int x = FIRST; x <= LAST; x += y == FIRST || y == LAST ? 1 : LAST - FIRST)
            if (y != LAST || x != SIDE / 2)
                field_play(&position->dots.field, BLACK, point_of(ORIGIN + x, ORIGIN + y));
    float territory = 0.5F * INSIDE * INSIDE;
    ck_assert_float_eq_tol(evaluate_dots(shipped, cpu_path(), position, bench->network[0]).mean,
                           territory, territory / 5);
}
END_TEST

void dots_network_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, NULL);
    tcase_add_loop_test(tests, all_paths_give_the_same_outputs_whatever_was_judged_before, 0, 2);
    tcase_add_test(tests, a_larger_network_starts_with_the_scores_of_the_one_that_it_grows_from);
    tcase_add_test(tests, learning_lowers_the_held_out_loss);
    tcase_add_loop_test(tests, ordering_the_channels_spares_work_and_changes_no_output, 0, 2);
    tcase_add_test(tests, a_polish_sample_of_version_1_replays_with_its_captures);
    tcase_add_test(tests, a_pass_from_a_baseline_is_near_a_full_one_and_the_same_on_all_paths);
    tcase_add_loop_test(tests, all_paths_agree_where_sums_outgrow_16_bits, 0, 4);
    tcase_add_test(tests, weights_come_back_from_training_as_they_were);
    tcase_add_loop_test(tests, each_kind_of_point_is_worked_out_by_its_own_expert, 0, POINT_KINDS);
    tcase_add_test(tests, exponentials_are_those_of_the_library);
    tcase_add_test(tests, the_losses_add_up_to_the_score);
    tcase_add_loop_test(tests, the_gradient_is_the_slope_of_the_loss, 0, 3);
    tcase_add_loop_test(tests, a_sample_replays_under_each_symmetry, 0, 12);
    tcase_add_test(tests, it_sees_which_group_is_lost);
    tcase_add_test(tests, by_polish_rules_it_counts_the_middle_of_a_large_territory);
}
