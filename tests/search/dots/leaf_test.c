#include "search/dots/network/leaf.h"

#include "search/dots/network/self_play.h"
#include "support/io/stored.h"
#include "support/system.h"
#include "tests/suites.h"

static NetworkScratch *scratch;

static Estimate judge_start(double polish_share, int seed)
{
    LeafOptions options = {.network = stored_embedded(dots_network_evaluator.shipped).payload,
                           .cpu = cpu_path()};
    Leaf leaf;
    scratch = system_allocate(network_scratch_size(options.network));
    start_scratch(scratch, options.network);
    start_training_game(&scratch->position, 0, polish_share, &(Random){(uint64_t)seed});
    judge_leaf(&options, scratch, &leaf);
    return leaf.estimate;
}

START_TEST(by_russian_rules_only_the_dots_on_the_field_count)
{
    Estimate estimate = judge_start(0, _i);
    const Field *field = &scratch->position.dots.field;
    Colour mover = scratch->position.dots.to_move;
    Losses losses;
    expected_losses(scratch->network, &losses);
    float lost[2] = {0};
    for (Colour colour = BLACK; colour <= WHITE; colour++)
        for (int point = 0; (point = points_next(&field->dots[colour], point + 1));)
            lost[colour] += losses.at[colour][cell_of(field, point)];
    ck_assert_float_eq_tol(estimate.score, lost[opponent(mover)] - lost[mover], 1e-3);
}
END_TEST

START_TEST(by_polish_rules_every_point_counts)
{
    Estimate estimate = judge_start(1, _i);
    Losses losses;
    expected_losses(scratch->network, &losses);
    float margin = margin_of_losses(&scratch->position.dots.field, &losses);
    ck_assert_float_eq_tol(estimate.score,
                           scratch->position.dots.to_move == BLACK ? margin : -margin, 1e-3);
}
END_TEST

void leaf_tests(TCase *tests)
{
    tcase_add_loop_test(tests, by_russian_rules_only_the_dots_on_the_field_count, 0, 8);
    tcase_add_loop_test(tests, by_polish_rules_every_point_counts, 0, 8);
}
