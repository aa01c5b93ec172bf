/* Opening files, and writing them so that a failure or a kill leaves the old file whole. */
#pragma once

#include <stdio.h>

#include "support/text.h"

/* "-" is standard input. Close with file_close. */
FILE *file_open(const char *path, Error *error);
void file_close(FILE *file);

/* A file that takes the place of `path` only on commit. "-" and devices are written directly. */
typedef struct {
    FILE *stream;
    const char *path;
    Text temporary;
} NewFile;

bool new_file_open(NewFile *file, const char *path, Error *error);
bool new_file_commit(NewFile *file, Error *error);
void new_file_discard(NewFile *file);

bool file_write_text(const char *path, const Text *text, Error *error);
