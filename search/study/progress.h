/* What a player knows of a repertoire. It goes by positions, so it outlasts any edit of the lines.
 * docs/formats.md specifies its text. A zeroed DrillProgress knows nothing. */
#pragma once

#include <stdint.h>

#include "support/text.h"

typedef struct {
    uint64_t key;
    int streak; /* Right answers in a row. */
    int due;    /* The number of lines drilled at which it should be asked again. */
} Card;

typedef struct {
    int lines;   /* Drilled so far. */
    Card *cards; /* In order of their keys. */
    size_t count, capacity;
} DrillProgress;

/* For a position that was never asked, it is due after the mistakes and before all else. */
Card card_for(const DrillProgress *progress, uint64_t key);
bool note_answer(DrillProgress *progress, uint64_t key, bool is_right, Error *error);

/* An empty text is no progress yet. */
bool read_drill_progress(DrillProgress *progress, const char *text, Error *error);
void write_drill_progress(const DrillProgress *progress, Text *out);
void drill_progress_free(DrillProgress *progress);
