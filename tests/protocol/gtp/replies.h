#pragma once

#include "protocol/gtp/gtp.h"

static inline void gather_reply(void *reply, const char *text)
{
    text_add(reply, text);
}

/* A command always waits, so that live analysis ends. */
static inline bool has_more(void *reply)
{
    return reply;
}

static inline void execute_line(Session *session, Text *line, Text *reply)
{
    session->host = (Host){.has_input = has_more, .write = gather_reply, .context = reply};
    gtp_execute(session, line, false);
}
