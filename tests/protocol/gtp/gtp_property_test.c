/* Seeded random command sequences across both games, with pondering in between. */
#include "protocol/gtp/command.h"
#include "protocol/gtp/gtp.h"
#include "tests/protocol/gtp/replies.h"
#include "tests/suites.h"

/* @ is a colour, % a point of either game, ^ a number and $ a file. */
static const char *const TEMPLATES[] = {
    "play @ %",
    "play @ %",
    "play @ % @ %",
    "play @ %/%,%,%,%",
    "genmove @",
    "genmove @",
    "genmove @",
    "genmove @",
    "genmove @",
    "reg_genmove @",
    "play @ pass",
    "play @ ground",
    "undo",
    "undo ^",
    "boardsize ^",
    "boardsize ^:^",
    "set_game Dots",
    "set_game Othello",
    "komi ^",
    "cordon-set rules polish",
    "cordon-set rules russian",
    "cordon-set threads ^",
    "cordon-set level ^",
    "cordon-set hash ^",
    "cordon-set suicide off",
    "cordon-set suicide on",
    "cordon-set capture-empty-bases on",
    "cordon-set eval $",
    "cordon-set book $",
    "cordon-set eval classic",
    "cordon-set depth 1",
    "cordon-set depth 0",
    "printsgf $",
    "loadsgf $",
    "loadsgf $ ^",
    "cordon-start cross",
    "cordon-start four-crosses",
    "cordon-analyze @ ^",
    "cordon-cycles @",
    "cordon-tactics @",
    "cordon-draw hull @",
    "cordon-legal @",
    "set_position @ % @ %",
    "showboard",
    "time_left @ ^ ^",
    "time_settings ^ ^ ^",
    "gogui-rules_legal_moves",
    "gogui-rules_board_gfx",
    "cordon-draw-scores",
    "final_score",
};

static void make_command(Random *random, Text *line)
{
    text_clear(line);
    for (const char *at = TEMPLATES[random_below(random, COUNT_OF(TEMPLATES))]; *at; at++) {
        int a = random_below(random, 9), b = random_below(random, 9);
        if (*at == '@')
            text_add(line, !a && !b ? "green" : a % 2 ? "b" : "white");
        else if (*at == '%')
            text_printf(line, random_below(random, 2) ? "%c%d" : "%c-%d",
                        (a + b) % 2 ? 'a' + a : '1' + a, b);
        else if (*at == '^')
            text_printf(line, "%d", a + b % 3 - 1);
        else if (*at == '$')
            text_add(line, scratch_path("property.sgf"));
        else
            text_add_char(line, *at);
    }
}

static void describe(Session *session, Text *out)
{
    static const char *const queries[] = {"printsgf", "showboard", "cordon-get", "final_score"};
    text_clear(out);
    for (int i = 0; i < COUNT_OF(queries); i++)
        ck_assert(run_command(queries[i], &(Call){.session = session, .reply = out}));
    text_printf(out, "%g %g %d", session->clocks[BLACK].left, session->clocks[WHITE].left,
                session_spelling(session));
}

static bool count_down(void *polls)
{
    return --*(int *)polls < 0;
}

START_TEST(replies_are_framed_and_a_refusal_changes_nothing)
{
    Session session;
    Text line = {0}, reply = {0}, before = {0}, after = {0};
    Random random = random_stream(17, (uint64_t)_i);
    int refusals = 0;
    ck_assert(session_start(&session, NULL));
    session.player.limits.nodes = 5;
    session.ponders = true;
    for (int step = 0; step < 500; step++) {
        make_command(&random, &line);
        describe(&session, &before);
        text_clear(&reply);
        execute_line(&session, &line, &reply);
        ck_assert_msg(strchr("=?", reply.data[0]) &&
                          strstr(reply.data, "\n\n") == reply.data + reply.length - 2,
                      "%s", reply.data);
        describe(&session, &after);
        refusals += reply.data[0] == '?';
        ck_assert_msg(reply.data[0] == '=' || strcmp(before.data, after.data) == 0, "step %d: %s",
                      step, reply.data);
        ck_assert_msg(reply.data[0] == '=' || strcmp(line.data, "genmove") != 0 ||
                          !strstr(reply.data, "illegal"),
                      "%s", reply.data);
        session.host = (Host){.has_input = count_down, .context = &(int){step % 8 ? 0 : 3}};
        session_ponder(&session);
    }
    ck_assert(refusals > 50 && refusals < 400);
    Text *texts[] = {&line, &reply, &before, &after};
    for (int i = 0; i < COUNT_OF(texts); i++)
        text_free(texts[i]);
    session_free(&session);
}
END_TEST

void gtp_property_tests(TCase *tests)
{
    tcase_add_loop_test(tests, replies_are_framed_and_a_refusal_changes_nothing, 0, 4);
}
