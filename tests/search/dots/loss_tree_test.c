#include "search/dots/network/loss_tree.h"

#include "search/dots/network/self_play.h"
#include "support/io/stored.h"
#include "support/system.h"
#include "tests/suites.h"

/* By Polish rules, where every point counts. */
START_TEST(the_losses_below_a_move_add_up_to_its_score)
{
    const DotsNetwork *network = stored_embedded(dots_network_evaluator.shipped).payload;
    NetworkScratch *scratch = system_allocate(network_scratch_size(network));
    static LossTree kept;
    void *threads[] = {scratch};
    NetworkTree game = {{.network = network, .cpu = cpu_path()}, threads, NULL};
    Tree tree = {0};
    Leaf root;
    start_training_game(&scratch->root, 0, 1, &(Random){(uint64_t)_i});
    start_scratch(scratch, network);
    evaluate_in_tree(&game, 0, NULL, 0, &root);
    ck_assert(tree_allocate(&tree, 1 << 20, NULL));
    tree_start(&tree, &root);
    start_loss_tree(&kept, &game, &tree);
    for (int visit = 0; visit < 60; visit++)
        tree_visit(&tree, &(TreeGame){evaluate_and_keep, &kept}, 0, -1);

    const TreeNode *ranked[MAX_CHILDREN];
    int count = tree_ranking(&tree, tree.nodes, ranked);
    ck_assert_int_gt(ranked[0]->visits, 2);
    float sign = scratch->root.dots.to_move == WHITE ? 1 : -1;
    for (int i = 0; i < count; i++) {
        Losses losses = {0};
        ck_assert(add_losses_below(&kept, ranked[i], 1, &losses) == (ranked[i]->visits > 0));
        ck_assert_float_eq_tol(sign * margin_of_losses(&scratch->root.dots.field, &losses),
                               ranked[i]->value.score, 0.01);
    }
    tree_free(&tree);
}
END_TEST

void loss_tree_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_losses_below_a_move_add_up_to_its_score, 0, 8);
}
