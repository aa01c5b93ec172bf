#include "support/process/process.h"

#if !defined(_WIN32) && !defined(__wasi__)
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/system.h"

struct Process {
    pid_t id, keeper;
    int input, lifeline;
    struct pollfd outputs[2]; /* Stdout and stderr; -1 once closed. */
};

enum { READ_END, WRITE_END };
enum { INPUT, OUTPUT, ERRORS, FAILURE, LIFELINE, PIPE_COUNT };

/* A fork on another thread must not catch a pipe before it is marked to close on exec. */
static pthread_mutex_t launching = PTHREAD_MUTEX_INITIALIZER;

static bool make_pipe(int ends[2])
{
    if (pipe(ends))
        return false;
    fcntl(ends[READ_END], F_SETFD, FD_CLOEXEC);
    fcntl(ends[WRITE_END], F_SETFD, FD_CLOEXEC);
    return true;
}

static void close_from(int first)
{
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 34)
    closefrom(first);
#else
    for (long file = first, end = sysconf(_SC_OPEN_MAX); file < end && file < 1 << 16; file++)
        close((int)file);
#endif
}

/* The keeper leads the child's process group, and kills it when the lifeline closes: that happens
 * however this process ends, kill -9 included. */
static _Noreturn void keep(int lifeline)
{
    char nothing;
    setpgid(0, 0);
    dup2(lifeline, 0);
    close_from(1);
    while (read(0, &nothing, 1) < 0 && errno == EINTR)
        ;
    kill(0, SIGKILL);
    _exit(1);
}

static _Noreturn void become(char *const *arguments, const char *folder, pid_t group,
                             int pipes[PIPE_COUNT][2])
{
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    if (setpgid(0, group) == 0 && dup2(pipes[INPUT][READ_END], 0) == 0 &&
        dup2(pipes[OUTPUT][WRITE_END], 1) == 1 && dup2(pipes[ERRORS][WRITE_END], 2) == 2 &&
        (!folder || chdir(folder) == 0))
        execvp(arguments[0], arguments);
    int cause = errno;
    _exit(write(pipes[FAILURE][WRITE_END], &cause, sizeof cause) < 0 ? 126 : 127);
}

/* Returns 0, or the error number. The process must be stopped if it has a keeper. */
static int launch(Process *process, char *const *arguments, const char *folder)
{
    int pipes[PIPE_COUNT][2], made = 0, cause = 0;
    while (made < PIPE_COUNT && make_pipe(pipes[made]))
        made++;
    if (made < PIPE_COUNT || (process->keeper = fork()) < 0) {
        cause = errno;
        process->keeper = 0;
        while (made--) {
            close(pipes[made][READ_END]);
            close(pipes[made][WRITE_END]);
        }
        return cause ? cause : EAGAIN;
    }
    if (!process->keeper)
        keep(pipes[LIFELINE][READ_END]);
    setpgid(process->keeper, process->keeper);
    process->id = fork();
    if (!process->id)
        become(arguments, folder, process->keeper, pipes);
    cause = process->id < 0 ? errno : 0;

    process->input = pipes[INPUT][WRITE_END];
    process->outputs[0] = (struct pollfd){pipes[OUTPUT][READ_END], POLLIN, 0};
    process->outputs[1] = (struct pollfd){pipes[ERRORS][READ_END], POLLIN, 0};
    process->lifeline = pipes[LIFELINE][WRITE_END];
    fcntl(process->input, F_SETFL, O_NONBLOCK);
    const int others[] = {pipes[INPUT][READ_END], pipes[OUTPUT][WRITE_END],
                          pipes[ERRORS][WRITE_END], pipes[FAILURE][WRITE_END],
                          pipes[LIFELINE][READ_END]};
    for (int i = 0; i < COUNT_OF(others); i++)
        close(others[i]);
    while (read(pipes[FAILURE][READ_END], &cause, sizeof cause) < 0 && errno == EINTR)
        ;
    close(pipes[FAILURE][READ_END]);
    return cause;
}

Process *process_start(char *const *arguments, const char *folder, Error *error)
{
    Process *process = calloc(1, sizeof *process);
    pthread_mutex_lock(&launching);
    int cause = process ? launch(process, arguments, folder) : ENOMEM;
    pthread_mutex_unlock(&launching);
    if (!cause)
        return process;
    error_set(error, "%s", strerror(cause));
    if (process && process->keeper)
        process_stop(process, 0);
    else
        free(process);
    return NULL;
}

long process_write(Process *process, const char *bytes, size_t length)
{
    ssize_t written = write(process->input, bytes, length);
    return written < 0 && (errno == EAGAIN || errno == EINTR) ? 0 : (long)written;
}

ProcessSource process_read(Process *process, char *buffer, size_t *length, double seconds)
{
    /* A dying program's last words may come a moment after its stdout closes. */
    enum { LAST_WORDS_MILLISECONDS = 20 };
    struct pollfd *outputs = process->outputs;
    bool has_ended = outputs[0].fd < 0;
    if ((has_ended && outputs[1].fd < 0) ||
        poll(outputs, 2, has_ended ? LAST_WORDS_MILLISECONDS : (int)(1000 * seconds) + 1) <= 0)
        return has_ended ? FROM_END : FROM_NOTHING;
    struct pollfd *ready = outputs[0].revents ? &outputs[0] : &outputs[1];
    ssize_t count = read(ready->fd, buffer, PROCESS_BUFFER);
    if (count == 0 || (count < 0 && errno != EINTR)) {
        close(ready->fd);
        ready->fd = -1;
    }
    *length = count > 0 ? (size_t)count : 0;
    return count <= 0 ? FROM_NOTHING : ready == outputs ? FROM_STDOUT : FROM_STDERR;
}

static void reap(pid_t id)
{
    while (id > 0 && waitpid(id, NULL, 0) < 0 && errno == EINTR)
        ;
}

void process_stop(Process *process, double grace)
{
    close(process->input);
    for (double end = system_seconds() + grace; process->id > 0 && system_seconds() < end;) {
        if (waitpid(process->id, NULL, WNOHANG) > 0)
            process->id = 0;
        else
            system_sleep(0.002);
    }
    /* The child may have left the group. */
    if (process->id > 0)
        kill(process->id, SIGKILL);
    kill(-process->keeper, SIGKILL);
    reap(process->id);
    reap(process->keeper);
    for (int i = 0; i < 2; i++)
        if (process->outputs[i].fd >= 0)
            close(process->outputs[i].fd);
    close(process->lifeline);
    free(process);
}
#endif
