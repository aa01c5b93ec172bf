#include "engine/job.h"

#include "engine/progress.h"

ExitCode job_failed(const Error *error)
{
    progress_erase();
    fprintf(stderr, "cordon: %s\n", error->text);
    return EXIT_FAILED;
}

ExitCode job_misused(const Job *job, const Error *error)
{
    fprintf(stderr, "cordon: %s\nTry 'cordon %s --help'.\n", error->text, job->name);
    return EXIT_USAGE;
}
