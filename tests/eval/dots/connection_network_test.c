#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "eval/dots/connection/gaps.h"
#include "eval/dots/connection/learning.h"
#include "games/dots/connection/solver.h"
#include "games/dots/dots.h"
#include "support/system.h"
#include "tests/suites.h"
#include "tests/windows.h"

typedef struct {
    ConnectionState state;
    ConnectionWeights slope, ignored;
    Mirrored mirrored;
    ConnectionSolver solver;
} Bench;

static const ConnectionWeights *shipped(void)
{
    Stored none = {0};
    return connection_weights(&none);
}

static Bench *new_bench(void)
{
    Bench *bench = system_allocate(sizeof *bench);
    ck_assert_ptr_nonnull(bench);
    start_connection_state(&bench->state, 1);
    mirror_kernels(&bench->state.weights, &bench->mirrored);
    bench->solver.budget = INT64_MAX;
    return bench;
}

/* One in which some moves win and some lose. */
static ConnectionSample critical_sample(Bench *bench, Random *random)
{
    for (;;) {
        ConnectionSample sample = {random_window(random, 22),
                                   .mover = (uint32_t)random_below(random, 2)};
        ck_assert(find_winning_moves(&bench->solver, &sample.window, (Role)sample.mover,
                                     &sample.winning));
        if (sample.winning && sample.winning != sample.window.free)
            return sample;
    }
}

static int count_right(const ConnectionWeights *weights, const ConnectionSample *samples, int count)
{
    int right = 0;
    for (const ConnectionSample *sample = samples; sample < samples + count; sample++)
        right +=
            (sample->winning &
             bit_at(judge_connection(weights, &sample->window, (Role)sample->mover).best)) != 0;
    return right;
}

START_TEST(the_slope_is_that_of_the_loss)
{
    static const size_t starts[] = {
        offsetof(ConnectionWeights, stem),       offsetof(ConnectionWeights, kernels),
        offsetof(ConnectionWeights, kernels[3]), offsetof(ConnectionWeights, biases),
        offsetof(ConnectionWeights, policy),     offsetof(ConnectionWeights, value),
        offsetof(ConnectionWeights, unused)};
    Bench *bench = new_bench();
    Random random = {3};
    ConnectionSample sample = critical_sample(bench, &random);
    ConnectionWeights *weights = &bench->state.weights;
    add_sample_slope(weights, &bench->mirrored, &sample, &bench->slope);
    /* A short step along one part's slope, which should change the loss by the slope's length. */
    float *values = (float *)weights, *slope = (float *)&bench->slope, length = 0, losses[2];
    for (size_t i = starts[_i] / 4; i < starts[_i + 1] / 4; i++)
        length = hypotf(length, slope[i]);
    for (int side = 0; side < 2; side++) {
        for (size_t i = starts[_i] / 4; i < starts[_i + 1] / 4; i++)
            values[i] += (side ? 2e-3F : -1e-3F) * slope[i] / length;
        losses[side] = add_sample_slope(weights, &bench->mirrored, &sample, &bench->ignored);
    }
    ck_assert_float_eq_tol((losses[1] - losses[0]) / 2e-3F / length, 1, 0.02F);
    system_release(bench, sizeof *bench);
}
END_TEST

START_TEST(both_cpu_paths_agree_to_the_bit)
{
    Random random = {4};
    Window window = random_window(&random, 30);
    Activations best, portable;
    draw_planes(&window, CONNECTOR, &best);
    portable = best;
    run_connection_network(shipped(), &best);
    run_layers_portable(shipped(), &portable);
    ck_assert_mem_eq(best.layers, portable.layers, sizeof best.layers);
}
END_TEST

START_TEST(it_learns_and_the_shipped_weights_have)
{
    enum { COUNT = 100 };
    Bench *bench = new_bench();
    Random random = {5};
    ConnectionSample samples[COUNT];
    for (int i = 0; i < COUNT; i++)
        samples[i] = critical_sample(bench, &random);
    ck_assert_int_ge(count_right(shipped(), samples, COUNT), 90);
    int before = count_right(&bench->state.weights, samples, COUNT);
    ck_assert(
        learn_connections(&bench->state, &(TrainingPass){samples, COUNT, .epochs = 5, .rate = 1}));
    ck_assert_int_ge(count_right(&bench->state.weights, samples, COUNT), before + 15);
    system_release(bench, sizeof *bench);
}
END_TEST

/* Black's wall needs four more dots, but only the gap on the right is in doubt. */
START_TEST(the_one_gap_in_doubt_is_found)
{
    Game game = dots_from(". . . . . . . . . . . . ."
                          ". . . . . . . . . . . . ."
                          ". . X X . X X X X X . . ."
                          ". X . . . . . . . X . . ."
                          ". X . O O O O O O . O O O"
                          ". . . O O O O O O X O . ."
                          ". X . . . . . . . X . . ."
                          ". . X X . X X X X . . . ."
                          ". . . . . . . . . . . . ."
                          ". . . . . . . . . . . . .",
                          13, FAMILY_RUSSIAN);
    Tactics tactics = {0};
    GapQuestion question = {shipped(), field_of(&game), (Colour)_i, {.positions = 100}};
    ck_assert(find_gap_tactics(&question, &tactics, NULL));
    ck_assert_int_gt(tactics.count, 0);
    ck_assert_int_eq(tactics.items[0].kind, _i == BLACK ? TACTIC_CLOSE : TACTIC_BREAK);
    ck_assert_int_eq(tactics.items[0].point, dots_rules.point_at(game.position, 9, 4));
    ck_assert_int_ge(tactics.items[0].gain, 10);
    game_free(&game);
}
END_TEST

void connection_network_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_slope_is_that_of_the_loss, 0, 6);
    tcase_add_test(tests, both_cpu_paths_agree_to_the_bit);
    tcase_add_test(tests, it_learns_and_the_shipped_weights_have);
    tcase_add_loop_test(tests, the_one_gap_in_doubt_is_found, 0, 2);
}
