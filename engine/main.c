#include <errno.h>

#include "engine/job.h"
#include "support/io/files.h"
#include "support/system.h"

static const Job *const JOBS[] = {
    &gtp_job,     &nboard_job,  &ugi_job,      &play_job,    &analyse_job,  &review_job,
    &explore_job, &prepare_job, &problems_job, &convert_job, &match_job,    &solve_job,
    &perft_job,   &bench_job,   &train_job,    &book_job,    &openings_job, &connection_job,
};

static ExitCode print_jobs(void)
{
    puts("Usage: cordon [JOB] [OPTION...]\n"
         "An engine for Reversi and Dots. With no job named, it speaks GTP.\n\nJobs:");
    for (int i = 0; i < COUNT_OF(JOBS); i++)
        printf("  %-12s%.*s\n", JOBS[i]->name, (int)strcspn(JOBS[i]->summary, "\n"),
               JOBS[i]->summary);
    puts("\n'cordon JOB --help' lists a job's options; 'cordon gtp --help' the engine's settings.\n"
         "'cordon --version' gives the version.");
    return EXIT_DONE;
}

static ExitCode run_job(const Job *job, int argc, char **argv)
{
    Session session;
    Error error;
    ExitCode code =
        session_start(&session, &error) ? job->run(job, &session, argc, argv) : job_failed(&error);
    bool host_may_leave = session.has_quit;
    session_free(&session);
    if (code == EXIT_DONE && !host_may_leave && (fflush(stdout) || ferror(stdout)) &&
        errno != EPIPE) {
        error_set(&error, "cannot write the output: %s", strerror(errno));
        return job_failed(&error);
    }
    return code;
}

int main(int argc, char **argv)
{
    system_start();
    system_on_termination(remove_temporary_files);
    const char *first = argc > 1 ? argv[1] : "-";
    if (strcmp(first, "--help") == 0 || strcmp(first, "-h") == 0 || strcmp(first, "help") == 0)
        return print_jobs();
    if (strcmp(first, "--version") == 0) {
        puts("cordon " CORDON_VERSION);
        return EXIT_DONE;
    }
    if (first[0] == '-')
        return run_job(JOBS[0], argc, argv);
    for (int i = 0; i < COUNT_OF(JOBS); i++)
        if (strcmp(first, JOBS[i]->name) == 0)
            return run_job(JOBS[i], argc - 1, argv + 1);
    fprintf(stderr, "cordon: unknown job '%.60s'\nTry 'cordon --help'.\n", first);
    return EXIT_USAGE;
}
