#include <math.h>

#include "engine/match/statistics.h"
#include "tests/suites.h"

/* By hand: 100 pairs have mean 0.5625 and squares summing to 6.171875, so the standard error is
 * sqrt(6.171875 / 99 / 100) = 0.0249684. Elo is 400 log10(s / (1 - s)). */
START_TEST(elo_and_its_interval_match_a_worked_example)
{
    Rating rating = rate_pairs(&(Pentanomial){{5, 15, 40, 30, 10}});
    ck_assert_double_eq_tol(rating.score, 0.5625, 1e-12);
    ck_assert_double_eq_tol(rating.score_error, 1.96 * 0.0249684, 1e-6);
    ck_assert_double_eq_tol(rating.elo, 43.658, 0.001);
    ck_assert_double_eq_tol(rating.elo_low, 9.43, 0.01);
    ck_assert_double_eq_tol(rating.elo_high, 78.76, 0.01);
}
END_TEST

/* The exact binomial interval for 30 of 30 starts at 88.43%. */
START_TEST(equal_pairs_do_not_look_certain)
{
    Rating won = rate_pairs(&(Pentanomial){{0, 0, 0, 0, 30}});
    ck_assert_double_eq_tol(won.score_error, 0.1157, 1e-4);
    ck_assert_double_eq_tol(won.elo_low, 353.3, 0.1);
    ck_assert(isinf(won.elo) && isinf(won.elo_high));
    ck_assert_double_eq_tol(rate_pairs(&(Pentanomial){{30, 0, 0, 0, 0}}).elo_high, -353.3, 0.1);
    Rating even = rate_pairs(&(Pentanomial){{0, 0, 30, 0, 0}});
    ck_assert_double_eq_tol(even.elo_low, -40.4, 0.1);
    ck_assert_double_eq_tol(even.elo_high, 40.4, 0.1);
}
END_TEST

static int half_points(double score, double draws, Random *random)
{
    double drawn = random_unit(random);
    return drawn < score - draws / 2 ? 2 : drawn < score + draws / 2;
}

START_TEST(sprt_errs_at_most_about_as_often_as_stated)
{
    enum { RUNS = 2000 };
    const Sprt sprt = {true, 0, _i < 2 ? 30 : 150, 0.05, 0.05};
    double score = 1 / (1 + pow(10, -(_i % 2 ? sprt.elo1 : sprt.elo0) / 400));
    Random random = {18};
    int wrong = 0;
    for (int run = 0; run < RUNS; run++) {
        Pentanomial results = {{0}};
        SprtVerdict verdict;
        while (!(verdict = sprt_verdict(&sprt, &results)))
            results.pairs[half_points(score, 0.1, &random) + half_points(score, 0.1, &random)]++;
        wrong += verdict == (_i % 2 ? SPRT_H0 : SPRT_H1);
    }
    ck_assert_double_lt((double)wrong / RUNS, 0.065);
    ck_assert_int_gt(wrong, 0);
}
END_TEST

void statistics_tests(TCase *tests)
{
    tcase_add_test(tests, elo_and_its_interval_match_a_worked_example);
    tcase_add_test(tests, equal_pairs_do_not_look_certain);
    tcase_add_loop_test(tests, sprt_errs_at_most_about_as_often_as_stated, 0, 4);
}
