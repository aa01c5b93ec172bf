/* Drives another engine through a game, over GTP, NBoard or UGI. After any failure the engine must
 * be stopped; the error says what it did, as in "crashed or exited". */
#pragma once

#include "protocol/protocols.h"
#include "search/clock.h"
#include "support/process/child.h"

#define NBOARD_GAME "reversi" /* The only one that its protocol knows. */

enum { MAX_PRELUDE = 64 };

/* What an engine is told once, after it has been started. */
typedef struct {
    char
        option[48]; /* If it is empty, `text` is a whole line, and otherwise that option's value. */
    const char *text;
} Prelude;

typedef struct {
    const char *command, *folder;
    Protocol protocol;
    Prelude prelude[MAX_PRELUDE];
    int prelude_count;
    Limits limits; /* Its depth, nodes and seconds are passed on. */
    TimeControl time_control;
    double timeout;   /* For any reply that is not on the clock. */
    bool needs_depth; /* Found by client_check: it thinks only once it has been given one. */
} EngineSpec;

/* What the engine said about its last move. */
typedef struct {
    double seconds; /* From the request to the move. */
    bool has_score;
    double score;
    int depth;
} MoveReport;

typedef struct {
    const EngineSpec *spec;
    Child child;
    Text reply, line;
    MoveReport report;
    Text options;          /* Those that a UGI engine has listed, each between line breaks. */
    const Rules *rules;    /* The game that it was last set to. */
    bool gives_verdicts;   /* It knows cordon-last-move. */
    bool moves_by_byoyomi; /* Its move-time goes as a clock of one move a period. */
    bool lacks_limit;      /* The last failure was that it cannot take one of its limits. */
} Client;

/* Starts the engine if it is not running, and brings it to the game's position. */
bool client_begin(Client *client, const Game *game, Error *error);
/* The same, and makes sure that it keeps to its limits. `spec` is the client's own. */
bool client_check(Client *client, EngineSpec *spec, const Game *game, Error *error);
/* Passes on a turn that the engine did not choose itself. */
bool client_tell(Client *client, const Game *game, int turn, Error *error);
/* Leaves the engine's move in `reply`. It may take `seconds`. */
bool client_ask(Client *client, const Game *game, Colour mover, const Clock *clock, double seconds,
                Error *error);
void client_stop(Client *client, bool politely);

typedef enum { ANSWER_FAULT, ANSWER_REFUSED, ANSWER_DONE } Answer;

/* Sends one GTP command. A refusal also fills `error`. */
Answer client_command(Client *client, Error *error, const char *format, ...) PRINTF_LIKE(3, 4);
/* Whether that answer will do: a refusal does if the engine does not know `command` at all. */
bool client_accepts(Client *client, Answer answer, const char *command);

/* The protocols. */
bool gtp_client_begin(Client *client, const Game *game, Error *error);
bool gtp_client_ask(Client *client, Colour mover, const Clock *clock, double seconds, Error *error);
bool nboard_client_begin(Client *client, bool is_fresh, Error *error);
bool nboard_client_check(Client *client, EngineSpec *spec, const Game *game, Error *error);
bool nboard_client_ask(Client *client, const Game *game, const Clock *clock, double seconds,
                       Error *error);
bool ugi_client_begin(Client *client, const Game *game, bool is_fresh, Error *error);
bool ugi_client_ask(Client *client, const Game *game, const Clock *clock, double seconds,
                    Error *error);
