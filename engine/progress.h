/* A progress line on stderr, shown only when that is a terminal. */
#pragma once

#include "support/progress.h"

typedef struct {
    const char *label;
    double started, shown;
    const char *detail; /* For the listener; may be NULL. */
} Progress;

Progress progress_start(const char *label);
/* `done` runs from 0 to 1. `detail` may be NULL. */
void progress_show(Progress *progress, double done, const char *detail);
/* The same for work in the layers below, which names its own stages. */
ProgressListener progress_listener(Progress *progress);
void progress_erase(void);
