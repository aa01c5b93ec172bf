#include "search/tuned.h"

#ifdef CORDON_TUNING
#include "support/bits.h"
#include "support/parse.h"

#define DEFINE(name, value, low, high, help) int name = (value);
EACH_TUNED(DEFINE)

#define ROW(name, value, low, high, help) {#name, &(name), low, high, help},
static const struct {
    const char *name;
    int *value, low, high;
    const char *help;
} ROWS[] = {EACH_TUNED(ROW)};

bool set_tuned(const char *assignments, Error *error)
{
    for (Halves list = {.second = assignments}; list.second;) {
        list = split_word(list.second, ",");
        Halves sides = split_word(list.first, "=");
        int row = 0;
        while (row < COUNT_OF(ROWS) && !same_word(sides.first, ROWS[row].name))
            row++;
        if (row == COUNT_OF(ROWS) || !sides.second)
            return FAIL(error, "'%s' is no tuned number with a value", list.first);
        if (!parse_int(sides.second, ROWS[row].name, ROWS[row].low, ROWS[row].high, ROWS[row].value,
                       error))
            return false;
    }
    return true;
}

void list_tuned(Text *out)
{
    for (int row = 0; row < COUNT_OF(ROWS); row++)
        text_printf(out, "%s %d %d %d %s\n", ROWS[row].name, *ROWS[row].value, ROWS[row].low,
                    ROWS[row].high, ROWS[row].help);
}
#endif
