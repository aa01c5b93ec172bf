/* What can be won or saved by force, where a chain is a few dots from closing. */
#pragma once

#include "games/dots/field.h"

typedef enum {
    TACTIC_CAPTURE, /* It captures now. */
    TACTIC_FORK,    /* It makes threats that no one move answers. */
    TACTIC_LADDER,  /* It starts a run of threats that ends in a capture. */
    TACTIC_DEFENCE, /* It leaves the opponent the least to win by any of those. */
    TACTIC_CLOSE,   /* It decides a gap in a cycle, in the connection network's opinion. */
    TACTIC_BREAK,   /* Likewise in one of the opponent's. */
} TacticKind;

typedef struct {
    TacticKind kind;
    int point, gain; /* Dots won, or saved. */
} Tactic;

enum { MAX_TACTICS = 48 };

typedef struct {
    int count;
    Tactic items[MAX_TACTICS];
} Tactics;

/* Keeps the largest gains, in order. */
void add_tactic(Tactics *tactics, Tactic tactic);

typedef struct {
    int positions; /* That each ladder's reading may follow up, or the network judge. */
    bool (*is_exhausted)(void *context); /* Optional: asked between readings. */
    void *context;
} TacticsBudget;

static inline bool budget_lasts(TacticsBudget budget)
{
    return !budget.is_exhausted || !budget.is_exhausted(budget.context);
}

/* For `colour` to move, with forced captures; the largest gains first. The field is left as it
 * was. */
void find_tactics(Field *field, Colour colour, TacticsBudget budget, Tactics *tactics);
const char *tactic_name(TacticKind kind);
