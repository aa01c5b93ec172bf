#pragma once

#include "eval/dots/network/position.h"
#include "search/selfplay/self_play.h"

/* A training game for the network. Until that has learned something, the classic search plays it.
 */
bool play_network_game(const SelfPlay *job, Searcher *searcher, Text *samples, Error *error);

/* A game's careless moves come first, and teach nothing. After `longest` more it is cut off. */
typedef struct {
    int careless_moves, longest;
} GamePlan;

/* Draws a field, its rules and its first dots. Fields grow with the generation. */
GamePlan start_training_game(NetworkPosition *position, int generation, double polish_share,
                             Random *random);
