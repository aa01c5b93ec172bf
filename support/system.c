#include "support/system.h"

#include <errno.h>

#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifndef __wasi__
#include <signal.h>

static void (*termination_clean_up)(void);

static void terminate(int signal_number)
{
    termination_clean_up(); /* NOLINT(bugprone-signal-handler): it is promised to be safe. */
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

void system_on_termination(void (*clean_up)(void))
{
#ifdef SIGHUP
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
#else
    static const int signals[] = {SIGINT, SIGTERM};
#endif
    termination_clean_up = clean_up;
    for (int i = 0; i < COUNT_OF(signals); i++)
        if (signal(signals[i], terminate) == SIG_IGN)
            signal(signals[i], SIG_IGN);
}
#endif

bool system_may_write(const char *path)
{
    struct stat status;
    if (stat(path, &status))
        return true;
    errno = EACCES;
    return status.st_mode & 0222 && access(path, W_OK) == 0;
}

double system_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void system_sleep(double seconds)
{
    struct timespec span = {.tv_sec = (time_t)seconds};
    span.tv_nsec = (long)((seconds - (double)span.tv_sec) * 1e9);
    nanosleep(&span, NULL);
}

int system_process_id(void)
{
#ifdef __wasi__
    return 1;
#else
    return (int)getpid();
#endif
}

bool system_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

size_t system_read(FILE *stream, char *buffer, size_t size)
{
    ssize_t length;
    do
        length = read(fileno(stream), buffer, (unsigned)size);
    while (length < 0 && errno == EINTR);
    return length < 0 ? 0 : (size_t)length;
}

#ifndef __wasi__
bool system_start_thread(pthread_t *thread, void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes))
        return false;
    pthread_attr_setstacksize(&attributes, (size_t)4 << 20);
    bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}
#endif

bool system_truncate_file(FILE *file, long length)
{
    return ftruncate(fileno(file), length) == 0;
}

PathKind system_path_kind(const char *path)
{
    struct stat status;
    if (stat(path, &status))
        return PATH_MISSING;
    if (S_ISDIR(status.st_mode))
        return PATH_FOLDER;
    return S_ISREG(status.st_mode) ? PATH_FILE : PATH_DEVICE;
}

/* Windows has no inode numbers, so there the names must match. */
bool system_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           (first.st_ino ? first.st_ino == second.st_ino : strcmp(a, b) == 0);
}
