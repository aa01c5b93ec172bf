/* One line of moves as people type them. Its words stand between blanks or punctuation:
 *
 *   line  = [name] (moves | number)... [name] [comment]
 *   moves = squares or passes, perhaps run together, perhaps after a number: "f5d6c3", "12.pass"
 *   name  = any other words: "Tiger:", "Game #2"
 *
 * A comment starts with '%', or with a '#' that no digit follows. */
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
    short numbers[MAX_TYPED_MOVES];     /* The one that stands just before each move, or 0. */
    bool is_spaced;                     /* No two moves are run together. */
    bool has_number;                    /* Before any name. */
    Span name;                          /* The words before the moves, or else those after. */
    Span fault; /* Where the moves stop making sense; its start is NULL if they don't. */
} TypedLine;

/* Reads up to the end of the line, or to a comment. */
TypedLine read_typed_line(const char *line);
