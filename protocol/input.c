#include "protocol/input.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "support/parse.h"
#include "support/system.h"

enum { QUEUE_LINES = 32 };

typedef struct {
    Text text;
    InputStatus status;
} QueuedLine;

struct Input {
    FILE *stream, *replies;
    char buffer[1 << 16];
    size_t buffered, consumed;

    bool has_thread;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    QueuedLine queue[QUEUE_LINES];
    int head, users; /* Whichever of the two threads leaves last frees all this. */
    atomic_int waiting, pings;
    atomic_bool interrupt_is_next, stop_is_next, has_ended;
    double looked_for_reader;
};

static InputStatus read_line(Input *input, Text *line)
{
    bool too_long = false;
    text_clear(line);
    for (;;) {
        if (input->consumed == input->buffered) {
            input->buffered = system_read(input->stream, input->buffer, sizeof input->buffer);
            input->consumed = 0;
            if (!input->buffered && !line->length)
                return INPUT_END;
        }
        const char *start = input->buffer + input->consumed;
        const char *end = memchr(start, '\n', input->buffered - input->consumed);
        size_t length = end ? (size_t)(end - start) : input->buffered - input->consumed;
        too_long |= line->length + length > MAX_LINE_BYTES;
        if (!too_long)
            text_append(line, start, length);
        input->consumed += length + (end != NULL);
        if (end || !input->buffered)
            return too_long || line->failed ? INPUT_TOO_LONG : INPUT_LINE;
    }
}

static bool starts_with(const Text *line, const char *words)
{
    return strncmp(skip_blanks(text_string(line)), words, strlen(words)) == 0;
}

/* Called with the lock held, after the queue has changed. */
static void announce(Input *input)
{
    input->interrupt_is_next =
        input->waiting && starts_with(&input->queue[input->head].text, "# interrupt");
    input->stop_is_next = input->waiting && starts_with(&input->queue[input->head].text, "stop");
    pthread_cond_broadcast(&input->changed);
}

static void leave(Input *input)
{
    pthread_mutex_lock(&input->lock);
    bool last = --input->users == 0;
    pthread_cond_broadcast(&input->changed);
    pthread_mutex_unlock(&input->lock);
    if (!last)
        return;
    for (int i = 0; i < QUEUE_LINES; i++)
        text_free(&input->queue[i].text);
    pthread_cond_destroy(&input->changed);
    pthread_mutex_destroy(&input->lock);
    free(input);
}

static void swap_texts(Text *a, Text *b)
{
    Text kept = *a;
    *a = *b;
    *b = kept;
}

static void *read_lines(void *argument)
{
    Input *input = argument;
    Text line = {0};
    for (bool wanted = true; wanted && !input->has_ended;) {
        InputStatus status = read_line(input, &line);
        pthread_mutex_lock(&input->lock);
        while ((wanted = input->users == 2) && input->waiting == QUEUE_LINES)
            pthread_cond_wait(&input->changed, &input->lock);
        QueuedLine *slot = &input->queue[(input->head + input->waiting) % QUEUE_LINES];
        input->pings += starts_with(&line, "ping");
        swap_texts(&slot->text, &line);
        slot->status = status;
        input->waiting++;
        input->has_ended = status == INPUT_END;
        announce(input);
        pthread_mutex_unlock(&input->lock);
    }
    text_free(&line);
    leave(input);
    return NULL;
}

Input *input_open(FILE *stream, FILE *replies)
{
    Input *input = calloc(1, sizeof *input);
    if (!input)
        return NULL;
    input->stream = stream;
    input->replies = replies;
    input->users = 2;
    pthread_mutex_init(&input->lock, NULL);
    pthread_cond_init(&input->changed, NULL);
    pthread_t thread;
    input->has_thread = system_start_thread(&thread, read_lines, input);
    if (input->has_thread)
        pthread_detach(thread);
    else
        input->users = 1;
    return input;
}

InputStatus input_next(Input *input, Text *line)
{
    if (!input->has_thread)
        return read_line(input, line);
    pthread_mutex_lock(&input->lock);
    while (!input->waiting)
        pthread_cond_wait(&input->changed, &input->lock);
    QueuedLine *slot = &input->queue[input->head];
    InputStatus status = slot->status;
    if (status != INPUT_END) {
        swap_texts(&slot->text, line);
        input->pings -= starts_with(line, "ping");
        input->head = (input->head + 1) % QUEUE_LINES;
        input->waiting--;
        announce(input);
    }
    pthread_mutex_unlock(&input->lock);
    return status;
}

bool input_pending(Input *input)
{
    return !input->has_thread || input->waiting;
}

bool input_take(Input *input, const char *command)
{
    /* The reading thread leaves a line alone once it is in the queue. */
    if (!input->waiting || !starts_with(&input->queue[input->head].text, command))
        return false;
    Text line = {0};
    input_next(input, &line);
    text_free(&line);
    return true;
}

bool input_interrupts(Input *input, bool by_ping, bool by_stop)
{
    if (input->interrupt_is_next || (by_stop && input->stop_is_next) || (by_ping && input->pings))
        return true;
    double now = system_seconds();
    if (now - input->looked_for_reader < 0.05)
        return false;
    bool left = system_reader_left(input->replies);
    input->looked_for_reader = left ? 0 : now;
    return left;
}

void input_close(Input *input)
{
    if (input)
        leave(input);
}
