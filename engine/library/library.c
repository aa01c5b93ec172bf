#pragma GCC visibility push(default)
#include "engine/library/cordon.h"
#pragma GCC visibility pop

#include <stdlib.h>

#include "protocol/gtp/gtp.h"
#include "protocol/input.h"
#include "support/system.h"

struct Cordon {
    Session session;
    void (*write)(void *context, const char *text);
    void *context;
    atomic_bool is_stopped;
    bool is_refusing; /* A line that was sent from `write`. */
};

typedef struct {
    Cordon *cordon;
    void *host_locale;
} Command;

static bool is_stopped(void *command)
{
    return ((const Command *)command)->cordon->is_stopped;
}

static void write_reply(void *context, const char *text)
{
    Command *command = context;
    system_restore_locale(command->host_locale);
    if (command->cordon->write)
        command->cordon->write(command->cordon->context, text);
    command->host_locale = system_use_c_locale();
}

Cordon *cordon_open(void (*write)(void *context, const char *text), void *context)
{
    Cordon *cordon = calloc(1, sizeof *cordon);
    if (!cordon || !session_start(&cordon->session, NULL)) {
        cordon_close(cordon);
        return NULL;
    }
    cordon->write = write;
    cordon->context = context;
    return cordon;
}

/* The command in hand is in the middle of its work, so the session cannot take another. */
static void refuse_from_write(Cordon *cordon)
{
    if (cordon->is_refusing)
        return;
    cordon->is_refusing = true;
    cordon->write(cordon->context,
                  "? a command cannot be sent from write: wait until send returns\n\n");
    cordon->is_refusing = false;
}

/* GTP's numbers have a full stop, whatever the program's locale. */
void cordon_send(Cordon *cordon, const char *line)
{
    if (cordon->session.host.write) {
        refuse_from_write(cordon);
        return;
    }
    Command command = {cordon, system_use_c_locale()};
    Text text = {0};
    cordon->is_stopped = false;
    cordon->session.host =
        (Host){.interrupts = is_stopped, .write = write_reply, .context = &command};
    do {
        size_t length = strcspn(line, "\n");
        text_clear(&text);
        text_append(&text, line, length <= MAX_LINE_BYTES ? length : 64);
        session_log(&cordon->session, "< ", text_string(&text));
        gtp_execute(&cordon->session, &text, length > MAX_LINE_BYTES || text.failed);
        line += length;
    } while (*line++);
    cordon->session.host = (Host){0};
    text_free(&text);
    system_restore_locale(command.host_locale);
}

void cordon_stop(Cordon *cordon)
{
    cordon->is_stopped = true;
}

void cordon_close(Cordon *cordon)
{
    if (cordon)
        session_free(&cordon->session);
    free(cordon);
}
