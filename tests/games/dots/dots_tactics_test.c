#include <stdlib.h>
#include <string.h>

#include "games/dots/dots.h"
#include "games/dots/notation.h"
#include "games/dots/tactics/ladder.h"
#include "tests/suites.h"

/* Black is to move. The tactics must include `has`, and not `lacks`. */
static const struct {
    int width;
    const char *picture, *has, *lacks;
} CASES[] = {
    {5,
     ". . . . ."
     ". . X . ."
     ". X O X ."
     ". . . . ."
     ". . . . .",
     "capture 3-2 1", "fork"},
    {7,
     ". . . . . . ."
     ". . X . X . ."
     ". X O . O X ."
     ". . . . . . ."
     ". . . . . . .",
     "fork 4-3 1", "capture"},
    {11, /* The ladder runs into Black's own dot. */
     ". . . . . . . . . . ."
     ". . X . . . . . . . ."
     ". X O . . . . . . . ."
     ". X . . . . . . . . ."
     ". . . . . . . . . . ."
     ". . . . . . . . . . ."
     ". . . . . . . . . . ."
     ". . . . . . . X . . ."
     ". . . . . . . . . . ."
     ". . . . . . . . . . .",
     "ladder 4-8", "capture"},
    {11, /* Without it, the ladder reaches the edge. */
     ". . . . . . . . . . ."
     ". . X . . . . . . . ."
     ". X O . . . . . . . ."
     ". X . . . . . . . . ."
     ". . . . . . . . . . ."
     ". . . . . . . . . . ."
     ". . . . . . . . . . ."
     ". . . . . . . . . . ."
     ". . . . . . . . . . ."
     ". . . . . . . . . . .",
     "", "ladder"},
    {5,
     ". . . . ."
     ". . O . ."
     ". O X O ."
     ". . . . ."
     ". . . . .",
     "defence 3-2 1", "capture"},
    {7, /* Extending does not hold: only taking a dot of the wall does. */
     ". . . . . . ."
     ". . . O X . ."
     ". . O X O X ."
     ". . O . . . ."
     ". . . O . . ."
     ". . . . . . .",
     "defence 5-3 1", "defence 4-3"},
};

START_TEST(tactics_match_their_diagram)
{
    Game game = dots_from(CASES[_i].picture, CASES[_i].width, FAMILY_RUSSIAN);
    Field *field = malloc(sizeof *field);
    Tactics tactics;
    Text found = {0};
    field_copy(field, field_of(&game));
    find_tactics(field, BLACK, (TacticsBudget){.positions = 1000}, &tactics);
    for (const Tactic *tactic = tactics.items; tactic < tactics.items + tactics.count; tactic++)
        text_printf(&found, "%s %s %d; ", tactic_name(tactic->kind),
                    point_name(field, tactic->point).text, tactic->gain);
    ASSERT_HAS(text_string(&found), CASES[_i].has);
    ck_assert_msg(!strstr(text_string(&found), CASES[_i].lacks), "%s", found.data);
    ck_assert_uint_eq(field_key(field), field_key(field_of(&game)));
    text_free(&found);
    free(field);
    game_free(&game);
}
END_TEST

START_TEST(a_failed_ladder_is_read_again_when_a_dot_lands_in_its_way)
{
    Game game = dots_from(CASES[3].picture, CASES[3].width, FAMILY_RUSSIAN);
    Field *field = malloc(sizeof *field);
    LadderMemory *memory = calloc(1, sizeof *memory);
    TacticsBudget budget = {.positions = 1000};
    field_copy(field, field_of(&game));
    ck_assert_int_eq(read_ladder(field, BLACK, NULL, budget, memory).gain, 0);
    int remembered = 0;
    for (int i = 0; i < FAILED_THREATS; i++)
        remembered += memory->failed[i].cost > 0;
    ck_assert_int_gt(remembered, 0);
    field_play(field, BLACK, point_of(ORIGIN + 7, ORIGIN + 7));
    int gain = read_ladder(field, BLACK, NULL, budget, NULL).gain;
    ck_assert_int_gt(gain, 0);
    ck_assert_int_eq(read_ladder(field, BLACK, NULL, budget, memory).gain, gain);
    free(memory);
    free(field);
    game_free(&game);
}
END_TEST

void dots_tactics_tests(TCase *tests)
{
    tcase_add_loop_test(tests, tactics_match_their_diagram, 0, COUNT_OF(CASES));
    tcase_add_test(tests, a_failed_ladder_is_read_again_when_a_dot_lands_in_its_way);
}
