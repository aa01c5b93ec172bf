#include <stdlib.h>

#include "games/dots/analysis/cycles.h"
#include "games/dots/analysis/enclosures.h"
#include "games/dots/analysis/shortcuts.h"
#include "games/dots/analysis/straightening.h"
#include "games/dots/dots.h"
#include "games/dots/score.h"
#include "search/selfplay/openings.h"
#include "tests/suites.h"

static const char BAY[] = ". . . . . . . . ."
                          ". . . . . . . . ."
                          ". . O . . . O . ."
                          ". . O . . . O . ."
                          ". . O . . . O . ."
                          ". . O O O O O . ."
                          ". . . . . . . . ."
                          "O O . . . . . . .";

static int at(int column, int row)
{
    return point_of(ORIGIN + column, ORIGIN + row);
}

static void keep_longest(void *kept, Chain *cycle)
{
    if (cycle->length > ((Chain *)kept)->length)
        *(Chain *)kept = *cycle;
}

START_TEST(the_stages_find_the_short_way_round_a_bay)
{
    Game game = dots_from(BAY, 9, FAMILY_RUSSIAN);
    RegionFinder finder = find_regions(field_of(&game), BLACK);
    Region region, none;
    ck_assert(next_region(&finder, &region) && !next_region(&finder, &none));
    ck_assert_int_eq(points_count(&region.dots), 11);
    ck_assert_int_eq(points_count(&region.marks), 22);
    Hull hull = convex_hull(&region.marks);
    ck_assert_int_eq(hull.count, 8);
    Points marks = region.marks;
    add_shortcuts(&marks, &hull, &finder.usable);
    ck_assert(points_has(&marks, at(4, 1)) && points_count(&marks) == 25);
    build_graph(field_of(&game), BLACK, &finder, &region);
    Chain cycle = {0};
    search_cycles(&region.marks, keep_longest, &cycle);
    ck_assert_int_ge(cycle.length, 18);
    Enclosures list = {0};
    ck_assert(find_enclosures(field_of(&game), BLACK, (Method){.forced = true}, &list, NULL));
    ck_assert(list.count == 1 && list.items[0].needed == 18 && list.items[0].gain == 11);
    free_enclosures(&list);
    game_free(&game);
}
END_TEST

START_TEST(islands_one_point_apart_are_one_region)
{
    Game game = dots_from(". . . . . . . . ."
                          ". . . . . . . . ."
                          ". O . O . . O . ."
                          ". . . . . . . . ."
                          ". . . . . . . . .",
                          9, FAMILY_RUSSIAN);
    RegionFinder finder = find_regions(field_of(&game), BLACK);
    Region region;
    ck_assert(next_region(&finder, &region) && points_count(&region.dots) == 2);
    ck_assert(next_region(&finder, &region) && points_count(&region.dots) == 1);
    game_free(&game);
}
END_TEST

START_TEST(straightening_cuts_corners_before_it_makes_a_detour)
{
    Game game = dots_from(". . X . ."
                          ". . . . ."
                          ". . O . ."
                          ". . O . ."
                          ". . . . ."
                          ". . . . .",
                          5, FAMILY_RUSSIAN);
    static const int box[][2] = {{1, 1}, {2, 1}, {3, 1}, {3, 2}, {3, 3},
                                 {3, 4}, {2, 4}, {1, 4}, {1, 3}, {1, 2}};
    Chain cycle = {0};
    for (; cycle.length < COUNT_OF(box); cycle.length++)
        cycle.points[cycle.length] = (int16_t)at(box[cycle.length][0], box[cycle.length][1]);
    straighten_cycle(field_of(&game), BLACK, &cycle);
    Interior interior;
    ck_assert(chain_interior(cycle.points, cycle.length, &interior));
    ck_assert_int_eq(cycle.length, 6);
    ck_assert(points_has(&interior.points, at(2, 2)) && points_has(&interior.points, at(2, 3)));
    game_free(&game);
}
END_TEST

static Game random_game(int side, int moves, Random *random)
{
    Game game = new_game(&dots_rules, (Setup){.width = side, .height = side});
    ck_assert(play_random_moves(&game, moves, random, NULL));
    return game;
}

static void assert_real(const Game *game, const Enclosures *list, const Enclosure *enclosure)
{
    Game trial = {0};
    ck_assert(game_copy(&trial, game, NULL));
    const int16_t *points = enclosure_points(list, enclosure);
    bool sound = true;
    for (int i = 0; i < enclosure->length; i++) {
        sound &= point_distance(points[i], points[(i + 1) % enclosure->length]) == 1;
        if (!points_has(&field_of(game)->dots[BLACK], points[i]))
            sound &= game_play_move(&trial, BLACK, points[i], NULL);
    }
    ck_assert(sound && trial.turn_count - game->turn_count == enclosure->needed);
    ck_assert_int_ge(field_of(&trial)->captured[BLACK] - field_of(game)->captured[BLACK],
                     enclosure->gain);
    game_free(&trial);
}

START_TEST(every_reported_cycle_is_real)
{
    Random random = {4};
    size_t checked = 0;
    for (int i = 0; i < 80; i++) {
        Game game = random_game(8 + i % 9, 20 + random_below(&random, 70), &random);
        Enclosures list = {0};
        ck_assert(find_enclosures(field_of(&game), BLACK, (Method){.forced = true}, &list, NULL));
        for (size_t j = 0; j < list.count; j++, checked++)
            assert_real(&game, &list, &list.items[j]);
        free_enclosures(&list);
        game_free(&game);
    }
    ck_assert_uint_gt(checked, 400);
}
END_TEST

/* Whether some `moves` more dots, from `first` on, shut the target in. */
static bool can_enclose(Field *field, int target, int first, int moves)
{
    if (!moves) {
        Points land = territory_of(field, BLACK);
        return points_has(&land, target);
    }
    Points free = field_free_points(field);
    bool can = false;
    for (int point = points_next(&free, first); point && !can;
         point = points_next(&free, point + 1)) {
        field_put(field, BLACK, point);
        can = can_enclose(field, target, point + 1, moves - 1);
        field_undo(field);
    }
    return can;
}

static int fewest_reported(const Enclosures *list, int target)
{
    int fewest = INT16_MAX;
    for (const Enclosure *each = list->items; each < list->items + list->count; each++) {
        Interior interior;
        chain_interior(enclosure_points(list, each), each->length, &interior);
        if (point_y(target) >= interior.top && point_y(target) <= interior.bottom &&
            points_has(&interior.points, target))
            fewest = min_int(fewest, each->needed);
    }
    return fewest;
}

START_TEST(the_fewest_moves_equal_brute_force)
{
    enum { DEEPEST = 5 };
    Random random = {5};
    Field *field = malloc(sizeof *field);
    int checked = 0;
    for (int i = 0; i < 60; i++) {
        Game game = random_game(6, 14 + i % 8, &random);
        Enclosures list = {0};
        field_copy(field, field_of(&game));
        ck_assert(find_enclosures(field, BLACK, (Method){.forced = false}, &list, NULL));
        Points rest = ungrounded_points(field, WHITE), group;
        for (; take_group(&rest, &group); checked++) {
            int target = points_next(&group, 0), moves = 0;
            while (moves < DEEPEST && !can_enclose(field, target, 0, moves))
                moves++;
            ck_assert_int_eq(min_int(fewest_reported(&list, target), DEEPEST), moves);
        }
        free_enclosures(&list);
        game_free(&game);
    }
    ck_assert_int_gt(checked, 60);
    free(field);
}
END_TEST

START_TEST(an_enclosure_far_from_closing_is_seen)
{
    Game game = new_game(&dots_rules, dots_rules.usual);
    for (int step = 0; step < 40; step++)
        ck_assert(game_play_move(&game, WHITE, at(5 + (step + 1) / 2, 5 + step / 2), NULL));
    Enclosures list = {0};
    ck_assert(find_enclosures(field_of(&game), BLACK, (Method){.forced = true}, &list, NULL));
    ck_assert(list.count == 1 && list.items[0].gain == 40);
    ck_assert_int_eq(list.items[0].needed, 44);
    assert_real(&game, &list, list.items);
    free_enclosures(&list);
    game_free(&game);
}
END_TEST

void dots_analysis_tests(TCase *tests)
{
    tcase_add_test(tests, the_stages_find_the_short_way_round_a_bay);
    tcase_add_test(tests, islands_one_point_apart_are_one_region);
    tcase_add_test(tests, straightening_cuts_corners_before_it_makes_a_detour);
    tcase_add_test(tests, every_reported_cycle_is_real);
    tcase_add_test(tests, the_fewest_moves_equal_brute_force);
    tcase_add_test(tests, an_enclosure_far_from_closing_is_seen);
}
