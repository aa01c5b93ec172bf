/* A job is one thing that the program can be asked to do. */
#pragma once

#include "protocol/session.h"

typedef enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE, EXIT_CONTINUE = -1 } ExitCode;

typedef struct Job Job;
struct Job {
    const char *name, *operands, *summary;
    int least_operands, most_operands;
    /* The settings that it obeys, between spaces, or "*" for all. The others are refused. */
    const char *settings;
    ExitCode (*run)(const Job *job, Session *session, int argc, char **argv);
    bool uses_all_cores; /* Unless --threads says otherwise. */
};

extern const Job gtp_job, nboard_job, ugi_job, analyse_job, prepare_job, problems_job, play_job,
    perft_job, solve_job, bench_job, match_job, train_job, book_job, connection_job, review_job,
    convert_job, openings_job, explore_job;

/* Both print to stderr, and give the exit code. */
ExitCode job_failed(const Error *error);
ExitCode job_misused(const Job *job, const Error *error);
