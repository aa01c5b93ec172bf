#include "games/reversi/perft.h"

#include "engine/options.h"
#include "support/parse.h"
#include "support/system.h"

enum { DEEPEST = 20 }; /* The count would overflow soon after, and take years before. */

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    Operands operands;
    Error error;
    int depth;
    ExitCode code = parse_options(job, session, argc, argv, NULL, 0, &operands);
    if (code != EXIT_CONTINUE)
        return code;
    if (!parse_int(operands.words[0], "the depth", 0, DEEPEST, &depth, &error))
        return job_misused(job, &error);
    double started = system_seconds();
    uint64_t leaves = CPU_CHOOSE(cpu_path(), perft)(START_BOARD, depth);
    printf("%llu leaves at depth %d in %.3f s (%s)\n", (unsigned long long)leaves, depth,
           system_seconds() - started, cpu_path_name(cpu_path()));
    return EXIT_DONE;
}

const Job perft_job = {
    "perft",  "DEPTH",   "Count Reversi's leaves from the start, without hashing.", 1, 1,
    " game ", .run = run};
