#include "protocol/gtp/gtp.h"
#include "tests/protocol/gtp/replies.h"
#include "tests/suites.h"

#define BLACK_MUST_PASS "play b d3 w c3 b b3 w b2 b f5 w a3 b a1 w c1|="

/* Each step is a command, '|', and how its reply starts; steps end with ';'. */
static const char *const DIALOGUES[] = {
    "7 name|=7 cordon\n\n;\tprotocol_version\r # why|= 2\n\n;3 frob|?3 unknown command;12|?12 "
    "syntax error;known_command play|= true",
    "list_games|= Othello\nReversi\nDots\n\n;set_game Chess|? unknown game;boardsize 9|? "
    "unacceptable size;boardsize 8|=",
    "cordon-legal B|= d3 c4 f5 e6\n;play Black F5|=;final_score|= B+3;komi 6.5|=;final_score|= "
    "B+3;undo|=;undo|? cannot undo",
    "play red f5|? invalid color 'red';play b z9|? invalid coordinate;play b a1|? illegal move: a1 "
    "flips no disc;"
    "play w d6|? illegal move: it is Black's turn;genmove w|? it is Black's turn;play b pass|? "
    "illegal move: Black has a move;"
    "play b|? syntax error;play b f5 w a1|? illegal move;final_score|= 0",
    BLACK_MUST_PASS ";cordon-legal b|= \n;play b pass|=;play w e3|=",
    BLACK_MUST_PASS ";play w e3|=;undo|=;genmove b|= pass;gogui-rules_side_to_move|= white",
    "play b e6 w f4 b e3 w f6 b g5 w d6 b e7 w f5 b c5|=;genmove w|= pass;genmove b|= "
    "pass;final_score|= B+64;cordon-solve|= pass -64",
    "cordon-setboard XXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXXO- "
    "x|=;cordon-solve|= h8 64;cordon-analyze b|= h8 64 1 h8\n;"
    "cordon-setboard XO X|? a board is 64 squares;clear_board|=;final_score|= 0",
    "cordon-set depth 99999999999999999999|? depth must be from 0 to 64;cordon-set move-time "
    "soon|? move-time must be a number;"
    "cordon-set threads 257|? threads must be from 1 to 256;cordon-set name My  engine|=;name|= My "
    "engine\n;cordon-set eval none.weights|? cannot read none.weights;"
    "cordon-get eval|= default;cordon-get frob|? unknown setting",
    "time_settings x 0 0|? the main time must be a number;kgs-time_settings hourglass 1|? unknown "
    "time system;"
    "kgs-time_settings fischer 1|? syntax error;cordon-set book off|=;time_settings 9999 0 "
    "0|=;time_left b -1 0|=;genmove b|= ",
    "cordon-captured|? cordon-captured is for dots;set_game dots|=;get_boardsize|= 39:32;boardsize "
    "53|? unacceptable size;boardsize 3|? unacceptable size;"
    "boardsize 5|=;cordon-legal b|= A1 B1 C1;boardsize 6 5|=;cordon-legal b|= A1 B1;boardsize "
    "6:5|=;cordon-legal b|= 1-1 2-1;play b 7-1|? "
    "illegal move: 7-1 is off;"
    "play b c4 b B3 b 4-3 w 3-3|=;cordon-cycles b 1|= 1 1 ;cordon-tactics b|= capture 3-2 "
    "1;cordon-regions b|= 3-3\n;cordon-hull b|= 3-4 4-3 3-2 2-3\n;"
    "cordon-graph b|= 3-4 2-3 4-3 3-2\n;play b 3-2|=;cordon-captured|= 1 0;komi "
    "2.5|=;final_score|= W+1.5;cordon-start cross|=;undo|? cannot undo",
    "set_game dots|=;boardsize 9|=;play b d6 b e6 b c5 b c4 b d3 b e3 w d5 w d4 w e5 w e4 b g5|=;"
    "cordon-draw tactics b|= LABEL F4 f4\nLABEL F4 e",
};

START_TEST(a_dialogue_gets_its_replies)
{
    Session session;
    Text line = {0}, reply = {0};
    ck_assert(session_start(&session, NULL));
    for (const char *step = DIALOGUES[_i]; *step;) {
        size_t command = strcspn(step, "|"), length = strcspn(step, ";");
        text_clear(&line);
        text_clear(&reply);
        text_append(&line, step, command);
        execute_line(&session, &line, &reply);
        ck_assert_msg(strncmp(text_string(&reply), step + command + 1, length - command - 1) == 0,
                      "%.*s, but got: %s", (int)length, step, text_string(&reply));
        step += length + (step[length] != '\0');
    }
    text_free(&line);
    text_free(&reply);
    session_free(&session);
}
END_TEST

static void run(Session *session, const char *command)
{
    Text line = {0}, reply = {0};
    text_add(&line, command);
    execute_line(session, &line, &reply);
    ck_assert_msg(*reply.data == '=', "%s", reply.data);
    text_free(&line);
    text_free(&reply);
}

START_TEST(the_engine_keeps_its_own_clock_until_it_is_set_again)
{
    Session session;
    ck_assert(session_start(&session, NULL));
    const Clock *clock = &session.clocks[BLACK];
    run(&session, "kgs-time_settings byoyomi 60 10 3");
    run(&session, "genmove b");
    ck_assert(clock->left < 60 && session.clocks[WHITE].left == 60);
    run(&session, "time_left b 4 2");
    run(&session, "time_settings 30 0 0");
    ck_assert(clock->control.kind == CLOCK_ABSOLUTE && clock->left == 30 && !clock->count_left &&
              !clock->control.count);
    run(&session, "time_settings 0 1 0");
    ck_assert(clock->control.kind == CLOCK_NONE);
    session_free(&session);
}
END_TEST

void gtp_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_dialogue_gets_its_replies, 0, COUNT_OF(DIALOGUES));
    tcase_add_test(tests, the_engine_keeps_its_own_clock_until_it_is_set_again);
}
