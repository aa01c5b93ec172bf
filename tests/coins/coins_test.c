#include "search/searcher.h"
#include "search/selfplay/openings.h"
#include "tests/coins/coins.h"
#include "tests/suites.h"

static int score_of(Row row, int move, int depth);

static int minimax(Row row, int depth)
{
    int moves[4], count = depth > 0 ? list_takes(&row, moves) : 0,
                  best = count ? INT16_MIN : row_lead(&row);
    for (int i = 0; i < count; i++)
        best = max_int(best, score_of(row, moves[i], depth));
    return best;
}

static int score_of(Row row, int move, int depth)
{
    Row after = after_take(row, move);
    return -minimax(after, depth - coins_rules.moves_left(&row) + coins_rules.moves_left(&after));
}

START_TEST(every_root_score_equals_minimax)
{
    Searcher searcher = {0};
    Evaluation evaluation = shipped_evaluation(&coins_module);
    Random random = {10};
    ck_assert(searcher_set_table(&searcher, 1, NULL));
    searcher_set_threads(&searcher, _i);
    for (int round = 0; round < 130; round++) {
        Game game = new_game(&coins_rules, coins_rules.usual);
        Analysis analysis;
        int depth = 1 + round % 13;
        ck_assert(play_random_moves(&game, 1 + round % 4, &random, NULL));
        Row row = *(const Row *)game.position;
        searcher_forget(&searcher);
        ck_assert(searcher_search(
            &searcher,
            &(SearchRequest){&game, row.to_move, &evaluation, {.depth = depth, .lines = 4}, {0}},
            &analysis, NULL));
        ck_assert_int_eq(analysis.count, 4);
        ck_assert_double_eq(analysis.lines[0].score, minimax(row, depth));
        for (const Pv *line = analysis.lines; line < analysis.lines + 4; line++)
            ck_assert_double_eq(line->score, score_of(row, line->moves[0], depth));
        game_free(&game);
    }
    searcher_free(&searcher);
}
END_TEST

void coins_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_root_score_equals_minimax, 1, 4);
}
