#include <string.h>

#include "games/dots/dots.h"
#include "games/records/reader.h"
#include "games/reversi/reversi.h"
#include "search/selfplay/openings.h"
#include "tests/suites.h"

static bool read_text(const char *text, size_t length, Record *record, Error *error)
{
    const char *path = scratch_path("record");
    write_bytes(path, text, length);
    RecordReader reader;
    ck_assert(records_open(&reader, path, (Reading){0}, NULL));
    bool is_read = records_next(&reader, record, error) == RECORD_READ;
    records_close(&reader);
    return is_read;
}

static void list_points(const Game *game, Text *out)
{
    for (int turn = 0; turn < game->turn_count; turn++)
        text_printf(out, "%c%s ", "bw"[game->turns[turn].colour], game_turn_text(game, turn));
}

static const struct {
    const char *text, *moves;
} READABLE[] = {
    {"f5d6c3", "bf5 wd6 bc3 "},
    {"\xEF\xBB\xBFMy game\r\n\r\n1. F5 2. D6\r\n3. C3\r\n", "bf5 wd6 bc3 "},
    {"1 (;GM[Othello]BO[8 -------- -------- -------- ---O*--- ---*O--- -------- -------- -------- "
     "*]B[F5//1.5]W[d6/2];)",
     "bf5 wd6 "},
    {"(;GM[2]FF[4]SZ[8]AB[ed][de]AW[dd][ee]PL[B];B[fe];W[df])", "bf5 wd6 "},
    {"From (my) mail:\n(;FF[4]GM[40]SZ[7:5]AB[aa]\r\n;W[b\r\nb](;B[cc]C[a \\] (b)])(;B[dd]))",
     "b1-5 w2-4 b3-3 "},
    {"(;GM[40]SZ[52];B[ZZ];W[aA])", "b52-1 w1-26 "},
    {"(;GM[40]SZ[5];B[ba];B[ab];B[cb];W[bb];B[bc.bcabbacbbc])",
     "b2-5 b1-4 b3-4 w2-4 b2-3/2-3,1-4,2-5,3-4 "},
    {"(;GM[40]SZ[5]RU[russian];B[aa];W[cc][dd])", "b1-5 bground "},
};

START_TEST(records_read_as_people_write_them)
{
    Record record = {0};
    Error error;
    Text moves = {0};
    ASSERT_OK(read_text(READABLE[_i].text, strlen(READABLE[_i].text), &record, &error), error);
    list_points(&record.game, &moves);
    ck_assert_str_eq(text_string(&moves), READABLE[_i].moves);
    text_free(&moves);
    record_free(&record);
}
END_TEST

static const struct {
    const char *text, *cause;
} UNREADABLE[] = {
    {"", "no game"},
    {"f5d6a1", "move 3 (Black a1): illegal move"},
    {"(;GM[40]SZ[9];B[aa];W[aa])", "move 2 (White 1-9): illegal move: 1-9 is occupied"},
    {"(;GM[40]SZ[9];B[aa];W[zz])", "move 2: 'zz' is no point"},
    {"(;GM[40]SZ[9];B[aa];W[b", "after move 1: truncated"},
    {"(;GM[40]SZ[9];B[aa]", "truncated"},
    {"(;GM[40]SZ[53])", "SZ must be from 1 to 52"},
    {"(;GM[1]SZ[19];B[aa])", "GM[1] is neither"},
    {"(;GM[Othello]TY[8a];)", "anti-Reversi"},
    {"XXXXXXXXOOOOOOOO-------- X;", "64 squares"},
};

START_TEST(a_bad_record_names_the_file_and_the_cause)
{
    Record record = {0};
    Error error;
    ck_assert(!read_text(UNREADABLE[_i].text, strlen(UNREADABLE[_i].text), &record, &error));
    ASSERT_HAS(error.text, "/record");
    ASSERT_HAS(error.text, UNREADABLE[_i].cause);
}
END_TEST

START_TEST(nesting_is_read_up_to_its_limit)
{
    for (int depth = 10000; depth <= 10001; depth++) {
        Text text = {0};
        text_add(&text, "(;GM[40]");
        for (int i = 1; i < 2 * depth; i++)
            text_add(&text, i < depth ? "(;" : ")");
        Record record = {0};
        Error error;
        ck_assert_int_eq(read_text(text.data, text.length, &record, &error), depth == 10000);
        record_free(&record);
        text_free(&text);
    }
}
END_TEST

START_TEST(names_are_decoded_by_their_charset)
{
    static const char *const texts[] = {"(;GM[40]CA[windows-1251]PB[\xDF\xED])",
                                        "(;GM[40]CA[ISO-8859-2]PB[\xA3o\xB6])"};
    Record record = {0};
    ck_assert(read_text(texts[_i], strlen(texts[_i]), &record, NULL));
    ck_assert_str_eq(record_name(&record, BLACK), _i ? "Łoś" : "Ян");
    record_free(&record);
}
END_TEST

START_TEST(a_game_survives_each_format)
{
    static const struct {
        const char *format;
        const Rules *rules;
        RuleFamily family;
    } trips[] = {{"sgf", &reversi_rules, 0},
                 {"ggf", &reversi_rules, 0},
                 {"pgn", &reversi_rules, 0},
                 {"wtb", &reversi_rules, 0},
                 {"txt", &reversi_rules, 0},
                 {"obf", &reversi_rules, 0},
                 {"sav", &dots_rules, 0},
                 {"sgf", &dots_rules, FAMILY_RUSSIAN},
                 {"sgf", &dots_rules, FAMILY_POLISH}};
    const Format *format = format_named(trips[_i].format, NULL);
    const Rules *rules = trips[_i].rules;
    Random random = {6};
    for (int i = 0; i < (rules->alternates ? 40 : 2); i++) {
        Setup setup = rules->usual;
        setup.options[OPTION_FAMILY] = trips[_i].family;
        Record record = {.game = new_game(rules, setup)}, copy = {0};
        Text bytes = {0};
        Error error;
        tree_set(&record.tree, 0, "PW", "a]b\\");
        ck_assert(play_random_moves(&record.game, 700, &random, NULL));
        if (format->write_header)
            format->write_header(&record, 1, &bytes);
        ASSERT_OK(format_write(format, &record, &bytes, &error) &&
                      format->read(&bytes, &copy, &error),
                  error);
        ck_assert_uint_eq(rules->symmetric_key(copy.game.position, BLACK),
                          rules->symmetric_key(record.game.position, BLACK));
        ck_assert_double_eq(game_margin(&copy.game), game_margin(&record.game));
        ck_assert(_i > 2 || strcmp(record_name(&copy, WHITE), "a]b\\") == 0);
        text_free(&bytes);
        record_free(&record);
        record_free(&copy);
    }
}
END_TEST

void record_tests(TCase *tests)
{
    tcase_add_loop_test(tests, records_read_as_people_write_them, 0, COUNT_OF(READABLE));
    tcase_add_loop_test(tests, a_bad_record_names_the_file_and_the_cause, 0, COUNT_OF(UNREADABLE));
    tcase_add_test(tests, nesting_is_read_up_to_its_limit);
    tcase_add_loop_test(tests, names_are_decoded_by_their_charset, 0, 2);
    tcase_add_loop_test(tests, a_game_survives_each_format, 0, 9);
}
