/* A game with what a file says about it. A zeroed Record is empty. */
#pragma once

#include "games/game.h"

enum { MAX_RECORD_BYTES = 16 << 20 };

typedef struct {
    Text comment;
    double seconds, score; /* The score is the mover's own estimate. */
    bool has_seconds, has_score;
} Note;

/* Its texts are UTF-8. */
typedef struct {
    Game game;
    Text names[2], date, event, comment;
    Text result;    /* As SGF spells it, such as B+4 or W+R; empty if the file gave none. */
    double seconds; /* On each side's clock; 0 if there is none. */
    Note *notes;    /* By turn; there may be fewer than turns. */
    size_t note_count, note_capacity;
} Record;

/* The note of a turn, made if need be; NULL if memory ran out. */
Note *record_note(Record *record, int turn);
const Note *record_find_note(const Record *record, int turn); /* Blank if there is none. */

/* The file's result, or else that of a finished game, or else nothing. */
void record_add_result(const Record *record, Text *out);
void record_set_margin(Record *record, double black_lead);

/* Makes the next move, naming it if it is illegal. */
bool record_play(Record *record, Colour colour, const char *move, Error *error);

/* Whether a strictly alternating record needs a pass that the game left out before this turn. */
bool pass_comes_before(const Game *game, int turn);

void record_free(Record *record);
