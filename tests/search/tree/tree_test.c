/* The tree on a made-up game: eight moves everywhere, and a value that is a hash of the moves. */
#include "search/tree/gumbel.h"
#include "tests/suites.h"

enum { WIDTH = 8, GOOD_MOVE = 5 };

/* The first player gains by GOOD_MOVE at the root, which the priors do not know.  With a context,
 * move 1 wins. */
static void evaluate(void *context, int thread, const int *moves, int count, Leaf *leaf)
{
    (void)thread;
    uint64_t hash = 1;
    for (int i = 0; i < count; i++)
        hash = scramble(hash + (uint64_t)moves[i]);
    float score = ((float)(hash % 100) / 200 + (count && moves[0] == GOOD_MOVE ? 3.0F : 0)) *
                  (count % 2 ? -1.0F : 1.0F);
    bool is_won = context && count == 1 && moves[0] == 1;
    *leaf =
        (Leaf){{score, score, 0.5F}, is_won ? PROVED_LOSS : UNPROVED, is_won ? 0 : WIDTH, {{0}}};
    for (int i = 0; i < leaf->count; i++)
        leaf->moves[i] = (PriorMove){i, 1.0F / WIDTH};
}

static void start(Tree *tree, const TreeGame *game, int nodes)
{
    Leaf root;
    ck_assert(tree_allocate(tree, (size_t)nodes * sizeof(TreeNode), NULL));
    evaluate(game->context, 0, NULL, 0, &root);
    tree_start(tree, &root);
}

/* Every node must still hold the estimate of its own line. Returns how many there are. */
static int check_branch(const Tree *tree, const TreeNode *node, int *moves, int count)
{
    Leaf leaf;
    evaluate(NULL, 0, moves, count, &leaf);
    ck_assert(!node->pending && (!node->visits || node->own.score == leaf.estimate.score));
    int size = 1;
    for (int i = 0; i < node->child_count; i++) {
        moves[count] = i;
        ck_assert_int_eq(tree->nodes[node->first_child + i].move, i);
        size += check_branch(tree, &tree->nodes[node->first_child + i], moves, count + 1);
    }
    return size;
}

START_TEST(a_full_tree_is_compacted_and_a_branch_is_kept)
{
    Tree tree = {0};
    TreeGame game = {evaluate, NULL};
    int moves[MAX_TREE_DEPTH + 1], compactions = 0;
    const TreeNode *ranked[MAX_CHILDREN];
    start(&tree, &game, 4000);
    while (tree.nodes->visits < 2000) {
        if (!tree_visit(&tree, &game, 0, -1)) {
            tree_compact(&tree);
            compactions++;
            ck_assert_int_eq(check_branch(&tree, tree.nodes, moves, 0), tree.count);
        }
    }
    tree_ranking(&tree, tree.nodes, ranked);
    ck_assert(compactions > 2 && ranked[0]->move == GOOD_MOVE);
    ck_assert_float_eq_tol(tree.nodes->value.score, 3.25F, 0.3F);

    int visits = ranked[0]->visits;
    moves[0] = GOOD_MOVE;
    tree_reroot(&tree, (int)(ranked[0] - tree.nodes));
    ck_assert_int_eq(tree.nodes->visits, visits);
    ck_assert_int_eq(check_branch(&tree, tree.nodes, moves, 1), tree.count);
    tree_free(&tree);
}
END_TEST

/* Move 0 loses three wherever it is played, though the priors like it best. */
static void evaluate_trap(void *context, int thread, const int *moves, int count, Leaf *leaf)
{
    (void)thread;
    float score = 0;
    for (int i = 0; i < count; i++)
        score = (moves[i] ? 0.0F : 3.0F) - score;
    *(int *)context += count && !moves[count - 1];
    *leaf = (Leaf){{score, score, 0.5F}, UNPROVED, WIDTH, {{0}}};
    for (int i = 0; i < WIDTH; i++)
        leaf->moves[i] = (PriorMove){i, (i ? 1.0F : 2.0F) / (WIDTH + 1)};
}

START_TEST(a_move_that_failed_in_other_lines_is_not_tried_first_in_each)
{
    Tree tree = {0};
    Leaf root;
    int blunders = 0;
    TreeGame game = {evaluate_trap, &blunders};
    ck_assert(tree_allocate(&tree, 8000 * sizeof(TreeNode), NULL));
    evaluate_trap(&blunders, 0, NULL, 0, &root);
    tree_start(&tree, &root);
    for (int visit = 0; visit < 400; visit++)
        tree_visit(&tree, &game, 0, -1);
    ck_assert_int_lt(blunders, 400 / WIDTH / 2);

    /* What is left of the tree is all that the records hold. */
    tree_reroot(&tree, tree.nodes->first_child + 1);
    int visited = 0, recorded = 0;
    for (int node = 1; node < tree.count; node++)
        visited += tree.nodes[node].visits > 0;
    for (int move = 0; move < WIDTH; move++)
        recorded += tree.records[move][0].count + tree.records[move][1].count;
    ck_assert(visited > 0 && recorded == visited);
    tree_free(&tree);
}
END_TEST

START_TEST(a_proved_win_comes_before_any_score)
{
    Tree tree = {0};
    TreeGame game = {evaluate, &tree};
    const TreeNode *ranked[MAX_CHILDREN];
    start(&tree, &game, 4000);
    for (int visit = 0; visit < 60; visit++)
        tree_visit(&tree, &game, 0, visit < 50 ? GOOD_MOVE : 1);
    tree_ranking(&tree, tree.nodes, ranked);
    ck_assert(tree.nodes->outlook == PROVED_WIN && ranked[0]->move == 1);
    tree_free(&tree);
}
END_TEST

START_TEST(sequential_halving_finds_the_move_and_improves_the_policy)
{
    Tree tree = {0};
    TreeGame game = {evaluate, NULL};
    float improved[MAX_CHILDREN];
    start(&tree, &game, 4000);
    ck_assert_int_eq(gumbel_search(&tree, &game, 32, &(Random){1}, improved), GOOD_MOVE);
    ck_assert_float_gt(improved[GOOD_MOVE], 0.95F);
    ck_assert_int_le(tree.nodes->visits, 33);
    tree_free(&tree);
}
END_TEST

void tree_tests(TCase *tests)
{
    tcase_add_test(tests, a_full_tree_is_compacted_and_a_branch_is_kept);
    tcase_add_test(tests, a_move_that_failed_in_other_lines_is_not_tried_first_in_each);
    tcase_add_test(tests, a_proved_win_comes_before_any_score);
    tcase_add_test(tests, sequential_halving_finds_the_move_and_improves_the_policy);
}
