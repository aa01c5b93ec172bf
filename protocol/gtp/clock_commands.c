#include "protocol/gtp/command.h"
#include "support/parse.h"

static const double LONGEST = 4e9; /* Some hosts send the largest int for "no limit". */

/* Reads the main time, the period and the count, as many as there are from the `first` word on. */
static bool set_control(Call *call, ClockKind kind, int first)
{
    char **words = call->words + first;
    int count = call->count - first;
    TimeControl control = {.kind = kind};
    if ((count > 0 &&
         !parse_real(words[0], "the main time", 0, LONGEST, &control.main, call->error)) ||
        (count > 1 &&
         !parse_real(words[1], "the period", 0, LONGEST, &control.period, call->error)) ||
        (count > 2 && !parse_int(words[2], "the number of moves or periods", 0, INT32_MAX,
                                 &control.count, call->error)))
        return false;
    if (kind == CLOCK_CANADIAN && control.period > 0 && !control.count)
        control = (TimeControl){.kind = CLOCK_NONE};
    else if (count > 2 && (control.period == 0 || !control.count))
        control = (TimeControl){.kind = CLOCK_ABSOLUTE, .main = control.main};
    session_set_clocks(call->session, control);
    return true;
}

static bool time_settings(Call *call)
{
    return set_control(call, CLOCK_CANADIAN, 0);
}

static bool kgs_time_settings(Call *call)
{
    static const struct {
        const char *name, *numbers;
        ClockKind kind;
        int count;
    } systems[] = {
        {"none", "no numbers", CLOCK_NONE, 0},
        {"absolute", "MAIN", CLOCK_ABSOLUTE, 1},
        {"fischer", "MAIN INCREMENT", CLOCK_FISCHER, 2},
        {"canadian", "MAIN PERIOD MOVES", CLOCK_CANADIAN, 3},
        {"byoyomi", "MAIN PERIOD PERIODS", CLOCK_BYOYOMI, 3},
    };
    for (int i = 0; i < COUNT_OF(systems); i++) {
        if (!same_word(call->words[0], systems[i].name))
            continue;
        if (call->count != 1 + systems[i].count)
            return FAIL(call->error, "syntax error: %s takes %s", systems[i].name,
                        systems[i].numbers);
        return set_control(call, systems[i].kind, 1);
    }
    return FAIL(call->error,
                "unknown time system '%.40s': use none, absolute, canadian, byoyomi or fischer",
                call->words[0]);
}

static bool time_left(Call *call)
{
    Colour colour;
    double seconds;
    int count = 0;
    if (!parse_colour(call->words[0], &colour, call->error) ||
        !parse_real(call->words[1], "the time left", -LONGEST, LONGEST, &seconds, call->error) ||
        (call->count > 2 && !parse_int(call->words[2], "the number of moves or periods", 0,
                                       INT32_MAX, &count, call->error)))
        return false;
    clock_set_left(&call->session->clocks[colour], seconds, count);
    return true;
}

static const Command COMMANDS[] = {
    {"time_settings", "MAIN PERIOD MOVES", "Set an absolute or Canadian clock", time_settings},
    {"kgs-time_settings", "SYSTEM [MAIN] [PERIOD] [COUNT]",
     "Set a clock: none, absolute, canadian, byoyomi or fischer", kgs_time_settings},
    {"time_left", "COLOUR SECONDS [COUNT]", "Correct a side's clock", time_left},
};

const CommandTable clock_commands = {COMMANDS, COUNT_OF(COMMANDS)};
