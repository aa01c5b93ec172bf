/* Another program, a line at a time. It runs without a shell, and cannot outlive this process. */
#pragma once

#include <stdatomic.h>

#include "support/process/process.h"
#include "support/text.h"

/* Hears each line: '>' for one that is sent, '<' for stdout's, and '!' for stderr's. */
typedef struct {
    void (*hear)(void *context, char direction, const char *line, size_t length);
    void *context;
} ChildLog;

/* A zeroed Child is not running. */
typedef struct {
    Process *process;
    char buffer[PROCESS_BUFFER];
    size_t buffered, consumed;
    Text last_words;              /* The end of its stderr. */
    size_t logged;                /* How much of that the log has heard. */
    const atomic_bool *cancelled; /* If set, it ends any wait. */
    ChildLog log;
} Child;

/* `command` is split at blanks. Quotes work as in a shell, and so do backslashes except on Windows.
 * `folder` may be NULL. */
bool child_start(Child *child, const char *command, const char *folder, Error *error);
/* Deadlines are times of system_seconds(). */
bool child_send(Child *child, const Text *lines, double deadline, Error *error);
/* Reads a line, without its end, and takes its length from `*allowance`. */
bool child_read_line(Child *child, Text *line, size_t *allowance, double deadline, Error *error);
/* Gives it `grace` seconds to end by itself, then kills it and all that it started. */
void child_stop(Child *child, double grace);

/* Appends each word and a NUL. */
bool split_command(const char *command, Text *words, int *count, Error *error);
