/* How long work tells its caller how far it is. A zeroed listener hears nothing. */
#pragma once

typedef struct {
    void (*report)(void *context, const char *stage, double done); /* `done` runs from 0 to 1. */
    void *context;
} ProgressListener;

static inline void progress_report(ProgressListener listener, const char *stage, double done)
{
    if (listener.report)
        listener.report(listener.context, stage, done);
}
