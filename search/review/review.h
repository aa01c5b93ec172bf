/* Judging the moves of a game. */
#pragma once

#include "games/records/record.h"
#include "search/player.h"
#include "support/progress.h"

typedef struct {
    int move;
    double score;
} ScoredMove;

/* Scores and winning chances are for the side that moved. */
typedef struct {
    Colour mover;
    double score, best_score, chance, best_chance;
    bool exact; /* Both scores are. */
    Pv best;
    int candidate_count;
    ScoredMove candidates[MAX_LINES]; /* Best first. */
    uint8_t *losses; /* If they were wanted and are known: each cell's stone's chance of being lost,
                        in 255ths. */
} Verdict;

static inline double loss_of(const Verdict *verdict)
{
    return verdict->best_score - verdict->score;
}

/* Mistakes rank by the winning chance that they lose. The score settles near ties. */
static inline double gravity_of(const Verdict *verdict)
{
    return verdict->best_chance - verdict->chance + loss_of(verdict) / 500;
}

typedef struct {
    Searcher *searcher;
    const Evaluation *evaluation;
    Limits limits;
    int solved_moves;  /* So many last moves are searched to the end, */
    int checked_moves; /* and so many where one seems to be a mistake. */
    bool wants_losses;
    Listener listener;
} Reviewer;

/* With the player's limits, or else the game's own for reviews. `solved_moves` is -1 for its own
 * too. */
Reviewer reviewer_for(Player *player, const Rules *rules, int solved_moves);

/* Judges one turn; the one after the last is the final position. `later` is the next turn's
 * verdict, or NULL. */
bool judge_turn(const Reviewer *reviewer, const Game *whole, int turn, const Verdict *later,
                Verdict *verdict, Error *error);
/* As Verdict.losses; NULL if the analysis has none. The caller frees it. */
uint8_t *losses_of_stones(const Game *game, const Analysis *analysis);
void verdict_free(Verdict *verdict);

typedef enum { BOTH_COLOURS, ONLY_BLACK, ONLY_WHITE } Sides;

typedef struct {
    Record *record;
    int number;        /* Of the game in its file. */
    Verdict *verdicts; /* By turn, and one more. */
    Sides only;        /* Whose moves are reported. */
} Review;

static inline bool is_judged(const Review *review, int turn)
{
    return review->only !=
           (review->record->game.turns[turn].colour == BLACK ? ONLY_WHITE : ONLY_BLACK);
}

bool judge_game(Review *review, const Reviewer *reviewer, ProgressListener progress, Error *error);
void review_free(Review *review);

enum { WORST_MISTAKES = 5 };

bool is_mistake(const Verdict *verdict);
/* The gravest, worst first. Returns how many. */
int worst_mistakes(const Review *review, int turns[WORST_MISTAKES]);
