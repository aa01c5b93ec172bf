/* The list of games. Each layer expands it: a game NAME supplies NAME_rules, NAME_module and
 * NAME_protocol. The first is the default. The tests add a third game through MORE_GAMES. */
#pragma once

#ifndef MORE_GAMES
#define MORE_GAMES(GAME)
#endif

#define EACH_GAME(GAME) GAME(reversi) GAME(dots) MORE_GAMES(GAME)
