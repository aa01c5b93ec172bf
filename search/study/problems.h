/* Problems: positions where one move is clearly best. A problem is a record whose set-up is the
 * position, and whose main line, if it has one, is the solution. */
#pragma once

#include "search/review/review.h"

/* Properties of a problem's root: its grade, and in a word what it asks for. */
#define PROBLEM_GRADE "XG"
#define PROBLEM_KIND "XK"

/* A position with no moves, or one whose moves are a solution. */
bool is_problem(const Record *record);
/* MOVE_NONE if the record states none. */
int solution_of(const Record *record);

typedef struct {
    Player *player;
    int wanted[PROBLEM_GRADES]; /* How many more of each grade. */
} ProblemFinder;

/* Makes a problem of the game's position, if it holds one of a wanted grade. If not, `problem`
 * stays empty. */
bool find_problem(ProblemFinder *finder, const Game *game, Record *problem, Error *error);

enum { REFUTATION_MOVES = 5 }; /* That are worth showing. */

typedef struct {
    bool is_right;
    Verdict verdict;
    Pv refutation; /* The opponent's best line after the move; empty if the game has ended. */
} Attempt;

/* Judges the game's last move. `solution` is the move that is known to be the only good one, or
 * MOVE_NONE. */
bool judge_attempt(Player *player, const Game *after, int solution, Attempt *attempt, Error *error);
