/* Chooses moves as the settings say: from the book, or by a search under a level and a clock. */
#pragma once

#include "search/book/book.h"
#include "search/clock.h"
#include "search/searcher.h"

typedef struct {
    Searcher searcher;
    Evaluation usual[MAX_LISTED_GAMES];
    Evaluation evaluation; /* These two stand in for the defaults of the game that they fit. */
    Book book;
    bool uses_book;
    double book_loss, lag;
    double least_seconds; /* What a search has lately taken when it was given no time. */
    double speed; /* Of its recent searches in nodes a second, where a module has depth_within; or
                     0. */
    Limits limits;
    int level;
    int contempt;   /* What Black takes a level book move to be worth, in discs or dots. */
    uint64_t games; /* Varies the random choices from game to game. */
} Player;

bool player_start(Player *player, size_t table_mebibytes, Error *error);
void player_new_game(Player *player);
void player_free(Player *player);
/* The same draws for the same seed, and other ones in each new game. */
Random player_random(const Player *player);

/* The one that it plays this game with. */
const SearchModule *player_module(const Player *player, const Rules *rules);
const Evaluation *player_evaluation(Player *player, const Rules *rules);
/* A view of the book that applies to this game, which must not be freed. */
Book player_book(const Player *player, const Rules *rules);
/* A search with the player's evaluation, within exactly these limits. */
bool player_search(Player *player, const Game *game, Colour mover, Limits limits, Listener listener,
                   Analysis *analysis, Error *error);

/* The player's own limits; about a second if it has none. */
Limits player_limits(const Player *player);

/* `clock` may be NULL. The line is a pass if the mover has no move. */
bool player_choose(Player *player, const Game *game, Colour mover, const Clock *clock,
                   Listener listener, Pv *line, Error *error);
