#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "games/dots/dots.h"
#include "support/parse.h"
#include "tests/suites.h"

static char scratch_folder[256];

void skip_aloud_without(CpuPath path)
{
    for (CpuPath missing = cpu_path() + 1; missing <= path; missing++)
        printf("%s: skipped for %s, which this machine lacks\n", tcase_name(),
               cpu_path_name(missing));
}

Game new_game(const Rules *rules, Setup setup)
{
    Game game = {0};
    Error error;
    ASSERT_OK(game_start(&game, rules, &setup, &error), error);
    return game;
}

void play_moves(Game *game, const char *moves)
{
    char *copy = strdup(moves), *rest = copy;
    Error error;
    for (const char *word; (word = next_word(&rest));)
        ASSERT_OK(game_play(game, game_next_mover(game), word, &error), error);
    free(copy);
}

Game dots_from(const char *picture, int width, RuleFamily family)
{
    char cells[MAX_POINTS];
    int count = 0;
    for (; *picture; picture++)
        if (*picture != ' ')
            cells[count++] = *picture;
    ck_assert_int_eq(count % width, 0);
    Game game = new_game(
        &dots_rules,
        (Setup){.width = width, .height = count / width, .options[OPTION_FAMILY] = family});
    Error error;
    for (int i = 0; i < count; i++) {
        Text word = {0};
        dots_rules.spell_point(game.position,
                               dots_rules.point_at(game.position, i % width, i / width),
                               SPELL_NATIVE, &word);
        if (cells[i] != '.')
            ASSERT_OK(game_play(&game, cells[i] == 'X' ? BLACK : WHITE, word.data, &error), error);
        text_free(&word);
    }
    return game;
}

Game dots_blocked_on_the_edge(void)
{
    return dots_from(". . . . . . . . . . . . . . . . . . . ."
                     ". . . . . . . . . . . . . . . . . . . ."
                     ". . . . . . . . . . . . . . . . . . . ."
                     ". . . . . . . . . . . . . . . . . . . ."
                     ". . . . . . X X X . . . . . . . . . . ."
                     ". . . . . . X O X . . . . . . . . . . ."
                     ". . . . . . X X X . . . . . . . . . . ."
                     ". . . . . . . X . . . . . . . . . . . ."
                     ". . . . . . . X . . . . . . . . . . . ."
                     ". . . . . . . O . . . . . . . . . . . .",
                     20, FAMILY_RUSSIAN);
}

const char *scratch_path(const char *name)
{
    static char paths[4][400];
    static int next;
    next = (next + 1) % 4;
    snprintf(paths[next], sizeof paths[next], "%s/%s", scratch_folder, name);
    return paths[next];
}

void write_bytes(const char *path, const void *bytes, size_t length)
{
    FILE *file = fopen(path, "wb");
    ck_assert_ptr_nonnull(file);
    ck_assert_uint_eq(fwrite(bytes, 1, length, file), length);
    fclose(file);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *walk)
{
    (void)status, (void)kind, (void)walk;
    return remove(path);
}

int main(void)
{
    static const struct {
        const char *name;
        TestFile *add;
    } files[] = {
        {"support", support_tests},
        {"reversi", reversi_tests},
        {"dots-rules", dots_rule_tests},
        {"dots-analysis", dots_analysis_tests},
        {"dots-tactics", dots_tactics_tests},
        {"connection", connection_tests},
        {"connection-network", connection_network_tests},
        {"records", record_tests},
        {"record-trees", record_tree_tests},
        {"evaluations", evaluation_tests},
        {"reversi-network", reversi_network_tests},
        {"coins", coins_tests},
        {"grounding", grounding_tests},
        {"dots-network", dots_network_tests},
        {"tree", tree_tests},
        {"reversi-search", reversi_search_tests},
        {"reversi-threads", reversi_thread_tests},
        {"dots-search", dots_search_tests},
        {"dots-threads", dots_thread_tests},
        {"polish", polish_tests},
        {"leaf", leaf_tests},
        {"loss-tree", loss_tree_tests},
        {"clock", clock_tests},
        {"book", book_tests},
        {"gtp", gtp_tests},
        {"gtp-properties", gtp_property_tests},
        {"library", library_tests},
        {"statistics", statistics_tests},
        {"fuzz-corpus", fuzz_corpus_tests},
    };
    const char *temporary = getenv("TMPDIR");
    snprintf(scratch_folder, sizeof scratch_folder, "%s/cordon-tests-XXXXXX",
             temporary ? temporary : "/tmp");
    if (!mkdtemp(scratch_folder))
        return EXIT_FAILURE;
    Suite *suite = suite_create("cordon");
    for (int i = 0; i < COUNT_OF(files); i++) {
        TCase *tests = tcase_create(files[i].name);
        tcase_set_timeout(tests, 300);
        files[i].add(tests);
        suite_add_tcase(suite, tests);
    }
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    nftw(scratch_folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
