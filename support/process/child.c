#include "support/process/child.h"

#include <stdlib.h>
#include <string.h>

#include "support/parse.h"
#include "support/system.h"

enum { LAST_WORDS = 2000 };

#ifdef _WIN32
static const char ESCAPE = '\0'; /* Backslashes belong to paths there. */
#else
static const char ESCAPE = '\\';
#endif

bool split_command(const char *command, Text *words, int *count, Error *error)
{
    *count = 0;
    for (const char *at = skip_blanks(command); *at; at = skip_blanks(at), ++*count) {
        char quote = 0;
        for (; *at && (quote || !is_blank(*at)); at++) {
            if (*at == ESCAPE && at[1] && (!quote || (quote == '"' && strchr("\"\\", at[1]))))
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
    if (started && !(child->process = process_start(arguments, folder, error)))
        started = FAIL_WITHIN(error, "cannot run %.200s%s%.200s", words.data, folder ? " in " : "",
                              folder ? folder : "");
    free(arguments);
    text_free(&words);
    return started;
}

/* Returns how much was whole lines. */
static size_t log_lines(const Child *child, char direction, const char *text, size_t length)
{
    size_t done = 0;
    for (const char *end; child->log.hear && (end = memchr(text + done, '\n', length - done));
         done = (size_t)(end + 1 - text))
        child->log.hear(child->log.context, direction, text + done, (size_t)(end - text) - done);
    return child->log.hear ? done : length;
}

static void hear_stderr(Child *child, const char *bytes, size_t length)
{
    Text *words = &child->last_words;
    for (size_t at = 0; at < length; at++)
        if (bytes[at] != '\r')
            text_add_char(words, (char)(bytes[at] ? bytes[at] : '?'));
    if (words->length - child->logged > LAST_WORDS && !memchr(bytes, '\n', length))
        text_add_char(words, '\n');
    child->logged +=
        log_lines(child, '!', text_string(words) + child->logged, words->length - child->logged);
    size_t old = words->length > LAST_WORDS ? words->length - LAST_WORDS : 0;
    old = old < child->logged ? old : child->logged;
    text_drop(words, old);
    child->logged -= old;
}

/* Waits a little for more output. */
static bool listen(Child *child, double deadline, Error *error)
{
    double left = deadline - system_seconds();
    if (child->cancelled && *child->cancelled)
        return FAIL(error, "was interrupted");
    if (left <= 0)
        return FAIL(error, "did not answer in time");
    size_t length = 0;
    ProcessSource source = child->process ? process_read(child->process, child->buffer, &length,
                                                         left < 0.1 ? left : 0.1)
                                          : FROM_END;
    if (source == FROM_STDERR)
        hear_stderr(child, child->buffer, length);
    child->buffered = source == FROM_STDOUT ? length : 0;
    child->consumed = 0;
    return source != FROM_END || FAIL(error, "crashed or exited");
}

bool child_send(Child *child, const Text *lines, double deadline, Error *error)
{
    if (lines->failed)
        return FAIL_MEMORY(error);
    log_lines(child, '>', text_string(lines), lines->length);
    for (size_t sent = 0; child->process && sent < lines->length;) {
        long length = process_write(child->process, lines->data + sent, lines->length - sent);
        /* If it has died, reading its reply will say so, and will gather its last words. */
        if (length < 0)
            break;
        if (!length && system_seconds() > deadline)
            return FAIL(error, "did not answer in time");
        if (!length)
            system_sleep(0.002);
        sent += (size_t)length;
    }
    return true;
}

bool child_read_line(Child *child, Text *line, size_t *allowance, double deadline, Error *error)
{
    text_clear(line);
    do {
        while (child->consumed < child->buffered) {
            char letter = child->buffer[child->consumed++];
            if (!(*allowance)--)
                return FAIL(error, "flooded its output");
            if (letter == '\n' && child->log.hear)
                child->log.hear(child->log.context, '<', text_string(line), line->length);
            if (letter == '\n')
                return !line->failed || FAIL_MEMORY(error);
            if (letter != '\r')
                text_add_char(line, (char)(letter ? letter : '?'));
        }
    } while (listen(child, deadline, error));
    return false;
}

/* Stdout is read first, so a quick child's stderr may still be waiting. */
static void hear_the_rest(Child *child)
{
    enum { MOST_READS = 32 }; /* More than a pipe holds, and an end to a flood. */
    for (int reads = 0; child->process && child->log.hear && reads < MOST_READS; reads++) {
        size_t length = 0;
        ProcessSource source = process_read(child->process, child->buffer, &length, 0);
        if (source == FROM_STDERR)
            hear_stderr(child, child->buffer, length);
        /* Nothing may also mean that stdout has just closed, so only the end ends this. */
        if (source == FROM_END)
            return;
    }
}

void child_stop(Child *child, double grace)
{
    hear_the_rest(child);
    if (child->last_words.length > child->logged)
        hear_stderr(child, "\n", 1);
    if (child->process)
        process_stop(child->process, grace);
    text_free(&child->last_words);
    *child = (Child){.cancelled = child->cancelled, .log = child->log};
}
