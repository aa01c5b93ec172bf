/* A game as a file has it: a tree of moves, with all that is said about them, as UTF-8. A zeroed
 * Record is empty. */
#pragma once

#include "games/records/lines.h"

enum { MAX_RECORD_BYTES = 16 << 20 };

/* A game that is only a line of moves need not pay for nodes. So `game` may be ahead of the tree,
 * until record_complete makes up for that. */
typedef struct {
    Game game; /* The main line. */
    GameTree tree;
    Path path; /* Of `game`. */

    /* The bytes that it was read from, which serve for that format until the tree is edited. */
    const Format *origin_format;
    Text origin;
    Text warning; /* What is amiss with a record that could be read all the same. */

    /* What its reader may leave out: see RecordReader. */
    bool wants_main_line;
    int most_turns;
} Record;

/* A property of the root, such as PB, DT or C; "" if there is none. */
const char *record_get(const Record *record, const char *name);
const char *record_name(const Record *record, Colour colour);
/* 0 if its date has none. */
int record_year(const Record *record);
/* On a side's clock at the start; 0 if there is none. */
double record_seconds(const Record *record, Colour colour);
void record_set_seconds(Record *record, const double seconds[2]);

/* The file's result, or else that of a finished game, or else nothing. */
void record_add_result(const Record *record, Text *out);
void record_set_margin(Record *record, double black_lead);

/* A result, taken apart. */
typedef struct {
    bool is_known, has_margin;
    int sign;          /* 1 if Black won, -1 if White did. */
    double black_lead; /* If it has a margin. */
    char reason;       /* Otherwise: R, T or F, or another letter, or NUL. */
} Result;

Result read_result(const char *text);
Result record_result(const Record *record);

/* What a player or a host measured of a move. */
typedef struct {
    double seconds, score; /* The score is the mover's own estimate, from a search to `depth`. */
    bool has_seconds, has_score;
    int depth; /* 0 if it is unknown. */
} Note;

/* The node that a turn of the main line made; -1 if it made none, or none yet. */
int record_node(const Record *record, int turn);
Note record_note(const Record *record, int turn);
const char *record_comment(const Record *record, int turn);
/* Sets what the note has. Returns the turn's node, or -1. */
int record_set_note(Record *record, int turn, Note note);

/* Makes the next move, naming it if it is illegal. */
bool play_numbered(Game *game, Colour colour, const char *move, Error *error);

/* Puts the game's start and all its turns into the tree. */
bool record_complete(Record *record, Error *error);
/* Plays the main line anew, after a change to the tree. */
bool record_refresh(Record *record, Error *error);
bool record_has_variations(const Record *record);

/* Shows `visit` the main line, and then each variation from the start of the game. Those that
 * differ only after `most_turns` turns, if that is not 0, count as one. */
typedef bool LineVisitor(void *context, const Game *line, bool is_main, Error *error);
bool record_each_line(const Record *record, int most_turns, LineVisitor *visit, void *context,
                      Error *error);

void record_free(Record *record);
