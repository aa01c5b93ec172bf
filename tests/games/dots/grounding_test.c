#include <stdlib.h>

#include "games/dots/score.h"
#include "games/dots/symmetry.h"
#include "games/dots/tactics/grounding.h"
#include "tests/points_list.h"
#include "tests/suites.h"

static const TacticsBudget AMPLE = {.positions = 100000};
static const GroundingReach LADDERS = {.moves = 2, .reads_ladders = true};

/* By the real rules, captures and all. */
static bool can_force(Field *field, Colour mover, double komi, int moves)
{
    if (lead_after_grounding(field, BLACK) > komi)
        return true;
    Points free = field_free_points(field);
    bool wins = mover == WHITE && moves && points_next(&free, 0);
    for (int point = points_next(&free, 0); moves && point && wins == (mover == WHITE);
         point = points_next(&free, point + 1)) {
        field_play(field, mover, point);
        wins = can_force(field, opponent(mover), komi, moves - (mover == BLACK));
        field_undo(field);
    }
    return wins;
}

static void fill_randomly(Field *field, int width, int height, int tries, Random *random)
{
    field_start(field, width, height, false);
    for (int i = 0; i < tries; i++) {
        int point =
            point_of(ORIGIN + random_below(random, width), ORIGIN + random_below(random, height));
        if (field_is_free(field, point))
            field_play(field, (Colour)(i % 2), point);
    }
}

START_TEST(a_proof_holds_against_every_defence)
{
    Field *field = malloc(sizeof *field);
    Random random = {21};
    int longest[3] = {0};
    for (int round = 0; round < 1500; round++) {
        fill_randomly(field, 6, 6, 30, &random);
        Colour mover = (Colour)(round % 2);
        double komi = lead_after_grounding(field, BLACK) + random_below(&random, 4) - 0.5;
        GroundingProof proof =
            prove_grounding(field, BLACK, mover, komi, (GroundingReach){.moves = 2}, AMPLE);
        longest[proof.moves] += proof.wins;
        ck_assert_msg(!proof.wins || can_force(field, mover, komi, proof.moves), "round %d", round);
        if (proof.wins && proof.point) {
            field_play(field, BLACK, proof.point);
            ck_assert_msg(can_force(field, WHITE, komi, proof.moves - 1), "round %d", round);
        }
    }
    ck_assert(longest[0] > 20 && longest[1] > 20 && longest[2] > 5);
    free(field);
}
END_TEST

START_TEST(one_way_out_can_be_blocked_and_two_cannot)
{
    Game game = dots_from(". . . . . . . . . . ."
                          ". . . . . . . . . . ."
                          ". . . . . . . . . . ."
                          ". . . X X X X . . . ."
                          ". . . X O X X . . . ."
                          ". . . X X X X . . . ."
                          ". . . . . . . . . . ."
                          ". . . . . . . . . . ."
                          ". . . . . . . . . . .",
                          11, FAMILY_RUSSIAN);
    const Field *field = field_of(&game);
    ck_assert(!prove_grounding(field, BLACK, BLACK, 0, (GroundingReach){.moves = 2}, AMPLE).wins);
    ck_assert(!prove_grounding(field, WHITE, WHITE, 0, (GroundingReach){.moves = 4}, AMPLE).wins);

    ck_assert(game_play(&game, BLACK, "5-7", NULL) && game_play(&game, BLACK, "5-8", NULL) &&
              game_play(&game, BLACK, "5-3", NULL));
    GroundingProof proof =
        prove_grounding(field, BLACK, BLACK, 0, (GroundingReach){.moves = 4}, AMPLE);
    ck_assert(proof.wins && proof.moves == 1 && proof.margin == 1);
    ck_assert(!prove_grounding(field, BLACK, WHITE, 0, (GroundingReach){.moves = 1}, AMPLE).wins);
    ck_assert(!prove_grounding(field, BLACK, BLACK, 1, (GroundingReach){.moves = 4}, AMPLE).wins);
    ck_assert(game_play(&game, BLACK, "5-2", NULL));
    ck_assert(prove_grounding(field, BLACK, WHITE, 0, (GroundingReach){.moves = 1}, AMPLE).wins);
    game_free(&game);
}
END_TEST

/* By the real rules, against a White who mostly plays inside the proof's carrier. */
static void play_proof_out(Field *field, double komi, GroundingProof first, Random *random)
{
    int points[MAX_POINTS];
    for (GroundingProof proof = first; proof.moves;) {
        ck_assert(field_is_free(field, proof.point));
        field_play(field, BLACK, proof.point);
        Points free = field_free_points(field),
               blocks = prove_grounding(field, BLACK, BLACK, komi, LADDERS, AMPLE).carrier;
        int count = points_list(
            points_next(&blocks, 0) && random_below(random, 12) ? &blocks : &free, points);
        if (count)
            field_play(field, WHITE, points[random_below(random, count)]);
        GroundingProof next = prove_grounding(field, BLACK, BLACK, komi, LADDERS, AMPLE);
        ck_assert(next.wins && next.moves < proof.moves);
        proof = next;
    }
    ck_assert(lead_after_grounding(field, BLACK) > komi);
}

START_TEST(a_ladder_wins_in_the_moves_that_it_says)
{
    Field *field = malloc(sizeof *field);
    Random random = {23};
    int long_ladders = 0;
    for (int round = 0; round < 4000; round++) {
        fill_randomly(field, 16, 9, 10 + round % 50, &random);
        double komi = lead_after_grounding(field, BLACK) + random_below(&random, 3) + 0.5;
        GroundingProof proof = prove_grounding(field, BLACK, BLACK, komi, LADDERS, AMPLE);
        long_ladders += proof.moves > 4;
        if (proof.wins)
            play_proof_out(field, komi, proof, &random);
    }
    ck_assert_int_gt(long_ladders, 30);
    free(field);
}
END_TEST

START_TEST(a_ladder_runs_to_the_nearer_corner_unless_that_way_is_blocked)
{
    Game game = dots_blocked_on_the_edge();
    const Field *field = field_of(&game);
    ck_assert(!prove_grounding(field, BLACK, BLACK, 0, (GroundingReach){.moves = 4}, AMPLE).wins);
    GroundingProof proof = prove_grounding(field, BLACK, BLACK, 0, LADDERS, AMPLE);
    ck_assert(proof.wins && proof.moves == 7 && proof.margin == 1);
    ck_assert_int_eq(proof.point, dots_rules.point_at(game.position, 6, 8));
    ck_assert(prove_grounding(field, BLACK, WHITE, 0, LADDERS, AMPLE).wins);

    ck_assert(game_play(&game, WHITE, "4-2", NULL));
    proof = prove_grounding(field, BLACK, BLACK, 0, LADDERS, AMPLE);
    ck_assert(proof.wins && proof.moves == 12);
    ck_assert(!prove_grounding(field, BLACK, WHITE, 0, LADDERS, AMPLE).wins);
    ck_assert(game_play(&game, WHITE, "15-1", NULL));
    ck_assert(!prove_grounding(field, BLACK, BLACK, 0, LADDERS, AMPLE).wins);
    game_free(&game);
}
END_TEST

START_TEST(a_turned_field_plays_on_like_the_first)
{
    Field *fields = malloc(2 * sizeof *fields);
    Random random = {22};
    for (int round = 0; round < 80; round++) {
        int symmetry = round % FIELD_SYMMETRIES, points[MAX_POINTS];
        fill_randomly(&fields[0], 9, 7, 40, &random);
        field_turn(&fields[1], &fields[0], symmetry);
        for (Points free = field_free_points(fields); points_next(&free, 0);
             free = field_free_points(fields)) {
            int point = points[random_below(&random, points_list(&free, points))],
                image = turned_point(point, 9, 7, symmetry);
            ck_assert_int_eq(
                turned_point(image, fields[1].width, fields[1].height, inverse_symmetry(symmetry)),
                point);
            field_play(&fields[0], (Colour)(point % 2), point);
            field_play(&fields[1], (Colour)(point % 2), image);
        }
        Points held = turned_points(&fields[0].held[BLACK], 9, 7, symmetry);
        ck_assert_mem_eq(&held, &fields[1].held[BLACK], sizeof held);
    }
    free(fields);
}
END_TEST

void grounding_tests(TCase *tests)
{
    tcase_add_test(tests, a_proof_holds_against_every_defence);
    tcase_add_test(tests, one_way_out_can_be_blocked_and_two_cannot);
    tcase_add_test(tests, a_ladder_wins_in_the_moves_that_it_says);
    tcase_add_test(tests, a_ladder_runs_to_the_nearer_corner_unless_that_way_is_blocked);
    tcase_add_test(tests, a_turned_field_plays_on_like_the_first);
}
