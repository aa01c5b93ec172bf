/* Stage 6: what each cycle costs and gains, and their order. A zeroed list is empty. */
#pragma once

#include "games/dots/field.h"

typedef struct {
    int needed, gain; /* Moves still to make, and the enemy dots that they capture. */
    double value; /* The gain, discounted for the moves needed and raised by the progress made. */
    int length;
    size_t first;  /* Where its points start in the list's pool. */
    uint64_t prey; /* A key of the dots inside. */
} Enclosure;

typedef struct {
    Enclosure *items;
    int16_t *pool;
    size_t count, capacity, pool_count, pool_capacity;
    bool failed; /* Memory ran out. */
} Enclosures;

static inline const int16_t *enclosure_points(const Enclosures *list, const Enclosure *enclosure)
{
    return list->pool + enclosure->first;
}

/* Adds a cycle if playing its missing points, in the order listed, really captures. With `forced`
 * captures that is tried out on `field`, which is left as it was. False if it does not. */
bool add_enclosure(Enclosures *list, Field *field, Colour attacker, bool forced,
                   const Chain *cycle);

/* Keeps the cheapest cycle round each set of dots, best first. */
void rank_enclosures(Enclosures *list);
void free_enclosures(Enclosures *list);
