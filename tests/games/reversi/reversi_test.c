#include "games/reversi/perft.h"
#include "games/reversi/reversi.h"
#include "games/reversi/stability.h"
#include "tests/games/reversi/kernels.h"
#include "tests/suites.h"

static uint64_t naive_flips(Board board, int square)
{
    uint64_t flips = 0;
    for (int way = 0; way < 9; way++) {
        int dx = way % 3 - 1, dy = way / 3 - 1, x = square % 8 + dx, y = square / 8 + dy;
        uint64_t run = 0;
        for (; way != 4 && x >= 0 && x < 8 && y >= 0 && y < 8; x += dx, y += dy) {
            flips |= board.own >> (8 * y + x) & 1 ? run : 0;
            if (!(board.other >> (8 * y + x) & 1))
                break;
            run |= bit_at(8 * y + x);
        }
    }
    return flips;
}

START_TEST(perft_gives_the_known_counts)
{
    static const uint64_t counts[] = {1,    4,     12,     56,      244,     1396,
                                      8200, 55092, 390216, 3005288, 24571284};
    for (int depth = 0; depth < COUNT_OF(counts); depth++)
        ck_assert_uint_eq(CPU_CHOOSE(_i ? cpu_path() : CPU_PORTABLE, perft)(START_BOARD, depth),
                          counts[depth]);
}
END_TEST

static bool agrees_with_naive_mover(Kernels kernels, Board board)
{
    uint64_t moves = 0;
    for (uint64_t empties = board_empties(board); empties;) {
        int square = pop_bit(&empties);
        uint64_t flips = naive_flips(board, square);
        moves |= flips ? bit_at(square) : 0;
        if (kernels.flips(board, square) != flips ||
            kernels.last_flips(board.own, square) !=
                count_bits(naive_flips((Board){board.own, ~board.own}, square)))
            return false;
    }
    return kernels.moves(board) == moves;
}

START_TEST(each_path_agrees_with_a_naive_mover)
{
    Random random = {1};
    for (int game = 0; game < 300; game++) {
        bool agrees = true;
        for (Board board = START_BOARD; step_randomly(&board, &random);)
            agrees &= agrees_with_naive_mover(kernels_of(_i), board);
        ck_assert_msg(agrees, "game %d", game);
    }
}
END_TEST

START_TEST(a_stable_disc_is_never_flipped)
{
    Random random = {2};
    int claimed = 0;
    for (int game = 0; game < 2000; game++) {
        Board board = START_BOARD, stable = {0};
        uint64_t lost = 0;
        while (step_randomly(&board, &random)) {
            stable = board_pass(stable);
            lost |= (stable.own & ~board.own) | (stable.other & ~board.other);
            stable.own |= stable_discs(board.own, board.other);
        }
        ck_assert_uint_eq(lost, 0);
        claimed += count_bits(stable.own | stable.other);
    }
    ck_assert_int_gt(claimed, 2000 * 40);
}
END_TEST

START_TEST(the_four_first_moves_are_one_position)
{
    Game game = new_game(&reversi_rules, reversi_rules.usual);
    int points[MAX_POINTS];
    ck_assert_int_eq(game_legal(&game, BLACK, points), 4);
    uint64_t key = reversi_rules.key_after(game.position, BLACK, points[0]);
    for (int i = 1; i < 4; i++)
        ck_assert_uint_eq(reversi_rules.key_after(game.position, BLACK, points[i]), key);
    ck_assert_uint_ne(reversi_rules.symmetric_key(game.position, BLACK), key);
    game_free(&game);
}
END_TEST

START_TEST(a_wipe_out_wins_the_empty_squares)
{
    Game game = new_game(&reversi_rules, reversi_rules.usual);
    play_moves(&game, "e6 f4 e3 f6 g5 d6 e7 f5 c5");
    ck_assert(game_is_over(&game));
    ck_assert_double_eq(game_margin(&game), 64);
    game_free(&game);
}
END_TEST

void reversi_tests(TCase *tests)
{
    tcase_add_loop_test(tests, perft_gives_the_known_counts, 0, 2);
    tcase_add_loop_test(tests, each_path_agrees_with_a_naive_mover, 0, 2);
    tcase_add_test(tests, a_stable_disc_is_never_flipped);
    tcase_add_test(tests, the_four_first_moves_are_one_position);
    tcase_add_test(tests, a_wipe_out_wins_the_empty_squares);
}
