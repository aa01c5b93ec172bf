/* cordon play: a game, or puzzles, for a person in the terminal. */
#pragma once

#include "games/records/reader.h"
#include "protocol/session.h"
#include "search/review/review.h"

typedef enum { PRACTICE_NONE, PRACTICE_MISTAKES, PRACTICE_ENDGAME } PracticeKind;

typedef struct {
    PracticeKind kind;
    Game resumed; /* The game that was in hand before, and the person's side in it. */
    Colour person;
    int asked, solved;

    Text path;
    RecordReader reader;
    Record record;
    Review review;
    int turns[WORST_MISTAKES], count, next;

    int moves_left;
    bool is_still_won;
    Random random;
} Practice;

typedef struct {
    Session *session;
    Colour person;
    bool coloured, is_manual;
    Game undone; /* The game before the last undo, for redo. */
    Practice practice;
} Console;

/* `hints` may be NULL. */
void show_board(const Console *console, const Analysis *hints);
/* Who types the next move. */
Colour console_mover(const Console *console);

bool start_practice(Console *console, const char *source, Error *error);
bool practise_move(Console *console, const char *move, Error *error);
bool next_puzzle(Console *console, Error *error);
void stop_practice(Console *console);
