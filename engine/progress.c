#include "engine/progress.h"

#include "support/system.h"

enum { BAR_WIDTH = 20 };

Progress progress_start(const char *label)
{
    return (Progress){.label = label, .started = system_seconds()};
}

void progress_show(Progress *progress, double done, const char *detail)
{
    double now = system_seconds();
    if (now - progress->shown < 0.1 || done <= 0 || !system_is_terminal(stderr))
        return;
    progress->shown = now;
    long left = (long)((now - progress->started) * (1 - done) / done);
    fprintf(stderr, "\r%s [%-*.*s] %3.0f%%  %ld:%02ld left  %s\033[K", progress->label, BAR_WIDTH,
            (int)(done * BAR_WIDTH), "####################", 100 * done, left / 60, left % 60,
            detail ? detail : "");
}

static void show_stage(void *context, const char *stage, double done)
{
    Progress *progress = context;
    if (progress->label != stage)
        *progress = (Progress){stage, system_seconds(), 0, progress->detail};
    if (done < 1) {
        progress_show(progress, done, progress->detail);
    } else {
        progress_erase();
        progress->label = NULL;
    }
}

ProgressListener progress_listener(Progress *progress)
{
    return (ProgressListener){show_stage, progress};
}

void progress_erase(void)
{
    if (system_is_terminal(stderr))
        fputs("\r\033[K", stderr);
}
