/* A fixed workload. With one thread its node count signs the search. */
#pragma once

#include "search/player.h"

/* Adds a line of the nodes, their rate, the time and the CPU path. The player's limits count if
 * they are a depth or nodes. */
bool run_bench(Player *player, const Rules *rules, Setup setup, Listener listener, Text *out,
               Error *error);
