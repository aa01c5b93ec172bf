/* One game between two engines, under cordon's own rules. */
#pragma once

#include "engine/match/tournament.h"
#include "games/records/record.h"
#include "protocol/client/client.h"

typedef struct {
    double adjudicate;  /* A judged lead that ends the game; 0 for none. */
    double time_margin; /* How far a clock may be overdrawn. */
    bool fill_on_pass;  /* A pass fills a neutral point, or ends the game if there is none. */
    bool auto_ground;   /* A side that would win by grounding does so. */
} Conditions;

/* Plays on from the record's game, and fills in the rest of the record. An engine that is at fault
 * loses and is stopped. `judge` searches for adjudication. */
Outcome referee_game(const Conditions *conditions, Client *players[2], Player *judge,
                     Record *record);
