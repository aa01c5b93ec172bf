/* One line of moves as people type them: "f5d6c3", "2. C3 D3", "Tiger: f5 d6 c3", "f5d6c3  Tiger".
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { MAX_TYPED_MOVES = 130 };

typedef struct {
    const char *start;
    size_t length;
} Span;

typedef struct {
    int count;
    signed char moves[MAX_TYPED_MOVES]; /* Squares, or MOVE_PASS. */
    int number;                         /* The one before the first move, or 0. */
    bool is_spaced;                     /* No two moves are run together. */
    Span name;                          /* The words before the moves, or else those after. */
    Span fault; /* Where the moves stop making sense; its start is NULL if they don't. */
} TypedLine;

/* Reads up to the end of the line, or to a comment. */
TypedLine read_typed_line(const char *line);
