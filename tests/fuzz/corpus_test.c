/* Replays tests/fuzz/corpus/TARGET/. Files named bad-* must be refused, and the rest accepted;
 * every one is also tried cut short and with bytes changed. */
#include <glob.h>
#include <stdio.h>
#include <string.h>

#include "tests/fuzz/targets.h"
#include "tests/suites.h"

static void replay(const char *path)
{
    char name[32], bytes[1 << 13];
    ck_assert_int_eq(sscanf(path, "tests/fuzz/corpus/%31[^/]", name), 1);
    FuzzTarget *target = find_fuzz_target(name);
    FILE *file = fopen(path, "rb");
    ck_assert(target && file);
    size_t length = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    ck_assert_msg(target(bytes, length, scratch_path("fuzz")) == !strstr(path, "/bad-"), "%s",
                  path);
    Random random = {19};
    for (int round = 0; round < 20; round++) {
        int place = random_below(&random, (int)length);
        target(bytes, (size_t)place, scratch_path("fuzz"));
        char kept = bytes[place];
        bytes[place] = (char)random_below(&random, 256);
        target(bytes, length, scratch_path("fuzz"));
        bytes[place] = kept;
    }
}

START_TEST(the_corpus_replays)
{
    glob_t found;
    ck_assert_msg(glob("tests/fuzz/corpus/*/*", 0, NULL, &found) == 0,
                  "run from the project's root");
    for (size_t i = 0; i < found.gl_pathc; i++)
        replay(found.gl_pathv[i]);
    globfree(&found);
}
END_TEST

void fuzz_corpus_tests(TCase *tests)
{
    tcase_add_test(tests, the_corpus_replays);
}
