#include "games/dots/dots.h"
#include "search/player.h"
#include "tests/suites.h"

/* Each test runs with the alpha-beta and with the tree search, on one thread and on two. */
enum { WAYS = 4 };

static int choose(const Game *game, Colour mover, int way)
{
    Player player;
    Pv line;
    ck_assert(player_start(&player, 1, NULL));
    player.uses_book = false;
    player.limits = way % 2 ? (Limits){.nodes = 300} : (Limits){.depth = 3};
    searcher_set_threads(&player.searcher, 1 + way / 2);
    ck_assert(player_choose(&player, game, mover, NULL, (Listener){0}, &line, NULL));
    player_free(&player);
    return line.moves[0];
}

START_TEST(a_large_group_is_taken_or_saved)
{
    Game game = dots_from(". . . . . . . . ."
                          ". . X X X X . . ."
                          ". X O O O O X . ."
                          ". X O O O O . O O"
                          ". . X X X X . . ."
                          ". . . . . . . . .",
                          9, FAMILY_RUSSIAN);
    int gap = dots_rules.point_at(game.position, 6, 3);
    ck_assert_int_eq(choose(&game, BLACK, _i), gap);
    ck_assert_int_eq(choose(&game, WHITE, _i), gap);
    game_free(&game);
}
END_TEST

START_TEST(it_grounds_only_when_that_wins)
{
    Game game = dots_from(". X . . . ."
                          "X O X . . ."
                          "X X . . . ."
                          ". . . . O ."
                          ". . . . . .",
                          6, FAMILY_RUSSIAN);
    Setup setup = game.setup;
    ck_assert_int_eq(choose(&game, BLACK, _i), MOVE_GROUND);
    ck_assert_int_ge(choose(&game, WHITE, _i), 0);
    setup.komi = 1.5;
    ck_assert(game_replay(&game, &game, &setup, game.turn_count, NULL));
    ck_assert_int_ge(choose(&game, BLACK, _i), 0);
    game_free(&game);
}
END_TEST

START_TEST(houses_are_left_alone_to_the_end)
{
    Game game = dots_from("X X X O O"
                          "X . X O O"
                          "X X O . O"
                          "X X O O O"
                          "X X . O O",
                          5, FAMILY_POLISH);
    int neutral = dots_rules.point_at(game.position, 2, 4);
    ck_assert_int_eq(choose(&game, BLACK, _i), neutral);
    ck_assert(game_play_move(&game, BLACK, neutral, NULL));
    ck_assert_int_eq(choose(&game, WHITE, _i), MOVE_PASS);
    game_free(&game);
}
END_TEST

START_TEST(it_breaks_out_before_a_far_enclosure_closes)
{
    Game game = dots_from(". . . . . . . . . . . ."
                          ". . X X X X X . . . . ."
                          ". X O O O O O . . . . ."
                          "X X O O O O O . . . . ."
                          ". X O O O O O . . . . ."
                          ". . X X X X X . . . . ."
                          ". . . . . . . . . . . .",
                          12, FAMILY_RUSSIAN);
    for (Colour mover = WHITE; game.turn_count < 29 + 40 && !game_is_over(&game);
         mover = opponent(mover))
        ck_assert(game_play_move(&game, mover, choose(&game, mover, _i), NULL));
    ck_assert(points_has(&field_of(&game)->held[WHITE], dots_rules.point_at(game.position, 3, 3)));
    game_free(&game);
}
END_TEST

void dots_search_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_large_group_is_taken_or_saved, 0, WAYS);
    tcase_add_loop_test(tests, it_grounds_only_when_that_wins, 0, WAYS);
    tcase_add_loop_test(tests, houses_are_left_alone_to_the_end, 0, WAYS);
    tcase_add_loop_test(tests, it_breaks_out_before_a_far_enclosure_closes, 0, 2);
}
