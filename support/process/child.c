#include "support/process/child.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "support/parse.h"
#include "support/system.h"

bool split_command(const char *command, Text *words, int *count, Error *error)
{
    *count = 0;
    for (const char *at = skip_blanks(command); *at; at = skip_blanks(at), ++*count) {
        char quote = 0;
        for (; *at && (quote || !is_blank(*at)); at++) {
            if (*at == '\\' && at[1] && (!quote || (quote == '"' && strchr("\"\\", at[1]))))
                text_add_char(words, *++at);
            else if (quote ? *at == quote : *at == '"' || *at == '\'')
                quote = (char)(quote ? 0 : *at);
            else
                text_add_char(words, *at);
        }
        if (quote)
            return FAIL(error, "a %c in the command is not closed", quote);
        text_add_char(words, '\0');
    }
    return words->failed ? FAIL_MEMORY(error) : *count || FAIL(error, "the command is empty");
}

#ifdef _WIN32

bool child_start(Child *child, const char *command, const char *folder, Error *error)
{
    (void)child, (void)command, (void)folder;
    return FAIL(error, "the Windows build cannot run other engines");
}

bool child_send(Child *child, const Text *lines, double deadline, Error *error)
{
    (void)lines, (void)deadline;
    return child_start(child, NULL, NULL, error);
}

bool child_read_line(Child *child, Text *line, size_t *allowance, double deadline, Error *error)
{
    (void)allowance;
    return child_send(child, line, deadline, error);
}

void child_stop(Child *child, double grace)
{
    (void)child, (void)grace;
}

#else
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { READ_END, WRITE_END };
enum { INPUT, OUTPUT, FAILURE, LIFELINE, PIPE_COUNT };

/* The keeper leads the child's process group, and kills it when the lifeline closes: that happens
 * however this process ends, kill -9 included. */
static _Noreturn void keep(int lifeline)
{
    char nothing;
    setpgid(0, 0);
    dup2(lifeline, 0);
    closefrom(1);
    while (read(0, &nothing, 1) < 0 && errno == EINTR)
        ;
    kill(0, SIGKILL);
    _exit(1);
}

static _Noreturn void become(char **arguments, const char *folder, int group,
                             int pipes[PIPE_COUNT][2])
{
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    if (setpgid(0, group) == 0 && dup2(pipes[INPUT][READ_END], 0) == 0 &&
        dup2(pipes[OUTPUT][WRITE_END], 1) == 1 &&
        dup2(open("/dev/null", O_WRONLY | O_CLOEXEC), 2) == 2 && (!folder || chdir(folder) == 0))
        execvp(arguments[0], arguments);
    int cause = errno;
    _exit(write(pipes[FAILURE][WRITE_END], &cause, sizeof cause) < 0 ? 126 : 127);
}

/* Returns 0, or the error number. */
static int launch(Child *child, char **arguments, const char *folder)
{
    int pipes[PIPE_COUNT][2], made = 0, cause = 0;
    while (made < PIPE_COUNT && pipe2(pipes[made], O_CLOEXEC) == 0)
        made++;
    if (made < PIPE_COUNT || (child->keeper = fork()) < 0) {
        cause = errno;
        child->keeper = 0;
        while (made--) {
            close(pipes[made][READ_END]);
            close(pipes[made][WRITE_END]);
        }
        return cause ? cause : EAGAIN;
    }
    if (!child->keeper)
        keep(pipes[LIFELINE][READ_END]);
    setpgid(child->keeper, child->keeper);
    child->process = fork();
    if (!child->process)
        become(arguments, folder, child->keeper, pipes);
    cause = child->process < 0 ? errno : 0;
    child->input = pipes[INPUT][WRITE_END];
    child->output = pipes[OUTPUT][READ_END];
    child->lifeline = pipes[LIFELINE][WRITE_END];
    fcntl(child->input, F_SETFL, O_NONBLOCK);
    const int others[] = {pipes[INPUT][READ_END], pipes[OUTPUT][WRITE_END],
                          pipes[FAILURE][WRITE_END], pipes[LIFELINE][READ_END]};
    for (int i = 0; i < COUNT_OF(others); i++)
        close(others[i]);
    while (read(pipes[FAILURE][READ_END], &cause, sizeof cause) < 0 && errno == EINTR)
        ;
    close(pipes[FAILURE][READ_END]);
    return cause;
}

bool child_start(Child *child, const char *command, const char *folder, Error *error)
{
    Text words = {0};
    int count;
    char **arguments = NULL;
    bool started =
        split_command(command, &words, &count, error) &&
        ((arguments = calloc((size_t)count + 1, sizeof *arguments)) || FAIL_MEMORY(error));
    for (int i = 0; started && i < count; i++)
        arguments[i] = i ? arguments[i - 1] + strlen(arguments[i - 1]) + 1 : words.data;
    int cause = started ? launch(child, arguments, folder) : 0;
    if (cause) {
        started = FAIL(error, "cannot run %.200s%s%.200s: %s", words.data, folder ? " in " : "",
                       folder ? folder : "", strerror(cause));
        child_stop(child, 0);
    }
    free(arguments);
    text_free(&words);
    return started;
}

static bool wait_for(const Child *child, int pipe, short event, double deadline, Error *error)
{
    for (struct pollfd watched = {pipe, event, 0};;) {
        double left = deadline - system_seconds();
        if (child->cancelled && *child->cancelled)
            return FAIL(error, "was interrupted");
        if (left <= 0)
            return FAIL(error, "did not answer in time");
        if (poll(&watched, 1, left > 0.1 ? 100 : (int)(1000 * left) + 1) > 0)
            return true;
    }
}

bool child_send(Child *child, const Text *lines, double deadline, Error *error)
{
    if (lines->failed)
        return FAIL_MEMORY(error);
    for (size_t sent = 0; sent < lines->length;) {
        ssize_t length = write(child->input, lines->data + sent, lines->length - sent);
        if (length < 0 && errno != EAGAIN && errno != EINTR)
            return FAIL(error, "crashed or exited");
        if (length < 0 && !wait_for(child, child->input, POLLOUT, deadline, error))
            return false;
        sent += length > 0 ? (size_t)length : 0;
    }
    return true;
}

bool child_read_line(Child *child, Text *line, size_t *allowance, double deadline, Error *error)
{
    for (text_clear(line);;) {
        while (child->consumed < child->buffered) {
            char letter = child->buffer[child->consumed++];
            if (!(*allowance)--)
                return FAIL(error, "flooded its output");
            if (letter == '\n')
                return !line->failed || FAIL_MEMORY(error);
            if (letter != '\r')
                text_add_char(line, (char)(letter ? letter : '?'));
        }
        if (!wait_for(child, child->output, POLLIN, deadline, error))
            return false;
        ssize_t length = read(child->output, child->buffer, sizeof child->buffer);
        if (length == 0 || (length < 0 && errno != EINTR))
            return FAIL(error, "crashed or exited");
        child->buffered = length > 0 ? (size_t)length : 0;
        child->consumed = 0;
    }
}

static void reap(int process)
{
    while (process > 0 && waitpid(process, NULL, 0) < 0 && errno == EINTR)
        ;
}

void child_stop(Child *child, double grace)
{
    if (!child->keeper)
        return;
    close(child->input);
    for (double end = system_seconds() + grace; child->process > 0 && system_seconds() < end;) {
        if (waitpid(child->process, NULL, WNOHANG) > 0)
            child->process = 0;
        else
            system_sleep(0.002);
    }
    /* The child may have left the group. */
    if (child->process > 0)
        kill(child->process, SIGKILL);
    kill(-child->keeper, SIGKILL);
    reap(child->process);
    reap(child->keeper);
    close(child->output);
    close(child->lifeline);
    *child = (Child){.cancelled = child->cancelled};
}
#endif
