/* Drives another engine through a game, over GTP or NBoard. After any failure the engine must be
 * stopped; the error says what it did, as in "crashed or exited". */
#pragma once

#include "search/clock.h"
#include "support/process/child.h"

#define NBOARD_GAME "reversi" /* The only one that its protocol knows. */

typedef struct {
    const char *command, *folder;
    bool speaks_nboard;
    Limits limits; /* Its depth, nodes and seconds are passed on. */
    TimeControl time_control;
    double timeout; /* For any reply that is not on the clock. */
} EngineSpec;

typedef struct {
    const EngineSpec *spec;
    Child child;
    Text reply, line;
    const Rules *rules; /* The game that it was last set to. */
} Client;

/* Starts the engine if it is not running, and brings it to the game's position. */
bool client_begin(Client *client, const Game *game, Error *error);
typedef enum { ANSWER_FAULT, ANSWER_REFUSED, ANSWER_DONE } Answer;

/* Sends one GTP command. A refusal also fills `error`. */
Answer client_command(Client *client, Error *error, const char *format, ...) PRINTF_LIKE(3, 4);
/* Passes on a turn that the engine did not choose itself. */
bool client_tell(Client *client, const Game *game, int turn, Error *error);
/* Leaves the engine's move in `reply`. It may take `seconds`. */
bool client_ask(Client *client, const Game *game, Colour mover, const Clock *clock, double seconds,
                Error *error);
void client_stop(Client *client, bool politely);
