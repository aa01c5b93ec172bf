/* What a host or a person has set up and played so far. Every protocol works on one of these. */
#pragma once

#include <stdio.h>

#include "search/player.h"

#define CORDON_VERSION "0.1.0"

typedef struct {
    Game game;
    /* The rule options of the games that are not in hand, by rules_index. */
    uint8_t rule_options[MAX_LISTED_GAMES][MAX_RULE_OPTIONS];
    Player player;
    TimeControl time_control;
    Clock clocks[2];

    Text name, book_source, eval_source, log_path;
    int threads, table_mebibytes;
    bool ponders, verbose;
    bool force; /* Outputs may replace any file. */
    FILE *log;

    /* How the host writes, so that replies can match. */
    bool sized_as_go, numbers_players;
    bool host_is_gogui; /* It knows no `ground`, so a pass stands for that. */

    /* Asked during a search, by whoever reads the input. May be NULL. */
    bool (*interrupted)(void *context);
    void *interrupt_context;
    bool may_ponder, has_quit;
} Session;

bool session_start(Session *session, Error *error);
void session_free(Session *session);

/* The setup in use, from the usual starting position. */
Setup session_cleared_setup(const Session *session);

/* These begin a new game: the clocks start again and earlier searches are forgotten. */
bool session_restart(Session *session, const Setup *setup, Error *error);
bool session_switch_game(Session *session, const char *name, Error *error);
void session_adopt(Session *session, Game *game); /* Takes the game over. */

/* Starts both clocks again, under a new control. */
void session_set_clocks(Session *session, TimeControl control);

/* Replays the game so far under another komi or other rules. */
bool session_change_setup(Session *session, const Setup *setup, Error *error);

/* One of Setup.options, for any game. */
int session_rule_option(const Session *session, const Rules *rules, int index);
bool session_set_rule_option(Session *session, const Rules *rules, int index, int value,
                             Error *error);

Spelling session_spelling(const Session *session);

/* Chooses a move under the mover's clock, and charges it if `charged`. The game is unchanged. */
bool session_choose(Session *session, Colour mover, bool charged, Pv *line, Error *error);
/* The best `lines` moves, within the limits set for one move. */
bool session_analyze(Session *session, Colour mover, int lines, Analysis *analysis, Error *error);
/* Searches the position until `interrupted` says so, for the sake of the table. */
void session_ponder(Session *session, bool (*interrupted)(void *context), void *context);

Listener session_listener(Session *session);

/* Adds a line's moves, each after a space. */
void session_add_pv(const Session *session, Colour mover, const Pv *line, Text *out);

/* Writes to the log file, and to stderr if verbose. */
void session_log(Session *session, const char *prefix, const char *text);
