/* Opening files, and writing them so that a failure or a kill leaves the old file whole. */
#pragma once

#include <stdio.h>

#include "support/text.h"

/* "-" is standard input. Close with file_close. */
FILE *file_open(const char *path, Error *error);
void file_close(FILE *file);

/* A file that takes the place of `path` only on commit. "-" and devices are written directly, a
 * symbolic link's target is written, and a read-only file is refused. */
typedef struct {
    FILE *stream;
    const char *path;
    Text target, temporary;
    int slot;
} NewFile;

bool new_file_open(NewFile *file, const char *path, Error *error);
bool new_file_commit(NewFile *file, Error *error);
void new_file_discard(NewFile *file);

/* Takes the lock of a training run's folder, which it makes if need be. Shards share it. Close the
 * file to release it. */
FILE *lock_run_folder(const char *folder, bool shared, Error *error);

/* For a process that is about to die. It is safe in a signal handler. */
void remove_temporary_files(void);

bool file_write_text(const char *path, const Text *text, Error *error);
