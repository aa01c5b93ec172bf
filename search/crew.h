/* Shares many small searches out among a player's threads, by position. That scales better than
 * having all threads search each of them. */
#pragma once

#include "search/player.h"

/* A zeroed Crew is ready. Each thread's searcher is made when it is first needed. */
typedef struct {
    Searcher *searchers;
    int size;
} Crew;

/* Called on the thread that searched. `analysis` is NULL after a failure. */
typedef void CrewReport(void *context, int number, const Analysis *analysis, const Error *error);

/* Searches each game's position with the player's evaluation. They are all of one kind of game. */
bool crew_search(Crew *crew, Player *player, const Game *games, int count, Limits limits,
                 CrewReport *report, void *context, Error *error);
void crew_free(Crew *crew);
