/* Points where one dot closes a chain. */
#pragma once

#include "games/dots/field.h"

enum { MAX_CLOSURES = 12 };

typedef struct {
    int16_t point, gain; /* A gain of 0 makes a house. */
} Closure;

/* When it is full, the smallest gains give way. */
typedef struct {
    int count;
    Closure items[MAX_CLOSURES];
} Closures;

/* The free points of a row where a dot of `colour` would have two or more arcs. */
static inline uint64_t junctions_in_row(const Field *field, Colour colour, int y)
{
    const uint64_t *row = &field->held[colour].row[y];
    uint64_t north = row[-1], south = row[1], east = row[0] >> 1, west = row[0] << 1;
    uint64_t a = ~east & (north | north >> 1), b = ~south & (east | south >> 1);
    uint64_t c = ~west & (south | south << 1), d = ~north & (west | north << 1);
    return ((a & b) | (c & d) | ((a | b) & (c | d))) & field_free_row(field, y);
}

/* Sets the field's rows. Returns a bit for each row that has any. */
uint64_t find_junctions(const Field *field, Colour colour, Points *junctions);

void find_closures(const Field *field, Colour colour, Closures *closures);

/* Adds the closures that the last step, a dot of `colour` that captured nothing, has made. */
void add_new_closures(const Field *field, Colour colour, Closures *closures);

/* The one that gains most; its gain is 0 if none captures. */
Closure best_closure(const Closures *closures);
