#include <math.h>
#include <stdlib.h>

#include "eval/dots/classic/reinforce.h"
#include "eval/dots/classic/weights.h"
#include "eval/least_squares.h"
#include "eval/reversi/classic/classic.h"
#include "search/book/book.h"
#include "support/system.h"
#include "tests/games/reversi/kernels.h"
#include "tests/points_list.h"
#include "tests/suites.h"

static void assert_whole(const unsigned char *file)
{
    Stored stored = stored_embedded(file);
    uint64_t stated;
    memcpy(&stated, file + STORED_HEADER_SIZE - sizeof stated, sizeof stated);
    ck_assert_uint_eq(checksum(stored.payload, stored.size), stated);
}

START_TEST(the_shipped_files_are_whole)
{
    for (int i = 0; rules_at(i); i++) {
        for (const SearchModule *module = module_for(rules_at(i)); module; module = module->next) {
            const Evaluator *evaluator = module->evaluator;
            assert_whole(module->book);
            if (!evaluator->shipped)
                continue;
            assert_whole(evaluator->shipped);
            ck_assert_str_eq(stored_embedded(evaluator->shipped).kind, evaluator->kind.name);
            ck_assert_uint_eq(stored_embedded(evaluator->shipped).version, evaluator->kind.version);
            ck_assert_uint_eq(
                stored_embedded(evaluator->shipped).size,
                evaluator->packing
                    ? evaluator->packing->size
                    : size_of_weights(evaluator, stored_embedded(evaluator->shipped).payload));
        }
    }
}
END_TEST

START_TEST(the_classic_factors_count_what_they_say)
{
    int factors[FACTOR_COUNT] = {0};
    /* The mover has a1, b1 and d4; the opponent has c1, g2 and e5. */
    classic_factors((Board){0x0000000008000003, 0x0000001000004004}, factors);
    const int expected[FACTOR_COUNT] = {0, 1, 3, 2, 0, -1};
    ck_assert_mem_eq(factors, expected, sizeof factors);
}
END_TEST

static double mean_miss(const Evaluator *evaluator, const void *state, const ReversiSample *samples,
                        int count)
{
    void *weights = system_allocate(evaluator->weights_size);
    evaluator->export_weights(state, weights);
    double sum = 0;
    for (int i = 0, phase; i < count; i++)
        sum += fabsf(evaluator->miss(weights, &samples[i], &phase));
    system_release(weights, evaluator->weights_size);
    return sum / count;
}

START_TEST(learning_lowers_the_held_out_error)
{
    enum { COUNT = 30000, HELD_OUT = 3000 };
    const Evaluator *evaluator = (const Evaluator *[]){&classic_evaluator, &network_evaluator}[_i];
    ReversiSample *samples = malloc(COUNT * sizeof *samples);
    Random random = {8};
    Board board = START_BOARD;
    for (int i = 0; i < COUNT; i++) {
        board = step_randomly(&board, &random) ? board : START_BOARD;
        int lead = count_bits(board_moves(board)) - count_bits(board_moves(board_pass(board)));
        samples[i] = (ReversiSample){board.own, board.other, (int16_t)(2 * DISC * lead)};
    }
    void *state = system_allocate(evaluator->state_size);
    evaluator->start(state, 1);
    double before = mean_miss(evaluator, state, samples, HELD_OUT);
    ck_assert(evaluator->learn(state, &(TrainingPass){.samples = samples + HELD_OUT,
                                                      .sample_count = COUNT - HELD_OUT,
                                                      .epochs = 8,
                                                      .rate = 1}));
    ck_assert_double_lt(mean_miss(evaluator, state, samples, HELD_OUT), before / 2);
    system_release(state, evaluator->state_size);
    free(samples);
}
END_TEST

/* It has no samples to hold out, so what it must learn stands in for them. */
START_TEST(the_classic_policy_learns_to_capture)
{
    PolicyState *state = calloc(1, sizeof *state);
    ck_assert(reinforce_policy(state, FAMILY_RUSSIAN, 1500, &(TrainingPass){.rate = 1, .seed = 1}));
    ck_assert_float_gt(state->logit[POLICY_CLOSE + 1], 0.07F);
    free(state);
}
END_TEST

START_TEST(shapes_follow_the_field_there_and_back)
{
    Game game = new_game(&dots_rules, (Setup){.width = 12, .height = 9});
    Model *model = malloc(sizeof *model);
    Shapes *fresh = malloc(sizeof *fresh);
    ModelUndo undos[12 * 9];
    Random random = {9};
    model_start(model, game.position, BLACK);
    for (int round = 0; round < 30; round++) {
        int made = 0, points[MAX_POINTS];
        bool same = true;
        for (bool forwards = true; forwards || made;) {
            Points free = field_free_points(&model->field);
            int count = points_list(&free, points);
            forwards &= count > 0;
            if (forwards)
                model_make(model, points[random_below(&random, count)], &undos[made++]);
            else
                model_unmake(model, &undos[--made]);
            shapes_start(fresh, &model->field);
            same &= memcmp(fresh->words, model->shapes.words, sizeof fresh->words) == 0;
        }
        ck_assert_msg(same, "round %d", round);
    }
    free(fresh);
    free(model);
    game_free(&game);
}
END_TEST

START_TEST(remembered_cuts_give_the_terms_that_fresh_ones_do)
{
    Game game = new_game(&dots_rules, (Setup){.width = 11, .height = 10});
    Model *model = malloc(sizeof *model);
    CutMemory *kept = calloc(1, sizeof *kept), *fresh = calloc(1, sizeof *fresh);
    ModelUndo undos[11 * 10];
    Random random = {10};
    model_start(model, game.position, BLACK);
    for (int step = 0, made = 0; step < 4000; step++) {
        int points[MAX_POINTS];
        Points free = field_free_points(&model->field);
        int count = points_list(&free, points);
        if (count && random_below(&random, 120) >= made)
            model_make(model, points[random_below(&random, count)], &undos[made++]);
        else
            model_unmake(model, &undos[--made]);
        int16_t terms[2][VALUE_TERMS];
        memset(fresh->known, 0, sizeof fresh->known);
        value_terms(model, kept, terms[0]);
        value_terms(model, fresh, terms[1]);
        ck_assert_mem_eq(terms[0], terms[1], sizeof terms[0]);
    }
    free(fresh);
    free(kept);
    free(model);
    game_free(&game);
}
END_TEST

START_TEST(least_squares_recovers_a_line)
{
    LeastSquares fit = {.count = 2};
    double weights[2];
    for (int x = 0; x < 10; x++)
        least_squares_add(&fit, (double[]){1, x}, 3 - 2 * x);
    least_squares_solve(&fit, 1e-9, weights);
    ck_assert_double_eq_tol(weights[0], 3, 1e-6);
    ck_assert_double_eq_tol(weights[1], -2, 1e-6);
}
END_TEST

void evaluation_tests(TCase *tests)
{
    tcase_add_test(tests, the_shipped_files_are_whole);
    tcase_add_test(tests, the_classic_factors_count_what_they_say);
    tcase_add_loop_test(tests, learning_lowers_the_held_out_error, 0, 2);
    tcase_add_test(tests, the_classic_policy_learns_to_capture);
    tcase_add_test(tests, shapes_follow_the_field_there_and_back);
    tcase_add_test(tests, remembered_cuts_give_the_terms_that_fresh_ones_do);
    tcase_add_test(tests, least_squares_recovers_a_line);
}
