/* A GTP command is a row. list_commands, known_command, help and the argument check all read the
 * same tables. */
#pragma once

#include "protocol/session.h"

typedef struct {
    Session *session;
    char **words; /* The arguments. */
    int count;
    Text *reply; /* Must hold no empty line. */
    Error *error;
    const char *id;
    bool is_streaming;
} Call;

typedef struct {
    const char *name;
    /* Each word is one argument; [brackets] make it optional, and "..." allows any more. */
    const char *arguments;
    const char *help;
    bool (*run)(Call *call); /* One that fails must have changed nothing. */
} Command;

typedef struct {
    const Command *commands;
    int count;

} CommandTable;

extern const CommandTable administration_commands, game_commands, clock_commands, record_commands,
    gogui_commands, katago_commands, analysis_commands, page_commands, study_commands;

const Command *command_at(int index); /* NULL past the last. */
const Command *find_command(const char *name);

bool run_command(const char *name, Call *call);

/* The arguments from the `first` on, with single spaces between: a file name, for instance. */
const char *call_rest(Call *call, int first);

/* Adds those arguments, if there are any, with each %XX turned into its byte. The second wants
 * UTF-8. */
bool call_bytes(Call *call, int first, Text *bytes);
bool call_text(Call *call, int first, Text *text);

/* For a reply that streams: the first call, with nothing in the reply yet, sends its heading, and
 * each later one its lines so far. */
void call_flush(Call *call);

/* The steps of genmove round the search: whether the colour may move, and naming and making the
 * move. */
bool call_check_turn(Call *call, Colour colour);
bool call_make_move(Call *call, Colour colour, Pv line, bool makes_it);

/* Makes the moves that the arguments list as pairs of a colour and a move. */
bool call_play_moves(Call *call, Game *game);

/* Clears the board, and places such pairs as its set-up. */
bool call_place_stones(Call *call);
/* Whether GoGui could show the board. */
bool call_fits_gogui(Call *call);
