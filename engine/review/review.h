/* A game with a verdict on each move. */
#pragma once

#include "games/records/record.h"
#include "search/player.h"

/* Scores are for the side that moved. */
typedef struct {
    double score, best_score;
    Text best; /* The best move, spelt. */
    bool exact;
} Verdict;

typedef struct {
    Record *record;
    int number;        /* Of the game in its file. */
    Verdict *verdicts; /* By turn; the one after the last is for the final position. */
} Review;

enum { WORST_MISTAKES = 5 };

static inline double loss_of(const Verdict *verdict)
{
    return verdict->best_score - verdict->score;
}

bool judge_game(Review *review, Player *player, int solved_moves, Error *error);
void review_free(Review *review);

/* The turns that lost most, the worst first. Returns how many. */
int worst_mistakes(const Review *review, int turns[WORST_MISTAKES]);

bool write_review_table(const Review *review, Text *out, Error *error);
bool write_review_json(const Review *review, Text *out, Error *error);
bool write_review_sgf(const Review *review, Text *out, Error *error);
bool write_review_page(const Review *review, Text *out, Error *error);
