#include "games/reversi/reversi.h"
#include "search/book/book_growth.h"
#include "tests/suites.h"

static Player player;
static Book book;
static Game game;

static void learn(const char *moves)
{
    Growth growth = {&book, &player, {.depth = 3}, {0}};
    ck_assert(game_start(&game, &reversi_rules, &reversi_rules.usual, NULL));
    play_moves(&game, moves);
    ck_assert(book_learn_game(&growth, &game, 60, NULL));
}

static void set_up(void)
{
    ck_assert(player_start(&player, 1, NULL));
    book.rules = &reversi_rules;
}

static void tear_down(void)
{
    player_free(&player);
    book_free(&book);
    game_free(&game);
}

static bool check_negamax(void *checked, const Game *at, const BookEntry *entry,
                          const BookEntry *parent)
{
    (void)parent;
    BookMove moves[MAX_LINES];
    int count = book_moves(&book, at, game_to_move(at), moves);
    ck_assert_int_eq(entry->score, count ? -moves[0].entry->score : entry->searched);
    return ++*(size_t *)checked;
}

START_TEST(scores_are_negamax_through_passes_and_symmetries)
{
    learn("d3 c3 b3 b2 f5 a3 a1 c1");
    ck_assert(game_must_pass(&game, BLACK) && !game_is_over(&game));
    size_t count = book.count, checked = 0;
    learn("c4 c3 c2 b2 e6 c1 a1 a3");
    ck_assert_uint_eq(book.count, count);
    BookMove moves[MAX_LINES];
    ck_assert(book_moves(&book, &game, BLACK, moves) == 1 && moves[0].move == MOVE_PASS);
    ck_assert(game_undo(&game, 8, NULL) &&
              book_walk(&book, &game, 1, check_negamax, &checked, NULL));
    ck_assert_uint_eq(checked, count);
}
END_TEST

START_TEST(a_finished_game_has_its_result_and_is_not_expanded)
{
    learn("e6 f4 e3 f6 g5 d6 e7 f5 c5");
    ck_assert(game_is_over(&game));
    const BookEntry *entry = book_find(&book, book_key(&game, WHITE));
    ck_assert_int_eq(entry->score, -64 * BOOK_UNIT);
    ck_assert(!entry->expanded);
    int searches = 1;
    ck_assert(book_widen(&(Growth){&book, &player, {.depth = 3}, {0}}, &game, 1, &searches, NULL));
    ck_assert_int_eq(searches, 1);
}
END_TEST

START_TEST(variety_stays_within_the_stated_loss)
{
    Random random = {16};
    learn("f5");
    BookMove moves[MAX_LINES];
    ck_assert_int_eq(book_moves(&book, &game, WHITE, moves), 3);
    double gap = book_move_score(moves[0]) - book_move_score(moves[2]);
    bool seen[2] = {false, false};
    for (int i = 0; i < 100; i++) {
        Pv line;
        ck_assert(book_choose(&book, &game, WHITE, i % 2 ? gap : gap - 0.01, 0, &random, &line));
        seen[i % 2] |= line.moves[0] == moves[2].move;
    }
    ck_assert(!seen[0] && seen[1]);
}
END_TEST

START_TEST(a_saved_book_loads_and_a_bad_file_leaves_it_in_use)
{
    Book copy = {0};
    Error error;
    learn("f5 d6");
    const char *path = scratch_path("book");
    ASSERT_OK(book_save(&book, path, &error) &&
                  book_load(&copy, module_for(rules_at(0)), path, &error),
              error);
    ck_assert(!book_load(&copy, module_for(rules_at(1)), path, &error));
    ASSERT_HAS(error.text, "holds reversi-book, not dots-book");
    ck_assert(book_merge(&copy, &book, NULL) && copy.count == book.count);
    ck_assert_mem_eq(copy.entries, book.entries, book.count * sizeof(BookEntry));
    book_free(&copy);
}
END_TEST

START_TEST(contempt_decides_between_a_draw_and_a_small_loss)
{
    learn("f5");
    BookMove moves[MAX_LINES];
    ck_assert_int_eq(book_moves(&book, &game, WHITE, moves), 3);
    for (int i = 0; i < 3; i++)
        ((BookEntry *)moves[i].entry)->score = (int16_t)(i * BOOK_UNIT);
    for (int is_scorned = 0; is_scorned < 2; is_scorned++) {
        Pv line;
        ck_assert(book_choose(&book, &game, WHITE, 0, is_scorned ? -1.5 : 0, &(Random){1}, &line));
        ck_assert_int_eq(line.moves[0], moves[is_scorned].move);
    }
}
END_TEST

START_TEST(only_the_top_level_plays_from_the_book)
{
    ck_assert(game_start(&game, &reversi_rules, &reversi_rules.usual, NULL));
    player.limits.depth = 2;
    for (int way = 0; way < 3; way++) {
        Pv line;
        player.uses_book = way != 1;
        player.level = MAX_LEVEL - (way == 2);
        ck_assert(player_choose(&player, &game, BLACK, NULL, (Listener){0}, &line, NULL));
        ck_assert_int_eq(line.depth > 2, way == 0);
    }
}
END_TEST

START_TEST(a_search_that_sees_further_overrules_the_book)
{
    static const struct {
        Limits limits;
        bool searches;
    } cases[] = {{{0}, false},
                 {{.depth = 4}, false},
                 {{.depth = 5}, true},
                 {{.nodes = 10}, false},
                 {{.nodes = 20000}, true},
                 {{.seconds = 100, .depth = 4}, false},
                 {{.seconds = 100, .depth = 6}, true}};
    learn("f5");
    ck_assert(game_undo(&game, 1, NULL) && book_merge(&player.book, &book, NULL));
    player.book.rules = &reversi_rules;
    player.limits = cases[_i].limits;
    ck_assert_int_eq(book_reach(&book, &game, BLACK), 4);
    Pv line;
    ck_assert(player_choose(&player, &game, BLACK, NULL, (Listener){0}, &line, NULL));
    ck_assert_int_eq(line.length > 1, cases[_i].searches);
}
END_TEST

START_TEST(the_search_sees_as_far_as_the_book_expects)
{
    enum { DEPTH = 18, OPENINGS = 8 };
    int depths = 0;
    for (int i = 0; i < OPENINGS; i++) {
        const char *moves;
        Analysis analysis;
        ck_assert(reversi_named_opening(5 * i, &moves));
        ck_assert(game_start(&game, &reversi_rules, &reversi_rules.usual, NULL));
        ck_assert(game_play_transcript(&game, moves, NULL));
        player_new_game(&player);
        ck_assert(player_search(&player, &game, game_to_move(&game), (Limits){.depth = DEPTH},
                                (Listener){0}, &analysis, NULL));
        depths += module_for(&reversi_rules)->depth_within(game.position, (double)analysis.nodes);
    }
    int expected = depths / OPENINGS;
    ck_assert_int_ge(expected, DEPTH - 2);
    ck_assert_int_le(expected, DEPTH + 2);
}
END_TEST

START_TEST(a_shallow_fringe_leaves_a_deep_score_alone)
{
    ck_assert(game_start(&game, &reversi_rules, &reversi_rules.usual, NULL));
    ck_assert(book_add(&book, (BookEntry){book_key(&game, BLACK), 99, 99, 20, 0}, NULL));
    learn("f5 d6");
    ck_assert(game_undo(&game, 2, NULL));
    ck_assert_int_eq(book_find(&book, book_key(&game, BLACK))->score, 99);
}
END_TEST

START_TEST(widening_expands_every_line)
{
    Growth growth = {&book, &player, {.depth = 2}, {0}};
    ck_assert(game_start(&game, &reversi_rules, &reversi_rules.usual, NULL));
    int rounds = 0;
    for (int searches = 0; !searches; rounds++) {
        searches = 7;
        ck_assert(book_widen(&growth, &game, 4, &searches, NULL));
    }
    size_t expanded = 0, checked = 0;
    for (size_t i = 0; i < book.count; i++)
        expanded += book.entries[i].expanded;
    ck_assert_uint_eq(expanded, 1 + 1 + 3 + 14 + 60);
    ck_assert_int_eq(rounds, 60 / 7 + 1);
    ck_assert(book_walk(&book, &game, 1, check_negamax, &checked, NULL));
    ck_assert_uint_eq(checked, book.count);
}
END_TEST

enum { BUILT_IN_LINES = 7, BUILT_IN_DEPTH = 22 };

static void check_deep_lines(const Book *built_in, int moves_left)
{
    Colour mover = game_to_move(&game);
    const BookEntry *entry = book_find(built_in, book_key(&game, mover));
    ck_assert(entry && entry->expanded);
    ck_assert_int_ge(book_reach(built_in, &game, mover), BUILT_IN_DEPTH);
    int points[MAX_POINTS], count = moves_left ? game_legal(&game, mover, points) : 0;
    for (int i = 0; i < count; i++) {
        ck_assert(game_play_move(&game, mover, points[i], NULL));
        check_deep_lines(built_in, moves_left - 1);
        ck_assert(game_undo(&game, 1, NULL));
    }
}

START_TEST(the_built_in_book_has_every_short_line_and_every_named_opening)
{
    Book built_in = player_book(&player, &reversi_rules);
    ck_assert(game_start(&game, &reversi_rules, &reversi_rules.usual, NULL));
    check_deep_lines(&built_in, BUILT_IN_LINES);
    const char *moves;
    for (int i = 0; reversi_named_opening(i, &moves); i++) {
        ck_assert(game_start(&game, &reversi_rules, &reversi_rules.usual, NULL));
        ck_assert(game_play_transcript(&game, moves, NULL));
        check_deep_lines(&built_in, 0);
    }
}
END_TEST

void book_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, scores_are_negamax_through_passes_and_symmetries);
    tcase_add_test(tests, a_finished_game_has_its_result_and_is_not_expanded);
    tcase_add_test(tests, contempt_decides_between_a_draw_and_a_small_loss);
    tcase_add_test(tests, only_the_top_level_plays_from_the_book);
    tcase_add_loop_test(tests, a_search_that_sees_further_overrules_the_book, 0, 7);
    tcase_add_test(tests, the_search_sees_as_far_as_the_book_expects);
    tcase_add_test(tests, a_shallow_fringe_leaves_a_deep_score_alone);
    tcase_add_test(tests, widening_expands_every_line);
    tcase_add_test(tests, the_built_in_book_has_every_short_line_and_every_named_opening);
    tcase_add_test(tests, variety_stays_within_the_stated_loss);
    tcase_add_test(tests, a_saved_book_loads_and_a_bad_file_leaves_it_in_use);
}
