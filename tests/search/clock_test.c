#include "search/clock.h"
#include "tests/suites.h"

static const TimeControl CONTROLS[] = {
    {CLOCK_ABSOLUTE, 1, 0, 0},  {CLOCK_ABSOLUTE, 300, 0, 0}, {CLOCK_CANADIAN, 5, 2, 10},
    {CLOCK_CANADIAN, 0, 1, 1},  {CLOCK_BYOYOMI, 3, 0.5, 1},  {CLOCK_BYOYOMI, 0, 2, 3},
    {CLOCK_FISCHER, 1, 0.1, 0}, {CLOCK_FISCHER, 0.5, 5, 0},
};

START_TEST(using_all_that_is_allowed_never_loses_on_time)
{
    Clock clock;
    double used = 0;
    clock_start(&clock, CONTROLS[_i]);
    for (int left = 60; left > 0; left--) {
        Limits limits = {0};
        clock_limit(&clock, 0.02, left / 2.0 + 1, left, &limits);
        ck_assert(limits.target_seconds > 0 && limits.target_seconds <= limits.seconds);
        ck_assert_double_lt(limits.seconds, clock_available(&clock));
        ck_assert(clock_spend(&clock, limits.seconds + 0.004));
        used += limits.seconds;
    }
    ck_assert_double_gt(used, CONTROLS[_i].main / 2 + CONTROLS[_i].period);
}
END_TEST

START_TEST(overtime_is_counted_by_its_rules)
{
    Clock clock;
    clock_start(&clock, (TimeControl){CLOCK_CANADIAN, 10, 6, 2});
    ck_assert(clock_spend(&clock, 12) && clock.left == 4 && clock.count_left == 1);
    ck_assert(clock_spend(&clock, 3) && clock.left == 6 && clock.count_left == 2);
    ck_assert(!clock_spend(&clock, 7));
    clock_start(&clock, (TimeControl){CLOCK_BYOYOMI, 0, 5, 3});
    ck_assert(clock_spend(&clock, 4) && clock.left == 5 && clock.count_left == 3);
    ck_assert(clock_spend(&clock, 11) && clock.count_left == 1);
    ck_assert(!clock_spend(&clock, 6));
    clock_start(&clock, (TimeControl){CLOCK_FISCHER, 10, 2, 0});
    ck_assert(clock_spend(&clock, 3) && clock.left == 9);
}
END_TEST

START_TEST(a_clock_that_has_run_out_allows_no_thought)
{
    for (int seconds = 0; seconds >= -5; seconds -= 5) {
        Clock clock;
        Limits limits = {0};
        clock_start(&clock, CONTROLS[_i]);
        clock_set_left(&clock, seconds, 0);
        clock_limit(&clock, 0.02, 10, 20, &limits);
        ck_assert(limits.seconds > 0 && limits.seconds < 0.001);
    }
}
END_TEST

START_TEST(the_targets_alone_use_much_of_the_time)
{
    Clock clock;
    clock_start(&clock, (TimeControl){CLOCK_ABSOLUTE, 300, 0, 0});
    for (int left = 30; left > 0; left--) {
        Limits limits = {0};
        clock_limit(&clock, 0.02, left, left, &limits);
        ck_assert(clock_spend(&clock, limits.target_seconds));
    }
    ck_assert_double_lt(clock.left, 100);
}
END_TEST

void clock_tests(TCase *tests)
{
    tcase_add_test(tests, the_targets_alone_use_much_of_the_time);
    tcase_add_loop_test(tests, using_all_that_is_allowed_never_loses_on_time, 0,
                        COUNT_OF(CONTROLS));
    tcase_add_test(tests, overtime_is_counted_by_its_rules);
    tcase_add_loop_test(tests, a_clock_that_has_run_out_allows_no_thought, 0, COUNT_OF(CONTROLS));
}
