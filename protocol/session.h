/* What a host or a person has set up and played so far. Every protocol works on one of these. */
#pragma once

#include <stdio.h>

#include "games/records/save.h"
#include "protocol/hosts/dialect.h"
#include "search/player.h"
#include "search/study/drill.h"

#define CORDON_VERSION "0.2.0"

/* Whoever sends the commands. Each part may be NULL. */
typedef struct {
    bool (*interrupts)(void *context); /* The command in hand should be cut short. */
    bool (*has_input)(void *context);  /* Another command is waiting. */
    void (*write)(void *context, const char *text);
    void *context;
    bool (*takes)(void *context, const char *command); /* That one was waiting, and is now read. */
} Host;

/* The record that the game in hand is a line of. session_tree.h keeps it up with the game. */
typedef struct {
    Record record; /* It has no rules until it is first needed. */
    Path path;     /* To the position in hand. */
    RecordSource source;
    bool is_loaded; /* Its main line stays, whatever is played. */
    bool is_wanted; /* It was loaded or worked on. If not, only the line in hand is written out. */
} SessionTree;

void session_tree_free(SessionTree *tree);

typedef struct {
    Game game; /* What the path leads to. */
    SessionTree tree;
    /* The rule options of the games that are not in hand, by rules_index. */
    uint8_t rule_options[MAX_LISTED_GAMES][MAX_RULE_OPTIONS];
    Player player;
    TimeControl time_control;
    Clock clocks[2];

    Text name, book_source, eval_source, log_path, encoding;
    int threads;
    bool ponders, verbose;
    double resign_at;        /* The deficit at which genmove resigns; 0 for never. */
    Pv last_choice;          /* Of the last genmove; its depth is 0 if it had no score. */
    uint64_t kata_limits[2]; /* maxVisits and maxPlayouts, as a host has set them. */
    bool force;              /* Outputs may replace any file. */
    FILE *log;
    Text fed; /* A file that a host with no files has sent. */
    Drill drill;

    /* How the host writes, so that replies can match. */
    const Dialect *dialect;
    bool sized_as_go;

    Host host;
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
/* Starts a new game from a random opening that is about even. */
bool session_open_randomly(Session *session, Error *error);

/* Starts both clocks again, under a new control. */
void session_set_clocks(Session *session, TimeControl control);

/* Replays the game so far under another komi or other rules. */
bool session_change_setup(Session *session, const Setup *setup, Error *error);

/* One of Setup.options, for any game. */
int session_rule_option(const Session *session, const Rules *rules, int index);
bool session_set_rule_option(Session *session, const Rules *rules, int index, int value,
                             Error *error);

/* How the records that the host or the person names are read. */
Reading session_reading(const Session *session);

/* The dialect that replies are in. Go hosts are taken for what they are only on a board of theirs.
 */
const Dialect *session_dialect(const Session *session);
Spelling session_spelling(const Session *session);

/* Chooses a move under the mover's clock, and charges it if `charged`. The game is unchanged. */
bool session_choose(Session *session, Colour mover, bool charged, Listener listener, Pv *line,
                    Error *error);
bool session_resigns(const Session *session, const Pv *line);
/* The best `lines` moves, within the limits set for one move. */
bool session_analyze(Session *session, Colour mover, int lines, Analysis *analysis, Error *error);
/* Searches the position until the host has a command, for the sake of the table. */
void session_ponder(Session *session);
bool session_is_interrupted(void *session);

/* For work that is no search: it is over at an interrupt, or when the time for one move is gone. */
typedef struct {
    Session *session;
    double end;
} Deadline;

Deadline session_deadline(Session *session);
bool deadline_has_passed(void *deadline);

Listener session_listener(Session *session);

/* Adds a line's moves, each after a space. Those after the first are named by their points alone.
 */
void session_add_pv(const Session *session, Colour mover, const Pv *line, Text *out);

/* Writes to the log file, and to stderr if verbose. */
void session_log(Session *session, const char *prefix, const char *text);
