#include <stdlib.h>
#include <string.h>

#include "eval/dots/classic/model.h"
#include "games/dots/dots.h"
#include "tests/suites.h"

static void play(Game *game, Colour colour, const char *move)
{
    Error error;
    ASSERT_OK(game_play(game, colour, move, &error), error);
}

static void assert_refused(Game *game, Colour colour, const char *move, const char *cause)
{
    Error error;
    uint64_t key = field_key(field_of(game));
    ck_assert(!game_play(game, colour, move, &error));
    ASSERT_HAS(error.text, cause);
    ck_assert_uint_eq(field_key(field_of(game)), key);
}

static const char HOUSE[] = ". . . . ."
                            ". . X . ."
                            ". X . X ."
                            ". . X . ."
                            ". . . . .";

START_TEST(a_dot_put_in_a_house_is_captured)
{
    Game game = dots_from(HOUSE, 5, FAMILY_RUSSIAN);
    play(&game, WHITE, "3-3");
    ck_assert_int_eq(field_of(&game)->captured[BLACK], 1);
    game_free(&game);
}
END_TEST

START_TEST(unless_it_captures_something_itself)
{
    Game game = dots_from(". . O . ."
                          ". O X O ."
                          ". X . X ."
                          ". . X . ."
                          ". . . . .",
                          5, FAMILY_RUSSIAN);
    play(&game, WHITE, "3-3");
    ck_assert_double_eq(game_margin(&game), -1);
    game_free(&game);
}
END_TEST

START_TEST(the_two_options_close_a_house)
{
    Game game = dots_from(HOUSE, 5, FAMILY_RUSSIAN);
    Setup setup = game.setup;
    setup.options[OPTION_NO_SUICIDE] = true;
    ck_assert(game_replay(&game, &game, &setup, game.turn_count, NULL));
    assert_refused(&game, WHITE, "3-3", "captured at once");
    setup.options[OPTION_EMPTY_BASES] = true;
    ck_assert(game_replay(&game, &game, &setup, game.turn_count, NULL));
    assert_refused(&game, BLACK, "3-3", "inside a base");
    game_free(&game);
}
END_TEST

START_TEST(dots_in_an_enclosed_base_stop_counting)
{
    Game game = dots_from(". . . . . . ."
                          ". . . X . . ."
                          ". . X O X . ."
                          ". . . X . . ."
                          ". . . . . . .",
                          7, FAMILY_RUSSIAN);
    ck_assert_double_eq(game_margin(&game), 1);
    static const char *const ring[] = {"4-5", "5-4", "6-3", "5-2", "4-1", "3-2", "2-3", "3-4"};
    for (int i = 0; i < COUNT_OF(ring); i++)
        play(&game, WHITE, ring[i]);
    ck_assert_double_eq(game_margin(&game), -4);
    game_free(&game);
}
END_TEST

/* Black plays 5-3, where the outer wall and a loop inside it both close. */
START_TEST(one_dot_can_close_a_loop_within_a_chain)
{
    static const struct {
        char in_loop, beside_loop;
        int captured;
        bool all_taken;
    } cases[] = {{'O', '.', 1, false}, {'.', 'O', 1, true}, {'O', 'O', 2, true}};
    char picture[] = ". . X X X X X . ."
                     ". X . . . . . X ."
                     "X . . . X . . . X"
                     "X . . X l X . . X"
                     "X b . X . X . . X"
                     ". X . . . . . X ."
                     ". . X X . X X . ."
                     ". . . . . . . . .";
    *strchr(picture, 'l') = cases[_i].in_loop;
    *strchr(picture, 'b') = cases[_i].beside_loop;
    Game game = dots_from(picture, 9, FAMILY_RUSSIAN);
    const Field *field = field_of(&game);
    ck_assert_int_eq(field_capture_gain(field, BLACK, dots_rules.point_at(field, 4, 5)),
                     cases[_i].captured);
    play(&game, BLACK, "5-3");
    ck_assert_int_eq(field->captured[BLACK], cases[_i].captured);
    ck_assert_int_eq(field_is_free(field, dots_rules.point_at(field, 4, 1)), !cases[_i].all_taken);
    game_free(&game);
}
END_TEST

START_TEST(grounding_forfeits_what_is_not_joined_to_the_edge)
{
    Game game = dots_from(". . . . ."
                          "X X . X ."
                          ". . X . ."
                          ". O . . ."
                          ". . . . .",
                          5, FAMILY_RUSSIAN);
    assert_refused(&game, BLACK, "pass", "no pass");
    play(&game, BLACK, "ground");
    ck_assert(game_is_over(&game));
    ck_assert_double_eq(game_margin(&game), -2);
    game_free(&game);
}
END_TEST

START_TEST(polish_captures_are_named)
{
    Game game = dots_from(HOUSE, 5, FAMILY_POLISH);
    play(&game, WHITE, "3-3");
    ck_assert_int_eq(field_of(&game)->captured[BLACK], 0);
    assert_refused(&game, BLACK, "1-1/3-4,4-3,2-3,3-2", "not neighbours");
    assert_refused(&game, BLACK, "1-1/3-4,4-3,3-2,2-2", "no live dot");
    assert_refused(&game, BLACK, "ground", "no grounding");
    play(&game, BLACK, "A1/C4,D3,C2,B3,C4");
    ck_assert_str_eq(game_turn_text(&game, game.turn_count - 1), "1-1/3-4,4-3,3-2,2-3");
    ck_assert_int_eq(field_of(&game)->captured[BLACK], 1);
    play_moves(&game, "pass pass");
    ck_assert(game_is_over(&game));
    game_free(&game);
}
END_TEST

START_TEST(a_polish_chain_is_closed_only_when_waiting_would_cost)
{
    Game game = dots_from(". . . . . . ."
                          ". . X X X . ."
                          ". X O . . X ."
                          ". . X X . . ."
                          ". . . . . . .",
                          7, FAMILY_POLISH);
    ck_assert(game_play_move(&game, BLACK, dots_rules.point_at(game.position, 4, 3), NULL));
    ck_assert_str_eq(game_turn_text(&game, game.turn_count - 1), "5-2");
    play(&game, WHITE, "2-4");
    play(&game, WHITE, "1-3");
    ck_assert(game_play_move(&game, BLACK, dots_rules.point_at(game.position, 6, 0), NULL));
    ck_assert_int_eq(field_of(&game)->captured[BLACK], 1);
    game_free(&game);
}
END_TEST

START_TEST(of_two_nested_territories_the_outer_takes_all)
{
    Game game = dots_from(". . . . . . . . ."
                          ". . . . X . . . ."
                          ". . . X . X . . ."
                          ". . X . O . X . ."
                          ". X . O X O . X ."
                          ". . X . O . X . ."
                          ". . . X . X . . ."
                          ". . . . X . . . ."
                          ". . . . . . . . .",
                          9, FAMILY_POLISH);
    ck_assert_double_eq(game_margin(&game), 8);
    Model *model = malloc(sizeof *model);
    for (Colour mover = BLACK; mover <= WHITE; mover++) {
        model_start(model, game.position, mover);
        ck_assert_float_eq(model_lead(model, BLACK), 8);
    }
    free(model);
    game_free(&game);
}
END_TEST

START_TEST(undo_restores_the_field_exactly)
{
    enum { STATE = offsetof(Field, steps) };
    Field *field = malloc(sizeof *field);
    char(*history)[STATE] = malloc((size_t)STATE * 16 * 16);
    Random random = {3};
    int captured = 0;
    for (int game = 0; game < 600; game++) {
        field_start(field, 5 + random_below(&random, 12), 5 + random_below(&random, 12),
                    game % 5 == 0);
        for (int tries = 0; tries < 600; tries++) {
            int point = point_of(ORIGIN + random_below(&random, field->width),
                                 ORIGIN + random_below(&random, field->height));
            if (!field_is_free(field, point))
                continue;
            /* A chequered field is full of dots with three and four arcs. */
            int chequer = game % 2 && random_below(&random, 8) ? point_x(point) + point_y(point)
                                                               : random_below(&random, 2);
            Colour colour = (Colour)(chequer % 2);
            int gain = field_capture_gain(field, colour, point), lead = field_lead(field, colour);
            bool suicide = field_is_suicide(field, colour, point);
            memcpy(history[field->step_count], field, STATE);
            field_play(field, colour, point);
            if (field_lead(field, colour) - lead != gain - suicide)
                ck_abort_msg("game %d: the gain was foretold wrongly", game);
        }
        captured += field->captured[BLACK];
        bool restored = true;
        while (field->step_count) {
            field_undo(field);
            restored &= memcmp(history[field->step_count], (const char *)field, STATE) == 0;
        }
        ck_assert_msg(restored, "game %d", game);
    }
    ck_assert_int_gt(captured, 200);
    free(history);
    free(field);
}
END_TEST

START_TEST(the_starts_lie_where_the_rules_say)
{
    static const struct {
        const char *name, *first, *last;
        int count;
    } starts[] = {{"cross", "20-17", "20-16", 4},
                  {"double-cross", "19-17", "21-16", 8},
                  {"four-crosses", "12-22", "27-11", 16}};
    Game game = new_game(&dots_rules, dots_rules.usual);
    ck_assert(dots_lay_start(&game, starts[_i].name, NULL));
    ck_assert_int_eq(game.setup_count, starts[_i].count);
    ck_assert_str_eq(game_turn_text(&game, 0), starts[_i].first);
    ck_assert_str_eq(game_turn_text(&game, game.turn_count - 1), starts[_i].last);
    ck_assert(game.turns[0].colour == BLACK && game_to_move(&game) == BLACK);
    game_free(&game);
}
END_TEST

void dots_rule_tests(TCase *tests)
{
    tcase_add_test(tests, a_dot_put_in_a_house_is_captured);
    tcase_add_test(tests, unless_it_captures_something_itself);
    tcase_add_test(tests, the_two_options_close_a_house);
    tcase_add_test(tests, dots_in_an_enclosed_base_stop_counting);
    tcase_add_loop_test(tests, one_dot_can_close_a_loop_within_a_chain, 0, 3);
    tcase_add_test(tests, grounding_forfeits_what_is_not_joined_to_the_edge);
    tcase_add_test(tests, polish_captures_are_named);
    tcase_add_test(tests, a_polish_chain_is_closed_only_when_waiting_would_cost);
    tcase_add_test(tests, of_two_nested_territories_the_outer_takes_all);
    tcase_add_test(tests, undo_restores_the_field_exactly);
    tcase_add_loop_test(tests, the_starts_lie_where_the_rules_say, 0, 3);
}
