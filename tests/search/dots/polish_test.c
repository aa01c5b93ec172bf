#include "games/dots/score.h"
#include "search/dots/module.h"
#include "search/player.h"
#include "tests/suites.h"

static Field trial;

static int best_by_brute_force(Colour mover, bool follows_pass);

/* After the mover's dot: the best over every set of its regions being closed.
 */
static int best_closings(Colour mover, int point, unsigned regions)
{
    int best = INT16_MIN;
    for (unsigned mask = 0; mask < 1U << regions; mask++) {
        field_put(&trial, mover, point);
        Points land = territory_of(&trial, mover), region, wall = trial.held[mover];
        for (int i = 0; take_group(&land, &region); i++) {
            Chain chain;
            Interior interior;
            if (!(mask >> i & 1) ||
                !walk_round(&wall, &trial.inner, points_next(&region, 0), &chain))
                continue;
            chain_simplify(&chain);
            chain_interior(chain.points, chain.length, &interior);
            field_take(&trial, mover, &interior);
        }
        best = max_int(best, -best_by_brute_force(opponent(mover), false));
        field_undo(&trial);
    }
    return best;
}

static int count_for(Colour mover, Colour to_move)
{
    return (mover == BLACK ? 1 : -1) * polish_margin(&trial, to_move);
}

static int best_by_brute_force(Colour mover, bool follows_pass)
{
    Points free = field_free_points(&trial);
    if (!points_next(&free, 0))
        return count_for(mover, mover);
    int best = follows_pass ? count_for(mover, opponent(mover))
                            : -best_by_brute_force(opponent(mover), true);
    for (int point = 0; (point = points_next(&free, point + 1));) {
        unsigned regions = 0;
        field_put(&trial, mover, point);
        for (Points land = territory_of(&trial, mover), region; take_group(&land, &region);)
            regions++;
        field_undo(&trial);
        best = max_int(best, best_closings(mover, point, regions));
    }
    return best;
}

/* Diagonal stripes make many chains that cross. Nothing is closed. */
static Game random_ending(Random *random, int free_points)
{
    enum { SIDE = 6 };
    char picture[SIDE * SIDE + 1] = {0};
    for (int i = 0; i < SIDE * SIDE; i++)
        picture[i] = "XO"[(i / SIDE + i % SIDE + (random_below(random, 3) == 0)) % 2];
    for (int i = 0; i < free_points; i++) {
        int row = 1 + random_below(random, SIDE - 2);
        picture[row * SIDE + 1 + random_below(random, SIDE - 2)] = '.';
    }
    return dots_from(picture, SIDE, FAMILY_POLISH);
}

static Pv choose(const Game *game, Colour mover, const char *evaluator)
{
    Player player;
    Pv line;
    ck_assert(player_start(&player, 1, NULL) &&
              evaluation_load(&player.evaluation, &dots_rules, evaluator, NULL));
    player.limits.nodes = 100;
    ck_assert(player_choose(&player, game, mover, NULL, (Listener){0}, &line, NULL));
    player_free(&player);
    return line;
}

START_TEST(small_endings_are_played_as_well_as_by_brute_force)
{
    Random random = {(uint64_t)_i};
    int costly_closings = 0;
    for (int round = 0; round < 60; round++) {
        Game game = random_ending(&random, 3 + round % 2);
        Colour mover = (Colour)random_below(&random, 2);
        field_copy(&trial, field_of(&game));
        int best = best_by_brute_force(mover, false);
        Pv line = choose(&game, mover, _i ? "classic" : "default");
        ck_assert(line.exact && line.score == best);
        ck_assert(game_play_move(&game, mover, first_move(&line), NULL));
        field_copy(&trial, field_of(&game));
        ck_assert_int_eq(-best_by_brute_force(opponent(mover), line.moves[0] == MOVE_PASS), best);
        costly_closings += line.choice > 1;
        game_free(&game);
    }
    ck_assert_int_gt(costly_closings, 0);
}
END_TEST

/* A black dot inside the wall would take one of the wall's dots. White must not close for that. */
START_TEST(a_threat_to_break_in_is_answered_and_the_territory_kept)
{
    Game game = dots_from(". . . . . . . . . . . ."
                          ". . O O O O O O . . . ."
                          ". O . . . . . . O O O O"
                          ". O . . . . . O X . . ."
                          ". O . . . . X . O X X X"
                          ". O . . . . . O . X . ."
                          ". O . . . . . O X . . ."
                          ". O . . . . . O . . . ."
                          ". . O O O O O . . . . ."
                          ". . O . . . . . . . . .",
                          12, FAMILY_POLISH);
    double before = game_margin(&game);
    Pv line = choose(&game, WHITE, "default");
    ck_assert(game_play_move(&game, WHITE, first_move(&line), NULL));
    ck_assert_double_le(game_margin(&game), before + 1);
    game_free(&game);
}
END_TEST

/* White's three dots in a row are enclosed, but not captured, and one more closes a chain of
 * theirs.
 */
START_TEST(enclosed_dots_can_still_capture)
{
    Game game = dots_from(". . . . . . . . . ."
                          ". . . O O O . . . ."
                          ". . O X X X O . . ."
                          ". . O X X X O . . ."
                          ". . O X X X O . . ."
                          ". . . X X X O . . ."
                          ". . X O O O X . . ."
                          ". . . X X X . . . ."
                          ". . . . X . . . . ."
                          ". . . . X . . . . .",
                          10, FAMILY_POLISH);
    Pv line = choose(&game, WHITE, "default");
    ck_assert(game_play_move(&game, WHITE, first_move(&line), NULL));
    ck_assert_int_eq(field_of(&game)->captured[WHITE], 12);
    game_free(&game);
}
END_TEST

void polish_tests(TCase *tests)
{
    tcase_add_loop_test(tests, small_endings_are_played_as_well_as_by_brute_force, 0, 2);
    tcase_add_test(tests, a_threat_to_break_in_is_answered_and_the_territory_kept);
    tcase_add_test(tests, enclosed_dots_can_still_capture);
}
