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
    gogui_commands, katago_commands;

const Command *command_at(int index); /* NULL past the last. */
const Command *find_command(const char *name);

bool run_command(const char *name, Call *call);

/* The arguments from the `first` on, with single spaces between: a file name, for instance. */
const char *call_rest(Call *call, int first);

/* Makes the moves that the arguments list as pairs of a colour and a move. */
bool call_play_moves(Call *call, Game *game);

/* Whether GoGui could show the board. */
bool call_fits_gogui(Call *call);
