/* Properties of records, on seeded random ones. */
#include <string.h>

#include "games/records/reader.h"
#include "games/records/sgf/sgf.h"
#include "games/reversi/reversi.h"
#include "protocol/session_tree.h"
#include "search/selfplay/openings.h"
#include "tests/suites.h"

static void add_awkward_text(GameTree *tree, int node, const char *name, Random *random)
{
    static const char *const pieces[] = {
        "]",       "\\",       "}",   "{", "\n", "\n\n", " ", "\"", "(;B[aa])",      "[%sgf C x]",
        "[%x 41]", "[%clk 1]", "%41", ";", "\t", "?",    "é", "髙", "[Event \"x\"]", "1-0",
        "-",       ":"};
    Text text = {0};
    for (int count = 1 + random_below(random, 5); count; count--)
        text_add(&text, pieces[random_below(random, COUNT_OF(pieces))]);
    tree_add(tree, node, name, text.data);
    text_free(&text);
}

/* Lines of random moves, each from a random turn of the one before. */
static Record random_record(const Rules *rules, Setup setup, Random *random)
{
    static const char *const details[] = {"PB", "PW", "EV", "DT", "GN",
                                          "RO", "C",  "XX", "XT", "RE"},
                             *const notes[] = {"C", "C", "N", "XY"};
    Record record = {.game = new_game(rules, setup)};
    Game line = new_game(rules, setup);
    Path path = {0};
    GameTree *tree = &record.tree;
    ck_assert(record_complete(&record, NULL));
    for (int lines = 1 + random_below(random, 6); lines; lines--) {
        int undone = random_below(random, line.turn_count + 1);
        ck_assert(!undone || game_undo(&line, undone, NULL));
        path.count = min_int(path.count, line.turn_count + 1);
        ck_assert(play_random_moves(&line, random_below(random, 66), random, NULL) &&
                  extend_line(tree, &line, &path, false, NULL));
        if (!random_below(random, 4))
            add_awkward_text(tree,
                             tree_add_child(tree, path.nodes[random_below(random, path.count)]),
                             "C", random);
    }
    for (int node = 0; (node = tree_next(tree, node, true));) {
        const char *name = notes[random_below(random, COUNT_OF(notes))];
        if (!random_below(random, 6) && !find_property(tree, node, name))
            add_awkward_text(tree, node, name, random);
    }
    for (int i = 0; i < COUNT_OF(details); i++)
        if (random_below(random, 2))
            add_awkward_text(tree, 0, details[i], random);
    ck_assert(record_refresh(&record, NULL));
    game_free(&line);
    path_free(&path);
    return record;
}

static RecordStatus read_first(const Text *text, Record *record, Error *error)
{
    RecordReader reader;
    ck_assert(
        records_open_bytes(&reader, "text", text_string(text), text->length, (Reading){0}, NULL));
    RecordStatus status = records_next(&reader, record, error);
    records_close(&reader);
    return status;
}

static void pass_through(const char *format, Record *record)
{
    Text text = {0};
    Error error;
    ASSERT_OK(format_write(format_named(format, NULL), record, &text, &error), error);
    ck_assert_msg(read_first(&text, record, &error) == RECORD_READ, "%s in %.3000s", error.text,
                  text.data);
    text_free(&text);
}

static void assert_has_all(const GameTree *tree, int node, const GameTree *other, int twin)
{
    for (const Property *each = first_property(tree, node); each;
         each = next_property(tree, each)) {
        const char *name = property_name(tree, each);
        bool is_found =
            strcmp(name, "RE") == 0 && !find_property(other, twin, name); /* Or the end tells it. */
        for (const Property *same = first_property(other, twin); same;
             same = next_property(other, same))
            is_found |= strcmp(name, property_name(other, same)) == 0 &&
                        strcmp(property_value(tree, each), property_value(other, same)) == 0;
        ck_assert_msg(is_found, "node %d lacks %s[%s]", twin, name, property_value(tree, each));
    }
}

static void assert_same_tree(const GameTree *a, const GameTree *b)
{
    int node = 0, twin = 0;
    do {
        assert_has_all(a, node, b, twin);
        assert_has_all(b, twin, a, node);
        ck_assert(!tree_node(a, node)->first_child == !tree_node(b, twin)->first_child);
        ck_assert(!tree_node(a, node)->next_sibling == !tree_node(b, twin)->next_sibling);
        twin = tree_next(b, twin, true);
    } while ((node = tree_next(a, node, true)));
}

START_TEST(a_tree_survives_pgn)
{
    for (uint64_t seed = 0; seed < 300; seed++) {
        Record record = random_record(&reversi_rules, reversi_rules.usual, &(Random){seed});
        Record copy = random_record(&reversi_rules, reversi_rules.usual, &(Random){seed});
        pass_through("sgf", &copy);
        pass_through("pgn", &copy);
        pass_through("sgf", &copy);
        assert_same_tree(&record.tree, &copy.tree);
        ck_assert(!*record_get(&record, "RE") || *record_get(&copy, "RE"));
        record_free(&record);
        record_free(&copy);
    }
}
END_TEST

START_TEST(a_tree_survives_a_walk_through_a_session)
{
    const Rules *rules = _i ? &dots_rules : &reversi_rules;
    Setup setup = {.width = 8, .height = 8, .options[OPTION_FAMILY] = _i == 2};
    Session session;
    ck_assert(session_start(&session, NULL));
    for (uint64_t seed = 0; seed < 40; seed++) {
        Record record = random_record(rules, setup, &(Random){seed}),
               copy = random_record(rules, setup, &(Random){seed});
        Text sgf = {0};
        Game line = {0};
        Error error;
        pass_through("sgf", &copy);
        int node = random_below(&(Random){seed}, (int)copy.tree.node_count);
        /* Moves that the tree has add nothing to it. */
        ASSERT_OK(session_take_record(&session, &copy, &error) &&
                      session_go_to(&session, node, &error) &&
                      game_copy(&line, &session.game, &error) && session_go_to(&session, 0, &error),
                  error);
        for (int turn = 0; turn < line.turn_count; turn++)
            ck_assert(game_play(&session.game, line.turns[turn].colour, game_turn_text(&line, turn),
                                NULL));
        ASSERT_OK(session_write(&session, &sgf, &error) &&
                      read_first(&sgf, &copy, &error) == RECORD_READ,
                  error);
        assert_same_tree(&record.tree, &copy.tree);
        record_free(&record);
        record_free(&copy);
        game_free(&line);
        text_free(&sgf);
    }
    session_free(&session);
}
END_TEST

/* Something in the text is refused, or it has one game, which is a true start of the whole game. */
static void assert_refused_or_prefix(const Text *text, const Game *whole)
{
    RecordReader reader;
    Record record = {0};
    Error error;
    bool is_refused = false, is_true = true;
    ck_assert(
        records_open_bytes(&reader, "text", text_string(text), text->length, (Reading){0}, NULL));
    for (RecordStatus status; (status = records_next(&reader, &record, &error)) != RECORD_END;) {
        is_refused |= status == RECORD_BAD;
        for (int turn = 0; status == RECORD_READ && turn < record.game.turn_count; turn++)
            is_true &=
                turn < whole->turn_count && record.game.turns[turn].move == whole->turns[turn].move;
        is_true &=
            status == RECORD_BAD || game_is_over(&record.game) || !record_result(&record).is_known;
    }
    ck_assert_msg(is_refused || (is_true && reader.number == 1), "misread: %s", text->data);
    records_close(&reader);
}

START_TEST(a_cut_or_garbled_list_gives_a_message_or_a_true_start)
{
    static const char *const garbles[] = {"xx", "44", "z9", "a", "e", "7", "f0", "??", "ff", "é"};
    Random random = {(uint64_t)_i};
    Record record = {.game = new_game(&reversi_rules, reversi_rules.usual)};
    while (!game_is_over(&record.game)) {
        int points[MAX_POINTS];
        Colour mover = game_next_mover(&record.game);
        game_play_move(&record.game, mover,
                       points[random_below(&random, game_legal(&record.game, mover, points))],
                       NULL);
    }
    Text text = {0}, changed = {0};
    for (int turn = 0, width = 1 + _i % 3 % 2; _i % 3 < 2 && turn < record.game.turn_count;
         turn++) {
        if (turn % width == 0)
            text_printf(&text, "%d.", turn / width + 1);
        text_printf(&text, " %s%s", game_turn_text(&record.game, turn),
                    (turn + 1) % width ? "" : "\n");
    }
    ck_assert(text.length || format_write(format_named("pgn", NULL), &record, &text, NULL));
    for (size_t at = 1; at < text.length; at++) {
        text_clear(&changed);
        text_append(&changed, text.data, at);
        assert_refused_or_prefix(&changed, &record.game);
        for (int i = 0; text.data[at - 1] == ' ' && reversi_square(text.data + at) >= 0 &&
                        i < COUNT_OF(garbles);
             i++) {
            text_truncate(&changed, at);
            text_printf(&changed, "%s%s", garbles[i], text.data + at + 2);
            assert_refused_or_prefix(&changed, &record.game);
        }
    }
    text_free(&text);
    text_free(&changed);
    record_free(&record);
}
END_TEST

void record_tree_tests(TCase *tests)
{
    tcase_add_test(tests, a_tree_survives_pgn);
    tcase_add_loop_test(tests, a_tree_survives_a_walk_through_a_session, 0, 3);
    tcase_add_loop_test(tests, a_cut_or_garbled_list_gives_a_message_or_a_true_start, 0, 24);
}
