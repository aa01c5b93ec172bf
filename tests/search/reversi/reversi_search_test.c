#include <math.h>
#include <stdlib.h>

#include "eval/reversi/classic/classic.h"
#include "games/reversi/reversi.h"
#include "search/player.h"
#include "search/reversi/probcut.h"
#include "search/selfplay/openings.h"
#include "tests/games/reversi/kernels.h"
#include "tests/suites.h"

static Player player;
static Game game;

static void set_up(void)
{
    ck_assert(player_start(&player, 4, NULL));
}

static void tear_down(void)
{
    player_free(&player);
    game_free(&game);
}

static Board deal(int moves, Random *random)
{
    do
        ck_assert(game_start(&game, &reversi_rules, &reversi_rules.usual, NULL) &&
                  play_random_moves(&game, moves, random, NULL));
    while (game_is_over(&game));
    player_new_game(&player);
    return reversi_board(game.position, game_to_move(&game));
}

static Analysis search(Limits limits, Listener listener)
{
    Analysis analysis;
    ck_assert(
        player_search(&player, &game, game_to_move(&game), limits, listener, &analysis, NULL));
    return analysis;
}

static int evaluate(Board board, bool has_tempo)
{
    const void *weights = player.evaluation.weights.payload;
    if (player.evaluation.module->evaluator == &classic_evaluator)
        return classic_evaluate(weights, board);
    Judgement judged = kernels_of(0).judge(weights, board);
    has_tempo = has_tempo && judged.uncertainty > -MAX_UNCERTAINTY;
    return judged.score + (has_tempo ? leaf_tempo(count_bits(board_empties(board))) : 0);
}

static int minimax(Board board, int depth, bool has_tempo)
{
    uint64_t moves = board_moves(board);
    if (!moves)
        return board_moves(board_pass(board)) ? -minimax(board_pass(board), depth, has_tempo)
                                              : DISC * board_final_margin(board);
    if (!depth)
        return evaluate(board, has_tempo);
    int best = INT16_MIN;
    while (moves)
        best = max_int(best, -minimax(board_play(board, pop_bit(&moves)), depth - 1, has_tempo));
    return best;
}

static void assert_equals_minimax(Board board, int depth, Limits limits)
{
    Analysis analysis = search(limits, (Listener){0});
    ck_assert_int_eq(analysis.count,
                     clamp_int(count_bits(board_moves(board)), 1, max_int(limits.lines, 1)));
    for (const Pv *line = analysis.lines; line < analysis.lines + analysis.count; line++) {
        int move = line->moves[0];
        int score = move == MOVE_PASS ? minimax(board, depth, depth > 1)
                                      : -minimax(board_play(board, move), depth - 1, depth > 1);
        ck_assert_double_eq(line->score * DISC, score);
    }
    if (analysis.count == 1)
        ck_assert_double_eq(analysis.lines[0].score * DISC, minimax(board, depth, depth > 1));
}

START_TEST(a_full_width_search_equals_minimax)
{
    Random random = {11};
    ck_assert(
        evaluation_load(&player.evaluation, &reversi_rules, _i ? "classic" : "default", NULL));
    for (int round = 0; round < 25; round++) {
        int depth = 1 + round % 4 + (round == 3);
        assert_equals_minimax(
            deal(2 * round + 2, &random), depth,
            (Limits){.depth = depth, .lines = MAX_LINES, .pruning = PRUNE_NOTHING});
    }
}
END_TEST

START_TEST(odd_and_even_depths_agree_on_average)
{
    enum { POSITIONS = 100 };
    Random random = {14};
    double swing = 0;
    for (int round = 0; round < POSITIONS; round++) {
        deal(10 + round % 24, &random);
        double scores[3];
        for (int i = 0; i < 3; i++)
            scores[i] = search((Limits){.depth = 5 + i}, (Listener){0}).lines[0].score;
        swing += ((scores[0] + scores[2]) / 2 - scores[1]) / POSITIONS;
    }
    ck_assert_double_eq_tol(swing, 0, 0.6);
}
END_TEST

START_TEST(the_solver_equals_minimax)
{
    Random random = {12};
    ck_assert(evaluation_load(&player.evaluation, &reversi_rules, "default", NULL));
    for (int round = 0; round < 100; round++)
        assert_equals_minimax(deal(50 + round % 10, &random), 64,
                              (Limits){.lines = round % 3 ? MAX_LINES : 1});
}
END_TEST

START_TEST(threads_solve_to_the_same_score)
{
    Random random = {13};
    for (int round = 0; round < 4; round++) {
        deal(43, &random);
        searcher_set_threads(&player.searcher, 1);
        Pv alone = search((Limits){0}, (Listener){0}).lines[0];
        player_new_game(&player);
        searcher_set_threads(&player.searcher, 2 + round % 2);
        Pv together = search((Limits){0}, (Listener){0}).lines[0];
        ck_assert(alone.exact && together.exact);
        ck_assert_double_eq(alone.score, together.score);
    }
}
END_TEST

START_TEST(it_prefers_the_wipe_out)
{
    game = new_game(&reversi_rules, reversi_rules.usual);
    play_moves(&game, "e6 f4 e3 f6 g5 d6 e7 f5");
    Pv line = search((Limits){.depth = 6}, (Listener){0}).lines[0];
    ck_assert(line.moves[0] == reversi_square("c5") && line.score == 64);
}
END_TEST

static const char *const BEFORE_WIPE_OUT = "f5 d6 c3 d3 c4 f4 d7 e3 f2";

/* After f3 and g3, White's one disc has eight moves, and each loses it. */
START_TEST(it_sees_a_wipe_out_that_the_evaluation_likes)
{
    Limits limits = {.depth = 12, .pruning = _i ? PRUNE_BOLDLY : PRUNE_CAREFULLY};
    game = new_game(&reversi_rules, reversi_rules.usual);
    play_moves(&game, BEFORE_WIPE_OUT);
    ck_assert_int_ne(search(limits, (Listener){0}).lines[0].moves[0], reversi_square("f3"));
    play_moves(&game, "f3");
    Pv line = search(limits, (Listener){0}).lines[0];
    ck_assert(line.moves[0] == reversi_square("g3") && line.score == 64);
}
END_TEST

START_TEST(a_wipe_out_ends_the_search_as_a_proved_result)
{
    game = new_game(&reversi_rules, reversi_rules.usual);
    play_moves(&game, BEFORE_WIPE_OUT);
    play_moves(&game, "f3");
    Analysis analysis = search((Limits){.nodes = 20000}, (Listener){0});
    ck_assert(analysis.lines[0].exact && analysis.lines[0].score == 64);
}
END_TEST

START_TEST(the_table_is_kept_until_a_new_game)
{
    Random random = {14};
    deal(12, &random);
    uint64_t first = search((Limits){.depth = 12}, (Listener){0}).nodes;
    ck_assert_uint_lt(search((Limits){.depth = 12}, (Listener){0}).nodes, first / 4);
    player_new_game(&player);
    ck_assert_uint_eq(search((Limits){.depth = 12}, (Listener){0}).nodes, first);
}
END_TEST

static bool count_down(void *polls)
{
    return --*(int *)polls < 0;
}

START_TEST(a_search_stopped_at_any_moment_has_a_legal_move)
{
    Random random = {15};
    searcher_set_threads(&player.searcher, _i);
    for (int round = 0; round < 40; round++) {
        int polls = round;
        deal(round, &random);
        Pv line = search((Limits){0}, (Listener){count_down, NULL, &polls}).lines[0];
        ck_assert(game_play_move(&game, game_to_move(&game), line.moves[0], NULL));
    }
}
END_TEST

START_TEST(pruning_and_ordering_save_work_and_cost_little)
{
    enum { POSITIONS = 20 };
    Random random = {21};
    double apart = 0, full_nodes = 0, pruned_nodes = 0;
    for (int i = 0; i < POSITIONS; i++) {
        deal(10 + i, &random);
        Analysis full = search((Limits){.depth = 8, .pruning = PRUNE_NOTHING}, (Listener){0});
        player_new_game(&player);
        Analysis pruned = search(
            (Limits){.depth = 8, .pruning = _i ? PRUNE_BOLDLY : PRUNE_CAREFULLY}, (Listener){0});
        apart += fabs(full.lines[0].score - pruned.lines[0].score) / POSITIONS;
        full_nodes += (double)full.nodes / POSITIONS;
        pruned_nodes += (double)pruned.nodes / POSITIONS;
    }
    ck_assert_double_lt(apart, _i ? 1.2 : 0.6);
    ck_assert_double_lt(full_nodes, 100000);
    ck_assert_double_lt(pruned_nodes, full_nodes / (_i ? 10 : 3));
}
END_TEST

START_TEST(the_evaluation_foresees_the_solved_score)
{
    enum { POSITIONS = 200 };
    Random random = {22};
    double miss = 0;
    for (int i = 0; i < POSITIONS; i++) {
        deal(50, &random);
        double seen = search((Limits){.depth = 1}, (Listener){0}).lines[0].score;
        miss += fabs(search((Limits){.depth = MAX_DEPTH}, (Listener){0}).lines[0].score - seen) /
                POSITIONS;
    }
    ck_assert_double_lt(miss, 7);
}
END_TEST

START_TEST(uncertain_scores_miss_by_more)
{
    Random random = {23};
    ck_assert(evaluation_load(&player.evaluation, &reversi_rules, "default", NULL));
    double misses[2] = {0}, counts[2] = {0};
    for (int i = 0; i < 1500; i++) {
        Board board = deal(48, &random);
        if (!board_moves(board))
            continue;
        Judgement judged = kernels_of(0).judge(player.evaluation.weights.payload, board);
        if (abs(judged.uncertainty) < UNCERTAINTY_ONE / 4)
            continue;
        double solved = search((Limits){.depth = MAX_DEPTH}, (Listener){0}).lines[0].score;
        misses[judged.uncertainty > 0] += fabs(solved - (double)judged.score / DISC);
        counts[judged.uncertainty > 0]++;
    }
    ck_assert(counts[false] > 50 && counts[true] > 50);
    ck_assert_double_gt(misses[true] / counts[true], 1.2 * misses[false] / counts[false]);
}
END_TEST

void reversi_search_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, a_full_width_search_equals_minimax, 0, 2);
    tcase_add_test(tests, odd_and_even_depths_agree_on_average);
    tcase_add_test(tests, the_solver_equals_minimax);
    tcase_add_loop_test(tests, pruning_and_ordering_save_work_and_cost_little, 0, 2);
    tcase_add_test(tests, the_evaluation_foresees_the_solved_score);
    tcase_add_test(tests, uncertain_scores_miss_by_more);
    tcase_add_test(tests, it_prefers_the_wipe_out);
    tcase_add_loop_test(tests, it_sees_a_wipe_out_that_the_evaluation_likes, 0, 2);
    tcase_add_test(tests, a_wipe_out_ends_the_search_as_a_proved_result);
    tcase_add_test(tests, the_table_is_kept_until_a_new_game);
}

void reversi_thread_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, threads_solve_to_the_same_score);
    tcase_add_loop_test(tests, a_search_stopped_at_any_moment_has_a_legal_move, 1, 3);
}
