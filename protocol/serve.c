#include "protocol/serve.h"

#include "protocol/gtp/gtp.h"
#include "protocol/hosts/nboard.h"
#include "protocol/hosts/ugi.h"
#include "protocol/input.h"
#include "support/parse.h"

typedef struct {
    Input *input;
    Protocol protocol;
    FILE *replies;
} Reader;

static bool is_interrupted(void *context)
{
    const Reader *reader = context;
    return input_interrupts(reader->input, reader->protocol == PROTOCOL_NBOARD,
                            reader->protocol == PROTOCOL_UGI);
}

static bool has_input(void *context)
{
    const Reader *reader = context;
    return input_pending(reader->input);
}

static bool takes(void *context, const char *command)
{
    const Reader *reader = context;
    return input_take(reader->input, command);
}

static void write_reply(void *context, const char *text)
{
    FILE *replies = ((const Reader *)context)->replies;
    fputs(text, replies);
    fflush(replies);
}

bool serve(Session *session, Protocol protocol, FILE *commands, FILE *replies, Error *error)
{
    Reader reader = {input_open(commands, replies), protocol, replies};
    if (!reader.input)
        return FAIL_MEMORY(error);
    session->host = (Host){is_interrupted, has_input, write_reply, &reader, takes};
    Ugi ugi = {.session = session};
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
        if (first && after_prefix(words, "ugi") && !*skip_blanks(words + 3))
            reader.protocol = PROTOCOL_UGI;
        first &= !*words;
        if (reader.protocol == PROTOCOL_GTP)
            gtp_execute(session, &line, status == INPUT_TOO_LONG);
        else if (reader.protocol == PROTOCOL_UGI)
            ugi_execute(&ugi, &line, status == INPUT_TOO_LONG);
        else if (status == INPUT_LINE)
            nboard_execute(&nboard, &line);
        if (session->may_ponder && !session->has_quit)
            session_ponder(session);
    }
    session->has_quit = true;
    session->host = (Host){0};
    text_free(&line);
    ugi_free(&ugi);
    input_close(reader.input);
    return true;
}
