/* A game with what a file says about it. A zeroed Record is empty. */
#pragma once

#include "games/game.h"

enum { MAX_RECORD_BYTES = 16 << 20 };

typedef struct {
    Text comment;
    Text remark;           /* Added since the record was read. It is written after the comment. */
    double seconds, score; /* The score is the mover's own estimate, from a search to `depth`. */
    bool has_seconds, has_score;
    int depth; /* 0 if it is unknown. */
    int node;  /* That the move had in SGF's main line, counted from 1; or 0. */
} Note;

/* Its texts are UTF-8. */
typedef struct {
    Game game;
    Text names[2], date, event, comment;
    Text result;       /* As SGF spells it, such as B+4 or W+R; empty if the file gave none. */
    double seconds[2]; /* On each side's clock at the start; 0 if there is none. */
    Note *notes;       /* By turn; there may be fewer than turns. */
    size_t note_count, note_capacity;

    /* The bytes that it was read from. Written in the same format, it keeps all that they hold, so
     * set the format to NULL after changing anything but a note's remark and score. */
    const Format *origin_format;
    Text origin;
    int most_turns; /* See RecordReader. */
} Record;

/* The note of a turn, made if need be; NULL if memory ran out. */
Note *record_note(Record *record, int turn);
const Note *record_find_note(const Record *record, int turn); /* Blank if there is none. */

/* The file's result, or else that of a finished game, or else nothing. */
void record_add_result(const Record *record, Text *out);
void record_set_margin(Record *record, double black_lead);

/* That result, taken apart. */
typedef struct {
    bool is_known, has_margin;
    int sign;          /* 1 if Black won, -1 if White did. */
    double black_lead; /* If it has a margin. */
    char reason;       /* Otherwise: R, T or F, or another letter, or NUL. */
} Result;

Result record_result(const Record *record);

/* Makes the next move, naming it if it is illegal. */
bool record_play(Record *record, Colour colour, const char *move, Error *error);

void record_free(Record *record);
