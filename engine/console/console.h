/* cordon play: games, puzzles and drills for a person in the terminal. */
#pragma once

#include "protocol/session_tree.h"
#include "search/review/player_filter.h"
#include "search/study/drill.h"

typedef struct Console Console;

typedef struct {
    const char *name;
    bool (*run)(Console *console, const char *rest, Error *error);
    bool suits_exercises;
} ConsoleCommand;

/* Each ends with a row of zeros. */
extern const ConsoleCommand game_console_commands[], tree_console_commands[],
    study_console_commands[], exercise_console_commands[];

/* Puzzles, endgames or a drill. */
typedef struct {
    bool (*next)(Console *console, Error *error);
    bool (*answer)(Console *console, const char *move, Error *error);
    bool (*reveal)(Console *console, Error *error);
    void (*free)(void *state);
} ExerciseKind;

typedef struct {
    const ExerciseKind *kind; /* NULL while there is none. */
    void *state;
    SetAside game; /* The one that was in hand before, and the person's side in it. */
    Colour person;
    int asked, solved;
} Exercise;

struct Console {
    Session *session;
    Colour person;
    bool coloured, is_manual;
    const char *asked_colour, *asked_player; /* By the flags; either may be NULL. */
    int redo_node;                           /* Where the moves that were taken back led. */
    double turn_started;
    Text pasted;   /* The lines of a diagram so far. */
    Text explored; /* The files that were explored last. */
    Exercise exercise;
};

/* `hints` may be NULL. */
void show_board(Console *console, const Analysis *hints);
/* Who types the next move. */
Colour console_mover(const Console *console);
/* The engine moves, and forced passes are made, until the person has a move or the game ends. */
bool advance(Console *console, Error *error);
/* Charges the person for the time since their turn began. False if their flag fell. */
bool charge_person(Console *console);
bool is_lost_on_time(const Console *console);

/* A move, a transcript, or a record on one line. */
bool make_moves(Console *console, const char *line, Error *error);
/* Whether the line belongs to a pasted diagram, which is set up as soon as it is whole. */
bool take_pasted_line(Console *console, const char *line);

/* Takes the state over, even if it fails. */
bool begin_exercise(Console *console, const ExerciseKind *kind, void *state, Error *error);
void end_exercise(Console *console);
/* Cuts "FILE WORDS" after the longest start that names a file, and returns the words. */
const char *split_file_name(const char *line, Text *path);

bool start_puzzles(Console *console, const char *source, Error *error);
bool start_endgames(Console *console, const char *empties, Error *error);
bool start_drill(Console *console, const char *source, Error *error);
