#include "search/clock.h"

#include <math.h>

#include "support/parse.h"

static const double INSTANT = 1e-6;       /* Zero would mean no limit. */
static const double ROUND_TRIP = 0.001;   /* Kept in hand for each move still to come. */
static const double LARGEST_SHARE = 0.35; /* Of the main time, for one move. */

bool parse_time_control(const char *word, TimeControl *control, Error *error)
{
    Halves times = split_word(word, "+");
    TimeControl read = {.kind = CLOCK_FISCHER};
    if (!parse_real(times.first, "the clock's main time", 0.001, 1e7, &read.main, error) ||
        (times.second &&
         !parse_real(times.second, "the clock's increment", 0, 1e7, &read.period, error)))
        return false;
    *control = read;
    return true;
}

static bool has_overtime(const Clock *clock)
{
    ClockKind kind = clock->control.kind;
    return (kind == CLOCK_CANADIAN || kind == CLOCK_BYOYOMI) && clock->control.count > 0;
}

void clock_start(Clock *clock, TimeControl control)
{
    *clock = (Clock){.control = control, .left = control.main};
    if (control.main <= 0 && has_overtime(clock))
        *clock = (Clock){control, control.period, control.count};
}

void clock_set_left(Clock *clock, double seconds, int count)
{
    if (clock->control.kind == CLOCK_NONE || (count && !has_overtime(clock)))
        clock->control = count ? (TimeControl){CLOCK_CANADIAN, 0, fmax(seconds, 0), count}
                               : (TimeControl){CLOCK_ABSOLUTE, fmax(seconds, 0), 0, 0};
    clock->left = seconds;
    clock->count_left = count;
}

static bool spend_overtime(Clock *clock)
{
    const TimeControl *control = &clock->control;
    if (control->kind == CLOCK_CANADIAN) {
        if (clock->left < 0)
            return false;
        if (--clock->count_left == 0) {
            clock->left = control->period;
            clock->count_left = control->count;
        }
        return true;
    }
    for (; clock->left < 0 && clock->count_left > 1; clock->count_left--)
        clock->left += control->period;
    bool in_time = clock->left >= 0;
    clock->left = control->period;
    return in_time;
}

bool clock_spend(Clock *clock, double seconds)
{
    if (clock->control.kind == CLOCK_NONE)
        return true;
    clock->left -= seconds;
    if (!clock->count_left && clock->left < 0 && has_overtime(clock)) {
        clock->left += clock->control.period;
        clock->count_left = clock->control.count;
    }
    if (clock->count_left)
        return spend_overtime(clock);
    bool in_time = clock->left >= 0;
    if (clock->control.kind == CLOCK_FISCHER)
        clock->left += clock->control.period;
    return in_time;
}

double clock_available(const Clock *clock)
{
    if (clock->control.kind == CLOCK_NONE)
        return INFINITY;
    bool overtime_ahead = !clock->count_left && has_overtime(clock);
    return clock->left + (overtime_ahead ? clock->control.period : 0);
}

/* What each move may take for ever, once the main time is gone. */
static double steady_share(const Clock *clock)
{
    const TimeControl *control = &clock->control;
    if (has_overtime(clock))
        return control->kind == CLOCK_CANADIAN ? control->period / control->count : control->period;
    return control->kind == CLOCK_FISCHER ? fmin(control->period, clock->left / 2) : 0;
}

void clock_limit(const Clock *clock, double lag, double planned, double remaining, Limits *limits)
{
    if (clock->control.kind == CLOCK_NONE)
        return;
    double target, most;
    if (clock->count_left) {
        int moves = clock->control.kind == CLOCK_CANADIAN ? clock->count_left : 1;
        most = 0.9 * clock->left / moves - lag;
        target = most;
    } else {
        double steady = 0.9 * steady_share(clock) - lag;
        double reserve = 3 * lag + 0.02 * clock->left +
                         (steady > 0 ? 0 : (ROUND_TRIP + usual_delay(lag)) * remaining);
        double spare = fmax(clock->left - reserve, 0);
        target = 0.6 * spare / planned + 0.6 * fmax(steady, 0);
        most = fmin(2.5 / planned, LARGEST_SHARE) * spare + fmax(steady, 0);
    }
    /* A host that says the time is gone gets its move at once, overtime or not. */
    bool is_gone = clock->left <= 0;
    most = is_gone ? INSTANT : fmax(most, INSTANT);
    limits->seconds = limits->seconds > 0 ? fmin(limits->seconds, most) : most;
    limits->target_seconds = fmax(fmin(target, most), INSTANT);
}

bool clock_is_desperate(const Clock *clock, double lag, double remaining, double least_seconds)
{
    const double golden_ratio = 0.618034, safety = 1.5;
    if (clock->control.kind == CLOCK_NONE || has_overtime(clock))
        return false;
    double spare = clock->left - 3 * lag + (steady_share(clock) - ROUND_TRIP) * remaining;
    return fmod(remaining * golden_ratio, 1) * safety * least_seconds * remaining > spare;
}
