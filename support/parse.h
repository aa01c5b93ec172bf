/* Words and numbers as people and hosts write them. `what` names the value in an error. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "support/text.h"

bool same_word(const char *a, const char *b); /* In any letter case. */
/* What follows `prefix` in `text`, in any letter case; NULL if it does not start so. */
const char *after_prefix(const char *text, const char *prefix);
bool mentions(const char *text, const char *word); /* Anywhere, in any letter case. */
/* Adds UTF-8 in a form that is the same for any letter case, in any script. It is only for
 * comparing. */
void add_folded(const char *text, Text *out);

static inline bool is_blank(char letter)
{
    return letter == ' ' || (letter >= '\t' && letter <= '\r');
}

static inline bool is_digit(char letter)
{
    return letter >= '0' && letter <= '9';
}

static inline char lower_case(char letter)
{
    return (char)(letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter);
}

static inline char upper_case(char letter)
{
    return (char)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
}

const char *skip_blanks(const char *string);
const char *skip_byte_order_mark(const char *string);

/* Cuts the next blank-separated word out of `*cursor`; NULL when none is left. */
char *next_word(char **cursor);

/* A word such as "39:32", cut at its first separator. An overlong first part is cut short, and
 * marked so that it reads as no number. */
typedef struct {
    char first[48];
    const char *second; /* NULL if there is no separator. */
} Halves;

Halves split_word(const char *word, const char *separators);

/* On failure these leave `*value` alone. */
bool parse_int64(const char *word, const char *what, int64_t low, int64_t high, int64_t *value,
                 Error *error);
bool parse_int(const char *word, const char *what, int low, int high, int *value, Error *error);
bool parse_real(const char *word, const char *what, double low, double high, double *value,
                Error *error);
bool parse_switch(const char *word, const char *what, bool *value, Error *error);
/* The same, for a switch that is kept the other way round. */
bool parse_off(const char *word, const char *what, bool *is_off, Error *error);
