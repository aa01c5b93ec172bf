/* Another program, on pipes. It runs without a shell, and cannot outlive this process. */
#pragma once

#include <stdatomic.h>

#include "support/text.h"

/* A zeroed Child is not running. */
typedef struct {
    int process, keeper;
    int input, output, lifeline;
    char buffer[1 << 12];
    size_t buffered, consumed;
    const atomic_bool *cancelled; /* If set, it ends any wait. */
} Child;

/* `command` is split at blanks; quotes and backslashes work as in a shell. `folder` may be NULL. */
bool child_start(Child *child, const char *command, const char *folder, Error *error);

/* Deadlines are times of system_seconds(). */
bool child_send(Child *child, const Text *lines, double deadline, Error *error);
/* Reads a line, without its end, and takes its length from `*allowance`. */
bool child_read_line(Child *child, Text *line, size_t *allowance, double deadline, Error *error);

/* Gives it `grace` seconds to end by itself, then kills it and all that it started. */
void child_stop(Child *child, double grace);

/* Appends each word and a NUL. */
bool split_command(const char *command, Text *words, int *count, Error *error);
