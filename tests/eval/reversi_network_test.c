#include <stdlib.h>

#include "eval/reversi/network/tied_rows.h"
#include "support/io/stored.h"
#include "support/system.h"
#include "tests/games/reversi/kernels.h"
#include "tests/suites.h"

static bool differ(Judgement a, Judgement b)
{
    return a.score != b.score || a.uncertainty != b.uncertainty;
}

/* Returns the largest score. */
static int assert_paths_agree(const void *weights)
{
    Random random = {7};
    skip_aloud_without(CPU_AVX512);
    int differing = 0, unclipped = 0, largest = 0;
    for (int game = 0; game < 200; game++) {
        for (Board board = START_BOARD; step_randomly(&board, &random);) {
            Judgement judged = kernels_of(0).judge(weights, board);
            for (int path = CPU_AVX2; path <= CPU_AVX512; path++)
                differing += differ(judged, kernels_of(path).judge(weights, board));
            unclipped += judged.score && abs(judged.score) < MAX_ESTIMATE;
            largest = max_int(largest, judged.score);
        }
    }
    ck_assert_int_eq(differing, 0);
    ck_assert_int_gt(unclipped, 5000);
    return largest;
}

START_TEST(all_paths_give_the_same_network_score)
{
    int largest = assert_paths_agree(network_evaluator.packing->shipped());
    ck_assert_int_gt(largest, 30 * DISC);
}
END_TEST

START_TEST(a_position_and_its_images_get_one_score)
{
    const void *weights = network_evaluator.packing->shipped();
    Random random = {11};
    int differing = 0;
    for (int game = 0; game < 50; game++)
        for (Board board = START_BOARD; step_randomly(&board, &random);)
            for (int symmetry = 1; symmetry < BOARD_SYMMETRIES; symmetry++)
                differing += differ(kernels_of(0).judge(weights, board),
                                    kernels_of(0).judge(weights, board_transform(board, symmetry)));
    ck_assert_int_eq(differing, 0);
}
END_TEST

START_TEST(shipped_weights_become_a_state_and_come_back_the_same)
{
    const void *shipped = network_evaluator.packing->shipped();
    void *state = system_allocate(network_evaluator.state_size),
         *weights = system_allocate(network_evaluator.weights_size);
    network_evaluator.import_weights(shipped, state);
    network_evaluator.export_weights(state, weights);
    ck_assert(memcmp(weights, shipped, network_evaluator.weights_size) == 0);
    system_release(state, network_evaluator.state_size);
    system_release(weights, network_evaluator.weights_size);
}
END_TEST

START_TEST(a_file_holds_each_learned_row_once)
{
    int learned = 0;
    for (unsigned row = 0; row < ROW_COUNT; row++)
        learned += tied_row(row) == row;
    ck_assert_int_eq(learned, LEARNED_ROWS);

    void *packed = system_allocate(PACKED_SIZE);
    pack_weights(network_evaluator.packing->shipped(), packed);
    ck_assert(memcmp(packed, stored_embedded(network_evaluator.shipped).payload, PACKED_SIZE) == 0);
    system_release(packed, PACKED_SIZE);
}
END_TEST

START_TEST(an_access_pattern_tells_who_can_move_on_each_square)
{
    /* The mover has b1 and b3, and the other side c1 and b2. */
    Board board = {0x020002, 0x000204};
    _Alignas(32) uint16_t numbers[ACCESS_PATTERNS];
    sum_access_digits(board, (Board){board_moves(board), board_moves(board_pass(board))}, numbers);
    /* The triangle's digits, lowest first, are a1, b1, c1, a2, b2 and a3. */
    ck_assert_int_eq(numbers[0], strtol("050542", NULL, 6));
    /* The edge's are b1 to g1. */
    ck_assert_int_eq(numbers[ACCESS_IMAGES], strtol("000154", NULL, 6));

    /* An empty square that both are said to have. */
    board = (Board){0x22, 0x14};
    sum_access_digits(board, (Board){0x08, 0x08}, numbers);
    ck_assert_int_eq(numbers[ACCESS_IMAGES], strtol("045354", NULL, 6));
}
END_TEST

static Board random_board(int moves, Random *random)
{
    Board board = START_BOARD;
    for (int i = 0; i < moves; i++)
        step_randomly(&board, random);
    return board;
}

static bool has_few_moves(Board board)
{
    return count_bits(board_moves(board)) < 9;
}

START_TEST(uncertainty_is_learned_where_labels_are_noisy)
{
    enum { SAMPLES = 20000, TRIALS = 400, MOVES = 16 };
    const Evaluator *evaluator = &network_evaluator;
    void *state = system_allocate(evaluator->state_size),
         *weights = system_allocate(evaluator->weights_size);
    ReversiSample *samples = calloc(SAMPLES, sizeof *samples);
    Random random = {13};
    for (int i = 0; i < SAMPLES; i++) {
        Board board = random_board(MOVES, &random);
        float noise = (has_few_moves(board) ? 8.F : 2.F) * random_bell(&random);
        samples[i] = (ReversiSample){board.own, board.other, (int16_t)(DISC * noise)};
    }
    evaluator->start(state, 1);
    evaluator->export_weights(state, weights);
    ck_assert_int_eq(kernels_of(0).judge(weights, START_BOARD).uncertainty, 0);
    ck_assert(evaluator->learn(state, &(TrainingPass){samples, SAMPLES, .epochs = 4, .rate = 1}));
    evaluator->export_weights(state, weights);

    double sums[2] = {0}, counts[2] = {0};
    for (int i = 0; i < TRIALS; i++) {
        Board board = random_board(MOVES, &random);
        sums[has_few_moves(board)] += kernels_of(0).judge(weights, board).uncertainty;
        counts[has_few_moves(board)]++;
    }
    ck_assert_double_gt(sums[true] / counts[true], 0.15 * UNCERTAINTY_ONE);
    ck_assert_double_lt(sums[false] / counts[false], -0.15 * UNCERTAINTY_ONE);
    free(samples);
    system_release(state, evaluator->state_size);
    system_release(weights, evaluator->weights_size);
}
END_TEST

void reversi_network_tests(TCase *tests)
{
    tcase_add_test(tests, all_paths_give_the_same_network_score);
    tcase_add_test(tests, a_position_and_its_images_get_one_score);
    tcase_add_test(tests, shipped_weights_become_a_state_and_come_back_the_same);
    tcase_add_test(tests, uncertainty_is_learned_where_labels_are_noisy);
    tcase_add_test(tests, a_file_holds_each_learned_row_once);
    tcase_add_test(tests, an_access_pattern_tells_who_can_move_on_each_square);
}
