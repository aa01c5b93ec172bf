/* What differs between POSIX, Windows and WebAssembly, apart from child processes. */
#pragma once

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

#include "support/text.h"

/* Binary standard streams, and write errors instead of SIGPIPE and SIGXFSZ. */
void system_start(void);

/* Calls `clean_up` when an interrupt, a hang-up or SIGTERM ends the process. */
void system_on_termination(void (*clean_up)(void));

/* Makes this thread read and write numbers as C does, until what it returns is restored. */
void *system_use_c_locale(void);
void system_restore_locale(void *locale);

double system_seconds(void); /* Monotonic. */
void system_sleep(double seconds);
int system_process_id(void);
bool system_process_exists(int id);
int system_core_count(void); /* Those that this process may use. */
/* Of a Unicode character, whatever the locale. */
uint32_t system_lower_case(uint32_t character);
bool system_is_terminal(FILE *stream);

/* Whether nobody is left to read what is written to `stream`. */
bool system_reader_left(FILE *stream);

/* Unbuffered: returns as soon as there is something. 0 at the end of input or on an error. */
size_t system_read(FILE *stream, char *buffer, size_t size);

/* Zeroed, page-aligned and not resident until touched; NULL on failure. */
void *system_allocate(size_t size);
/* The same in small pages, for memory of which much is never touched. */
void *system_allocate_sparse(size_t size);
void system_release(void *memory, size_t size);

/* With a stack deep enough for any search. */
bool system_start_thread(pthread_t *thread, void *(*run)(void *), void *argument);

bool system_flush_to_disk(FILE *file);
bool system_replace_file(const char *from, const char *to); /* Atomically. */
bool system_truncate_file(FILE *file, long length);
/* Until the file is closed. False if another process has it, unless both only share it. */
bool system_lock_file(FILE *file, bool shared);
/* Waits for a lock on the folder that holds `path`. It is a best effort, which leaves no file
 * behind. */
intptr_t system_lock_folder(const char *path);
void system_unlock_folder(intptr_t lock);
/* Adds the path that `path` leads to, which need not exist. These two set errno on failure. */
bool system_follow_links(const char *path, Text *target);
bool system_may_write(
    const char *path); /* False for a file that is marked read-only, even for root. */

bool system_make_folder(const char *path); /* True if it is there already. */

typedef enum { PATH_MISSING, PATH_FILE, PATH_FOLDER, PATH_DEVICE } PathKind;
PathKind system_path_kind(const char *path);
bool system_same_file(const char *a, const char *b);
