#pragma once

#include "search/dots/network/leaf.h"
#include "search/selfplay/self_play.h"

/* A training game for the network. Until that has learned something, the classic search plays it.
 */
bool play_network_game(const SelfPlay *job, Searcher *searcher, Text *samples, Error *error);
/* The same with a teacher's judgement, unless that is NULL. */
bool play_taught_game(const SelfPlay *job, const Teacher *teacher, Searcher *searcher,
                      Text *samples, Error *error);

/* A game's careless moves come first, and teach nothing. After `longest` more it is cut off. */
typedef struct {
    int careless_moves, longest;
} GamePlan;

/* Draws a field, its rules and its first dots. Fields grow with the generation, up to the `largest`
 * side. */
GamePlan start_training_game(ForcedPosition *position, int generation, int largest,
                             double polish_share, Random *random);
