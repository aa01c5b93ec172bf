#include <stdlib.h>

#include "games/dots/connection/routes.h"
#include "games/dots/connection/solver.h"
#include "games/dots/dots.h"
#include "tests/suites.h"
#include "tests/windows.h"

static ConnectionSolver *new_solver(int64_t budget)
{
    ConnectionSolver *solver = calloc(1, sizeof *solver);
    ck_assert_ptr_nonnull(solver);
    solver->budget = budget;
    return solver;
}

/* The slow twin of the solver. */
static bool wins_by_minimax(const Window *window, Role mover)
{
    if (window_winner(window) != NOBODY)
        return window_winner(window) == mover;
    for (uint64_t rest = window->free; rest;) {
        Window after = window_play(*window, mover, pop_bit(&rest));
        if (!wins_by_minimax(&after, other_role(mover)))
            return true;
    }
    return false;
}

START_TEST(only_the_narrow_place_decides)
{
    Window window = window_from(". . # # # # #"
                                "A . . # # . B"
                                ". . . . . . ."
                                ". . # # # . ."
                                "# # # # # # #"
                                "# # # # # # #"
                                "# # # # # # #");
    ConnectionSolver *solver = new_solver(INT64_MAX);
    uint64_t winning;
    ck_assert(find_winning_moves(solver, &window, CONNECTOR, &winning));
    ck_assert_uint_eq(winning, 0);
    window = window_play(window, CONNECTOR, 8 * 2 + 3);
    ck_assert(find_winning_moves(solver, &window, CONNECTOR, &winning));
    ck_assert_uint_eq(winning, bit_at(8 * 2 + 4));
    ck_assert(find_winning_moves(solver, &window, BLOCKER, &winning));
    ck_assert(winning & bit_at(8 * 2 + 4) && !(winning & bit_at(0)));
    ck_assert(!wins_within(&window, CONNECTOR, 3) && wins_within(&window, CONNECTOR, 4));

    Links links;
    Routes routes;
    find_links(&window, &links);
    ck_assert(find_routes(&links, window.free, &routes));
    ck_assert_int_eq(routes.shortest, 4);
    free(solver);
}
END_TEST

START_TEST(the_solver_agrees_with_minimax)
{
    ConnectionSolver *solver = new_solver(INT64_MAX);
    Random random = {1};
    int critical = 0;
    for (int i = 0; i < 600; i++) {
        Window window = random_window(&random, 9);
        Role mover = (Role)(i % 2);
        uint64_t winning, expected = 0;
        for (uint64_t rest = window.free; rest;) {
            int cell = pop_bit(&rest);
            Window after = window_play(window, mover, cell);
            expected |= wins_by_minimax(&after, other_role(mover)) ? 0 : bit_at(cell);
        }
        ck_assert(find_winning_moves(solver, &window, mover, &winning));
        ck_assert_uint_eq(winning, expected);
        critical += winning && winning != window.free;
    }
    ck_assert_int_gt(critical, 100);
    free(solver);
}
END_TEST

/* Too large for minimax: the winner must still win when the loser is given all but the carrier. */
START_TEST(a_carrier_is_all_that_the_winner_needs)
{
    ConnectionSolver *solver = new_solver(INT64_MAX);
    Random random = {2};
    for (int i = 0; i < 1000; i++) {
        Window window = random_window(&random, 24);
        Role mover = (Role)(i % 2);
        Proof proof = solve_connection(solver, &window, mover);
        Window turned = window_turned(&window, i / 2 % WINDOW_SYMMETRIES);
        ck_assert_int_eq(solve_connection(solver, &turned, mover).winner, proof.winner);
        for (uint64_t rest = window.free & ~proof.carrier; rest;)
            window = window_play(window, other_role(proof.winner), pop_bit(&rest));
        ck_assert_int_eq(solve_connection(solver, &window, mover).winner, proof.winner);
    }
    free(solver);
}
END_TEST

START_TEST(a_spent_budget_gives_no_answer)
{
    Window window = {
        bit_at(0) | bit_at(54), WHOLE_WINDOW & ~bit_at(0) & ~bit_at(54), {bit_at(0), bit_at(54)}};
    ConnectionSolver *solver = new_solver(5);
    uint64_t winning;
    ck_assert(!find_winning_moves(solver, &window, CONNECTOR, &winning));
    free(solver);
}
END_TEST

START_TEST(a_window_blocks_houses_and_what_is_off_the_field)
{
    Game game = dots_from("X . . O ."
                          ". . O . O"
                          ". . . O ."
                          ". . . . ."
                          ". X X . .",
                          5, FAMILY_RUSSIAN);
    int corner = window_corner(field_of(&game), dots_rules.point_at(game.position, 4, 4));
    Window window = window_cut(field_of(&game), BLACK, corner);
    ck_assert(window_set_ends(&window, bit_at(0), bit_at(8 * 4 + 1)));
    Window expected = window_from("A . . # . # #"
                                  ". . # # # # #"
                                  ". . . # . # #"
                                  ". . . . . # #"
                                  ". B B . . # #"
                                  "# # # # # # #"
                                  "# # # # # # #");
    ck_assert_mem_eq(&window, &expected, sizeof window);
    game_free(&game);
}
END_TEST

void connection_tests(TCase *tests)
{
    tcase_add_test(tests, only_the_narrow_place_decides);
    tcase_add_test(tests, the_solver_agrees_with_minimax);
    tcase_add_test(tests, a_carrier_is_all_that_the_winner_needs);
    tcase_add_test(tests, a_spent_budget_gives_no_answer);
    tcase_add_test(tests, a_window_blocks_houses_and_what_is_off_the_field);
}
