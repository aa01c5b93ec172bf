/* What differs between POSIX and Windows, apart from child processes. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Binary standard streams, and write errors instead of SIGPIPE and SIGXFSZ. */
void system_start(void);

double system_seconds(void); /* Monotonic. */
void system_sleep(double seconds);
int system_process_id(void);
bool system_is_terminal(FILE *stream);

/* Whether nobody is left to read what is written to `stream`. */
bool system_reader_left(FILE *stream);

/* Unbuffered: returns as soon as there is something. 0 at the end of input or on an error. */
size_t system_read(FILE *stream, char *buffer, size_t size);

/* Zeroed, page-aligned and not resident until touched; NULL on failure. */
void *system_allocate(size_t size);
void system_release(void *memory, size_t size);

/* With a stack deep enough for any search. */
bool system_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);

bool system_flush_to_disk(FILE *file);
bool system_replace_file(const char *from, const char *to); /* Atomically. */
bool system_truncate_file(FILE *file, long length);
bool system_lock_file(FILE *file);         /* False if another process has it. */
bool system_make_folder(const char *path); /* True if it is there already. */

typedef enum { PATH_MISSING, PATH_FILE, PATH_FOLDER, PATH_DEVICE } PathKind;
PathKind system_path_kind(const char *path);
bool system_same_file(const char *a, const char *b);
