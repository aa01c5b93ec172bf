#include "games/dots/dots.h"
#include "search/player.h"
#include "tests/suites.h"

/* A way to search is a set of these flags. None means the network's alpha-beta on one thread. */
enum { TREE = 1, CLASSIC = 2, TWO_THREADS = 4, WAYS = 8 };

static Player player;

static void set_way(int way)
{
    player_free(&player);
    ck_assert(player_start(&player, 1, NULL));
    ck_assert(evaluation_load(&player.evaluation, &dots_rules,
                              way & CLASSIC ? "classic" : "default", NULL));
    player.uses_book = false;
    player.limits = way & TREE ? (Limits){.nodes = way & CLASSIC ? 300 : 40} : (Limits){.depth = 3};
    searcher_set_threads(&player.searcher, way & TWO_THREADS ? 2 : 1);
}

static void tear_down(void)
{
    player_free(&player);
}

static Pv best_line(const Game *game, Colour mover, int way)
{
    Pv line;
    set_way(way);
    ck_assert(player_choose(&player, game, mover, NULL, (Listener){0}, &line, NULL));
    return line;
}

static int choose(const Game *game, Colour mover, int way)
{
    return best_line(game, mover, way).moves[0];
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

START_TEST(far_ahead_it_makes_for_the_edge_and_leaves_strays_alone)
{
    enum { TO_EDGE = 6, SPARE_MOVES = 5 };
    Game game = dots_from(". . . . . . . . . . . . . . . . . . ."
                          ". . . . . . . . . . . . . . . . . . ."
                          ". . . . . . . . . . . . . . . . . . ."
                          ". . . O . . . . . . . . . . . O . . ."
                          ". . . . . . . . . . . . . . . . . . ."
                          ". . . . . . . . . . . . . . . . . . ."
                          ". . . . . . X X X X X X X . . . . . ."
                          ". . . . . . X O O O O O X . . . . . ."
                          ". . . . . . X O O O O O X . . . . . ."
                          ". . . . . . X O O O O O X . . . . . ."
                          ". . . . . . X O O O O O X . . . . . ."
                          ". . . . . . X O O O O O X . . . . . ."
                          ". . . . . . X X X X X X X . . . . . ."
                          ". . . . . . . . . . . . . . . . . . ."
                          ". . . . . . . . . . . . . . . . . . ."
                          ". . . O . . . . . . . . . . . O . . ."
                          ". . . . . . . . . . . . . . . . . . ."
                          ". . . . . . . . . . . . . . . . . . ."
                          ". . . . . . . . . . . . . . . . . . .",
                          19, FAMILY_RUSSIAN);
    set_way(TREE);
    for (int turn = 0; turn < TO_EDGE + SPARE_MOVES && !game_is_over(&game); turn++) {
        Pv line;
        ck_assert(player_choose(&player, &game, BLACK, NULL, (Listener){0}, &line, NULL));
        ck_assert(game_play_move(&game, BLACK, line.moves[0], NULL));
        int stray = dots_rules.point_at(game.position, 2 + turn % 2 * 14, 5 + turn);
        if (!game_is_over(&game) && field_is_free(field_of(&game), stray))
            ck_assert(game_play_move(&game, WHITE, stray, NULL));
    }
    ck_assert(game_is_over(&game));
    ck_assert(game_margin(&game) > 0);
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
    Pv hopeless = best_line(&game, WHITE, _i);
    ck_assert(hopeless.moves[0] >= 0 && hopeless.score <= -1);
    setup.komi = 1.5;
    ck_assert(game_replay(&game, &game, &setup, game.turn_count, NULL));
    /* Now it must win White's last dot, so it plays near that. */
    int point = choose(&game, BLACK, _i);
    ck_assert(point >= 0 && point_distance(point, dots_rules.point_at(game.position, 4, 3)) <= 2);
    game_free(&game);
}
END_TEST

START_TEST(it_races_to_the_edge_and_the_other_side_sees_it)
{
    Game game = dots_from(". . . . . . . . . . . ."
                          ". . X X . . . . . . . ."
                          ". . X O X . . . . . . ."
                          ". . X X X . . . . . . ."
                          ". . . . . . . . . . . ."
                          ". . . . . . . . . . . ."
                          ". . . . . . . . O . . ."
                          ". . . . . . . . . . . ."
                          ". . . . . . . . . . . .",
                          12, FAMILY_RUSSIAN);
    ck_assert_double_le(best_line(&game, WHITE, _i).score, -1);
    ck_assert(game_play_move(&game, BLACK, choose(&game, BLACK, _i), NULL));
    ck_assert(dots_rules.wins_by_grounding(game.position, BLACK));
    game_free(&game);
}
END_TEST

/* A square of Black's round one white dot, with a row of free points between it and a side. */
static void put_base_near(Game *game, int side, Random *random)
{
    int along = 6 + random_below(random, 20);
    int centre = dots_rules.point_at(game->position,
                                     side == 0   ? 2
                                     : side == 2 ? 36
                                                 : along,
                                     side == 1   ? 2
                                     : side == 3 ? 29
                                                 : along);
    ck_assert(game_play_move(game, WHITE, centre, NULL));
    for (int direction = 0; direction < 8; direction++)
        ck_assert(game_play_move(game, BLACK, centre + RING[direction], NULL));
}

/* Each base needs one dot to reach the edge, and has three ways there. */
START_TEST(sure_wins_by_grounding_are_taken_and_seen)
{
    Random random = {(uint64_t)_i};
    int bases = 1 + _i % 3, side = random_below(&random, 4);
    Game game = new_game(&dots_rules, dots_rules.usual);
    for (int i = 0; i < bases; i++)
        put_base_near(&game, (side + i) % 4, &random);
    ck_assert(game_play_move(&game, WHITE, dots_rules.point_at(game.position, 19, 15), NULL));
    set_way(TREE);
    player.limits.nodes = 4;
    for (int turn = 0; turn <= 2 * bases; turn++) {
        Pv line;
        Colour mover = turn % 2 ? BLACK : WHITE;
        ck_assert(player_choose(&player, &game, mover, NULL, (Listener){0}, &line, NULL));
        ck_assert(mover == BLACK ? line.score >= 1 : line.score <= -1 && line.chance == 0);
        ck_assert(game_play_move(&game, mover, line.moves[0], NULL));
    }
    ck_assert(dots_rules.wins_by_grounding(game.position, BLACK));
    game_free(&game);
}
END_TEST

START_TEST(it_blocks_the_only_way_to_the_edge)
{
    Game game = dots_from(". . O . O . . . . . . ."
                          ". . O X O . . . . . . ."
                          "O O O X O . . . . . . ."
                          ". O X X X O . . . . . ."
                          ". O X O X . . . . . . ."
                          ". O X X X . . . O X . ."
                          ". . . . . . . . . . . ."
                          ". . . . . . . . . . . ."
                          ". . . . . . . . . . . ."
                          ". . . . . . . . . . . ."
                          ". . . . . . . . . . . .",
                          12, FAMILY_RUSSIAN);
    Setup setup = game.setup;
    setup.komi = -0.5;
    ck_assert(game_replay(&game, &game, &setup, game.turn_count, NULL));
    ck_assert_int_eq(choose(&game, WHITE, _i), dots_rules.point_at(game.position, 3, 0));
    game_free(&game);
}
END_TEST

static Analysis analyse(const Game *game, Limits limits)
{
    Analysis analysis;
    ck_assert(
        player_search(&player, game, game_to_move(game), limits, (Listener){0}, &analysis, NULL));
    return analysis;
}

START_TEST(a_long_ladder_to_the_corner_is_played_out_by_both_sides)
{
    enum { LADDER = 7 };
    Game game = dots_blocked_on_the_edge();
    for (int turn = 0; turn < LADDER; turn++) {
        Pv run = best_line(&game, BLACK, _i);
        ck_assert_double_eq(run.chance, 1);
        ck_assert(game_play_move(&game, BLACK, run.moves[0], NULL));
        Pv block = best_line(&game, WHITE, _i);
        ck_assert_double_eq(block.chance, 0);
        if (turn == 0)
            ck_assert_int_eq(block.moves[0], dots_rules.point_at(game.position, 6, 9));
        if (turn < LADDER - 1)
            ck_assert(game_play_move(&game, WHITE, dots_rules.point_at(game.position, 6 - turn, 9),
                                     NULL));
    }
    ck_assert(dots_rules.wins_by_grounding(game.position, BLACK));
    game_free(&game);
}
END_TEST

START_TEST(a_settled_draw_is_an_even_chance)
{
    Game game = dots_from("X X X X X O O O O O"
                          "X . . . X O . . . O"
                          "X . X . X O . O . O"
                          "X . . . X O . . . O"
                          "X X X X X O O O O O",
                          10, FAMILY_RUSSIAN);
    for (int turn = 0; turn < 3 && !game_is_over(&game); turn++) {
        Colour mover = turn % 2 ? WHITE : BLACK;
        Pv line = best_line(&game, mover, _i);
        ck_assert_double_eq(line.score, 0);
        ck_assert_double_eq(line.chance, 0.5);
        ck_assert(game_play_move(&game, mover, line.moves[0], NULL));
    }
    game_free(&game);
}
END_TEST

/* Black's two dots are in no danger, but grounding forfeits them. */
START_TEST(a_forced_grounding_is_scored_by_what_it_forfeits)
{
    Game game = dots_from(". . . . . . ."
                          ". . . . . . ."
                          ". . X X . . O"
                          ". . . . . . O"
                          ". . . . . . .",
                          7, FAMILY_RUSSIAN);
    static Restrictions restrictions;
    for (int point = 1; point < CELLS; point++)
        bar_move(&restrictions, BLACK, point, 1);
    Pv line;
    set_way(_i);
    player.limits.restrictions = &restrictions;
    ck_assert(player_choose(&player, &game, BLACK, NULL, (Listener){0}, &line, NULL));
    ck_assert_int_eq(line.moves[0], MOVE_GROUND);
    ck_assert_double_eq(line.score, -2);
    ck_assert_double_eq(line.chance, 0);
    game_free(&game);
}
END_TEST

START_TEST(mirror_images_get_equal_scores)
{
    Game games[2] = {new_game(&dots_rules, (Setup){.width = 12, .height = 9}),
                     new_game(&dots_rules, (Setup){.width = 9, .height = 12})};
    play_moves(&games[0], "5-5 6-5 6-4 5-4 7-5 4-4");
    play_moves(&games[1], "5-8 5-7 4-7 4-8 5-6 4-9");
    Analysis analyses[2];
    for (int i = 0; i < 2; i++) {
        set_way(_i);
        analyses[i] = analyse(&games[i], player.limits);
    }
    ck_assert_double_eq(analyses[0].lines[0].score, analyses[1].lines[0].score);
    game_free(&games[0]);
    game_free(&games[1]);
}
END_TEST

START_TEST(the_tree_is_kept_between_moves_until_the_table_changes)
{
    Game game = new_game(&dots_rules, (Setup){.width = 12, .height = 9});
    play_moves(&game, "5-5 6-5 6-4 5-4 7-5");
    set_way(TREE);
    Pv line = analyse(&game, (Limits){.nodes = 100}).lines[0];
    ck_assert(game_play_move(&game, WHITE, line.moves[0], NULL));
    Pv reply = analyse(&game, (Limits){.nodes = 2}).lines[0];
    ck_assert(reply.visits > 2 && reply.moves[0] == line.moves[1]);
    ck_assert(searcher_set_table(&player.searcher, 2, NULL));
    ck_assert_int_le(analyse(&game, (Limits){.nodes = 2}).lines[0].visits, 2);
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

START_TEST(classic_repeats_itself_on_two_threads)
{
    Game game = dots_from(". . . . . . . ."
                          ". . . X O . . ."
                          ". . . O X . . ."
                          ". . . . . . . .",
                          8, FAMILY_RUSSIAN);
    Pv first = best_line(&game, BLACK, CLASSIC | TREE | TWO_THREADS);
    for (int round = 0; round < 8; round++) {
        Pv again = best_line(&game, BLACK, CLASSIC | TREE | TWO_THREADS);
        ck_assert(again.moves[0] == first.moves[0] && again.visits == first.visits &&
                  again.score == first.score);
    }
    game_free(&game);
}
END_TEST

static void add_one_move_tests(TCase *tests, int first_way, int end)
{
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, it_races_to_the_edge_and_the_other_side_sees_it, first_way, end);
    tcase_add_loop_test(tests, it_blocks_the_only_way_to_the_edge, first_way, end);
    tcase_add_loop_test(tests, a_settled_draw_is_an_even_chance, first_way, end);
    tcase_add_loop_test(tests, a_forced_grounding_is_scored_by_what_it_forfeits, first_way, end);
    tcase_add_loop_test(tests, a_long_ladder_to_the_corner_is_played_out_by_both_sides, first_way,
                        end);
    tcase_add_loop_test(tests, a_large_group_is_taken_or_saved, first_way, end);
    tcase_add_loop_test(tests, it_grounds_only_when_that_wins, first_way, end);
    tcase_add_loop_test(tests, houses_are_left_alone_to_the_end, first_way, end);
}

void dots_search_tests(TCase *tests)
{
    add_one_move_tests(tests, 0, TWO_THREADS);
    tcase_add_loop_test(tests, sure_wins_by_grounding_are_taken_and_seen, 0, 3 * 12);
    tcase_add_loop_test(tests, mirror_images_get_equal_scores, 0, CLASSIC);
    tcase_add_test(tests, the_tree_is_kept_between_moves_until_the_table_changes);
    tcase_add_test(tests, far_ahead_it_makes_for_the_edge_and_leaves_strays_alone);
    tcase_add_loop_test(tests, it_breaks_out_before_a_far_enclosure_closes, 0, WAYS);
}

/* A case apart, since the long tests would take minutes under ThreadSanitizer. */
void dots_thread_tests(TCase *tests)
{
    add_one_move_tests(tests, TWO_THREADS, WAYS);
    tcase_add_test(tests, classic_repeats_itself_on_two_threads);
}
