#include "search/bench.h"

#include "engine/options.h"

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    Operands operands;
    Error error;
    ExitCode code = parse_options(job, session, argc, argv, NULL, 0, &operands);
    if (code != EXIT_CONTINUE)
        return code;
    Text line = {0};
    bool done = run_bench(&session->player, session->game.rules, session->game.setup, (Listener){0},
                          &line, &error);
    fputs(done ? text_string(&line) : "", stdout);
    text_free(&line);
    return done ? EXIT_DONE : job_failed(&error);
}

const Job bench_job = {
    "bench",   "", "Time a fixed search workload.",
    0,         0,  " game rules depth nodes threads hash eval network cycles cuts ",
    .run = run};
