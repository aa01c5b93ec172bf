#include "protocol/serve.h"

#include "protocol/gtp/gtp.h"
#include "protocol/hosts/nboard.h"
#include "protocol/input.h"
#include "support/parse.h"

typedef struct {
    Input *input;
    Protocol protocol;
} Reader;

static bool is_interrupted(void *context)
{
    const Reader *reader = context;
    return input_interrupts(reader->input, reader->protocol == PROTOCOL_NBOARD);
}

static bool has_input(void *context)
{
    const Reader *reader = context;
    return input_pending(reader->input) || is_interrupted(context);
}

static void answer_gtp(Session *session, Text *line, bool too_long, FILE *replies)
{
    Text reply = {0};
    gtp_execute(session, line, too_long, &reply);
    fputs(reply.failed ? "? out of memory\n\n" : text_string(&reply), replies);
    fflush(replies);
    if (reply.length) {
        text_truncate(&reply, reply.length - 2);
        session_log(session, "> ", reply.data);
    }
    text_free(&reply);
}

bool serve(Session *session, Protocol protocol, FILE *commands, FILE *replies, Error *error)
{
    Reader reader = {input_open(commands, replies), protocol};
    if (!reader.input)
        return FAIL_MEMORY(error);
    session->interrupted = is_interrupted;
    session->interrupt_context = &reader;
    NBoard nboard = {.session = session, .replies = replies};
    Text line = {0};
    for (bool first = true; !session->has_quit && !ferror(replies);) {
        InputStatus status = input_next(reader.input, &line);
        if (status == INPUT_END)
            break;
        const char *words = skip_blanks(skip_byte_order_mark(text_string(&line)));
        session_log(session, "< ", status == INPUT_LINE ? words : "(a line past the limit)");
        if (first && strncmp(words, "nboard ", 7) == 0)
            reader.protocol = PROTOCOL_NBOARD;
        first &= !*words;
        if (reader.protocol == PROTOCOL_GTP)
            answer_gtp(session, &line, status == INPUT_TOO_LONG, replies);
        else if (status == INPUT_LINE)
            nboard_execute(&nboard, &line);
        if (session->may_ponder && !session->has_quit)
            session_ponder(session, has_input, &reader);
    }
    session->has_quit = true;
    session->interrupted = NULL;
    session->interrupt_context = NULL;
    text_free(&line);
    input_close(reader.input);
    return true;
}
