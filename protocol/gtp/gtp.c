#include "protocol/gtp/gtp.h"

#include <stdlib.h>

#include "protocol/gtp/command.h"
#include "protocol/input.h"
#include "support/parse.h"

enum { MAX_ID_DIGITS = 20 };

/* As the specification says: control characters and comments go, and tabs become spaces. */
static void preprocess(Text *line)
{
    size_t kept = 0;
    const char *start = skip_byte_order_mark(text_string(line));
    for (size_t at = (size_t)(start - text_string(line));
         at < line->length && line->data[at] != '#'; at++) {
        unsigned char letter = (unsigned char)line->data[at];
        if (letter == '\t' || (letter >= ' ' && letter != 127))
            line->data[kept++] = (char)(letter == '\t' ? ' ' : letter);
    }
    text_truncate(line, kept);
}

static bool is_id(const char *word)
{
    size_t digits = strspn(word, "0123456789");
    return !word[digits] && digits <= MAX_ID_DIGITS;
}

static bool run_words(const char *name, char *rest, Call *call)
{
    size_t capacity = 0;
    bool fits = true;
    for (char *word; fits && (word = next_word(&rest));) {
        fits = array_reserve(&call->words, &capacity, (size_t)call->count + 1, sizeof word);
        if (fits)
            call->words[call->count++] = word;
    }
    bool done = fits ? run_command(name, call) : FAIL_MEMORY(call->error);
    free(call->words);
    return done;
}

static void write_to_host(Session *session, Text *text)
{
    session->host.write(session->host.context,
                        text->failed ? "? out of memory\n\n" : text_string(text));
    while (text->length && text->data[text->length - 1] == '\n')
        text_truncate(text, text->length - 1);
    session_log(session, "> ", text_string(text));
    text_clear(text);
}

void call_flush(Call *call)
{
    if (!call->is_streaming)
        text_printf(call->reply, "=%s\n", call->id);
    call->is_streaming = true;
    if (call->reply->length)
        write_to_host(call->session, call->reply);
}

void gtp_execute(Session *session, Text *line, bool too_long)
{
    bool had_nul = line->length && memchr(line->data, '\0', line->length);
    char nothing[] = "";
    preprocess(line);
    char *rest = line->data ? line->data : nothing, *name = next_word(&rest);
    if (!name && !too_long)
        return;
    const char *id = name && is_id(name) ? name : "";
    name = *id ? next_word(&rest) : name;

    Text body = {0}, reply = {0};
    Error error;
    Call call = {.session = session, .reply = &body, .error = &error, .id = id};
    bool done = too_long ? FAIL(&error, "line too long: the limit is %d bytes", MAX_LINE_BYTES)
                : !name  ? FAIL(&error, "syntax error: an id with no command")
                         : run_words(name, rest, &call);
    while (body.length && body.data[body.length - 1] == '\n')
        text_truncate(&body, body.length - 1);
    if (call.is_streaming)
        text_printf(&reply, done && !body.length ? "\n" : "%s\n\n",
                    done ? text_string(&body) : error.text);
    else
        text_printf(&reply, "%c%s %s%s\n\n", done ? '=' : '?', id,
                    done ? text_string(&body) : error.text,
                    !done && had_nul ? " (the line had a NUL byte)" : "");
    write_to_host(session, &reply);
    text_free(&reply);
    text_free(&body);
}
