/* How each host's GTP differs from cordon's own. Hosts do not say who they are, so the setting
 * `host` names one, or else the first command that only one of them sends does. */
#pragma once

#include "games/game.h"

typedef struct {
    const char *name;
    const char *gives_away;  /* The commands, or their family, that show it, between spaces. */
    bool knows_only_go;      /* It reads Go's points, and a pass stands for grounding. */
    bool numbers_players;    /* It calls them P1 and P2, and knows no pass. */
    bool sends_go_komi;      /* Unasked, so its komi is ignored. */
    const char *engine_name; /* What it must hear, if it is named by the setting; or NULL. */
} Dialect;

extern const Dialect plain_dialect;

const Dialect *dialect_named(const char *name, Error *error);
/* The dialect that a command shows the host to speak, or `known` if it shows nothing new.
 * `argument` is its first, or NULL. */
const Dialect *dialect_after(const Dialect *known, const char *command, const char *argument);

/* The move that a host's word means in this game, and the word that it expects for a move. Neither
 * changes a point. */
const char *dialect_read_move(const Dialect *dialect, const Game *game, const char *word);
int dialect_shown_move(const Dialect *dialect, const Game *game, int move);
