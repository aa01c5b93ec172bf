#include <string.h>
#include <unistd.h>

#include "support/io/files.h"
#include "support/io/lines.h"
#include "support/io/stored.h"
#include "support/parse.h"
#include "tests/suites.h"

START_TEST(numbers_are_checked_and_left_alone_when_bad)
{
    static const char *const bad[] = {"", "x", "1x", "1.5", "99999999999999999999999", "-1", "11"};
    int whole = 7;
    double real = 7;
    for (int i = 0; i < COUNT_OF(bad); i++)
        ck_assert(!parse_int(bad[i], "n", 0, 10, &whole, NULL));
    ck_assert(!parse_real("nan", "x", 0, 10, &real, NULL) &&
              !parse_real("inf", "x", 0, 10, &real, NULL));
    ck_assert(whole == 7 && real == 7);
    ck_assert(parse_real("2.5", "x", 0, 10, &real, NULL) && real == 2.5);
}
END_TEST

START_TEST(json_strings_cannot_close_a_script_or_hold_bad_utf8)
{
    Text text = {0};
    text_add_json(&text, "</script>\"\\\n\xE9\xC5\x81");
    ck_assert_str_eq(text.data,
                     "\"\\u003c/script\\u003e\\u0022\\u005c\\u000a\xEF\xBF\xBD\xC5\x81\"");
    text_free(&text);
}
END_TEST

START_TEST(a_spoilt_stored_file_is_refused_by_name)
{
    static const struct {
        long offset, length;
        const char *cause;
    } faults[] = {{0, 72, "not a cordon file"}, {8, 72, "holds"},      {40, 72, "newer"},
                  {66, 72, "checksum"},         {-1, 70, "truncated"}, {-1, 20, "truncated"}};
    const StoredKind kind = {"kind", 1, NULL};
    const char *path = scratch_path("stored");
    Error error;
    Stored stored;
    ASSERT_OK(stored_write(path, &kind, "12345678", 8, &error), error);
    ASSERT_OK(stored_read(&stored, path, &kind, &error), error);
    ck_assert_mem_eq(stored.payload, "12345678", 8);
    stored_free(&stored);
    FILE *file = fopen(path, "r+b");
    if (faults[_i].offset >= 0) {
        fseek(file, faults[_i].offset, SEEK_SET);
        fputc('Z', file);
    }
    fclose(file);
    ck_assert_int_eq(truncate(path, faults[_i].length), 0);
    ck_assert(!stored_read(&stored, path, &kind, &error));
    ASSERT_HAS(error.text, path);
    ASSERT_HAS(error.text, faults[_i].cause);
}
END_TEST

START_TEST(lines_end_in_any_way_and_long_ones_are_skipped)
{
    const char *path = scratch_path("lines");
    write_bytes(path, "a\r\nb\rtoo long\nc", 15);
    FILE *file = file_open(path, NULL);
    Text line = {0};
    static const char *const expected[] = {"a", "b", NULL, "c"};
    for (int i = 0; i < COUNT_OF(expected); i++) {
        ck_assert_int_eq(file_read_line(file, &line, 4), expected[i] ? LINE_READ : LINE_TOO_LONG);
        ck_assert(!expected[i] || strcmp(line.data, expected[i]) == 0);
    }
    ck_assert_int_eq(file_read_line(file, &line, 4), LINE_END);
    text_free(&line);
    file_close(file);
}
END_TEST

void support_tests(TCase *tests)
{
    tcase_add_test(tests, numbers_are_checked_and_left_alone_when_bad);
    tcase_add_test(tests, json_strings_cannot_close_a_script_or_hold_bad_utf8);
    tcase_add_loop_test(tests, a_spoilt_stored_file_is_refused_by_name, 0, 6);
    tcase_add_test(tests, lines_end_in_any_way_and_long_ones_are_skipped);
}
