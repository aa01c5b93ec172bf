/* One side's clock, and how much of it to spend on a move. */
#pragma once

#include "search/search.h"

typedef enum { CLOCK_NONE, CLOCK_ABSOLUTE, CLOCK_CANADIAN, CLOCK_BYOYOMI, CLOCK_FISCHER } ClockKind;

typedef struct {
    ClockKind kind;
    double main;
    double period; /* Of overtime; by Fischer's rule, what each move adds. */
    int count;     /* Canadian: moves a period. Japanese: periods. */
} TimeControl;

typedef struct {
    TimeControl control;
    double left;    /* Of the main time, or of the period once in overtime. */
    int count_left; /* Moves or periods; 0 during the main time. */
} Clock;

/* "MAIN" or "MAIN+INCREMENT", in seconds. On failure `control` stays as it was. */
bool parse_time_control(const char *word, TimeControl *control, Error *error);

void clock_start(Clock *clock, TimeControl control);

/* GTP's time_left. With no control set, the clock becomes an absolute or Canadian one. */
void clock_set_left(Clock *clock, double seconds, int count);

/* Charges a move. False if the flag fell. */
bool clock_spend(Clock *clock, double seconds);

/* The longest that the next move may take. */
double clock_available(const Clock *clock);

/* What a move usually costs on the host's clock beyond the thinking, if `lag` is the worst. On a
 * busy machine that is a time slice of the scheduler's, about a fifth of the default lag. */
static inline double usual_delay(double lag)
{
    return lag / 5;
}

/* Tightens the time limits. `lag` is what a move may cost beyond the thinking; `planned` is how
 * many moves deserve thought, and `remaining` how many there may be in all. */
void clock_limit(const Clock *clock, double lag, double planned, double remaining, Limits *limits);

/* Whether this move must do without a search, if even the shortest takes `least_seconds`. The
 * searches that the clock can pay for are spread over the moves that remain. */
bool clock_is_desperate(const Clock *clock, double lag, double remaining, double least_seconds);
