/* Each test file adds its tests to a case of its own. */
#pragma once

#include <check.h>

#include "games/dots/dots.h"
#include "support/bits.h"
#include "support/cpu.h"
#include "support/random.h"

typedef void TestFile(TCase *tests);

TestFile support_tests, reversi_tests, dots_rule_tests, dots_analysis_tests, dots_tactics_tests,
    connection_tests, connection_network_tests, record_tests, record_tree_tests, evaluation_tests,
    reversi_network_tests, coins_tests, grounding_tests, dots_network_tests, tree_tests,
    reversi_search_tests, reversi_thread_tests, dots_search_tests, dots_thread_tests, leaf_tests,
    polish_tests, loss_tree_tests, clock_tests, book_tests, gtp_tests, gtp_property_tests,
    library_tests, statistics_tests, fuzz_corpus_tests;

#define ASSERT_OK(call, error) ck_assert_msg(call, "%s", (error).text)
#define ASSERT_HAS(text, part) ck_assert_msg(strstr(text, part), "no '%s' in: %.300s", part, text)

/* Says so if this machine lacks a path that a comparison of all paths should cover. */
void skip_aloud_without(CpuPath path);

Game new_game(const Rules *rules, Setup setup);

/* Plays moves separated by spaces, each by the side whose turn it is. */
void play_moves(Game *game, const char *moves);

/* A game of Dots from a picture of X, O and '.', spaces aside. */
Game dots_from(const char *picture, int width, RuleFamily family);
/* Black leads by a dot, and grounds it by a ladder: seven moves to the left, or twelve to the
 * right. */
Game dots_blocked_on_the_edge(void);

/* A path in a folder of this run's own. Valid until the fourth call after. */
const char *scratch_path(const char *name);
void write_bytes(const char *path, const void *bytes, size_t length);
