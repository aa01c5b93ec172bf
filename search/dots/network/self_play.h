#pragma once

#include "eval/dots/network/position.h"
#include "search/selfplay/self_play.h"

/* A training game for the network. Until that has learned something, the classic search plays it.
 */
bool play_network_game(const SelfPlay *job, Searcher *searcher, Text *samples, Error *error);

/* Draws a field, its rules and its first dots, and returns how many moves the game may last. Fields
 * grow with the generation, up to the `largest` side. */
int start_training_game(ForcedPosition *position, int generation, int largest, Random *random);
