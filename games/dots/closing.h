/* Closing chains by Polish rules. An enclosed dot lives until its chain is closed, and closing
 * forfeits the half points inside. So a chain is closed only if that costs nothing, or if the enemy
 * threatens to break it: otherwise it can be closed just as well with the next move. */
#pragma once

#include "games/dots/field.h"

/* A walled region, which its owner could close. */
typedef struct {
    int seed;       /* Its first point. */
    int prey, cost; /* What the enemy holds inside its chain, and the free points there. */
    int length;     /* Of the chain. */
} Closing;

/* A choice names no more than this many threatened regions. */
enum { MOST_CLOSINGS = 12 };

/* Lists the regions that the enemy could break with one dot or with none, and that cost something
 * to close: those that a choice decides. The most prey comes first. */
int list_closings(const Field *field, Colour colour, Closing closings[MOST_CLOSINGS]);

/* Choice 0 closes each of those that has prey. Choice 1 + mask closes those whose bits are set. */
static inline int closing_choice(unsigned mask)
{
    return 1 + (int)mask;
}

/* Closes what costs nothing and what the choice names, as part of the last step, and returns how
 * many chains that makes. `visit` may be NULL. */
typedef void ChainVisitor(void *context, const Chain *chain);
int close_chosen(Field *field, Colour colour, int choice, ChainVisitor *visit, void *context);

/* Shows `visit` every walled region, threatened or not. */
typedef void ClosingVisitor(void *context, const Closing *closing, const Chain *chain,
                            bool is_threatened);
void each_closing(const Field *field, Colour colour, ClosingVisitor *visit, void *context);

/* These two give a field that can be judged as if captures were forced, with its houses marked.
 * They cannot be undone. The first captures every enclosed dot, the mover's captures first. The
 * second leaves out the regions that are threatened. */
void settle_enclosures(Field *field, Colour mover);
void settle_safe_enclosures(Field *field);
