#include "games/list.h"

#include "games/game.h"
#include "support/parse.h"

#define DECLARE(game) extern const Rules game##_rules;
#define ROW(game) &game##_rules,
EACH_GAME(DECLARE)
static const Rules *const GAMES[] = {EACH_GAME(ROW)};
_Static_assert(COUNT_OF(GAMES) <= MAX_LISTED_GAMES, "each game has a place for its options");

const Rules *rules_at(int index)
{
    return index < COUNT_OF(GAMES) ? GAMES[index] : NULL;
}

int rules_index(const Rules *rules)
{
    int index = 0;
    while (index + 1 < COUNT_OF(GAMES) && GAMES[index] != rules)
        index++;
    return index;
}

const Rules *find_rules(const char *name, Error *error)
{
    for (int i = 0; i < COUNT_OF(GAMES); i++)
        if (same_word(name, GAMES[i]->name) || same_word(name, GAMES[i]->host_name))
            return GAMES[i];
    Text known = {0};
    for (int i = 0; i < COUNT_OF(GAMES); i++)
        text_printf(&known, "%s%s", i ? " or " : "", GAMES[i]->name);
    error_set(error, "unknown game '%.40s': use %s", name, text_string(&known));
    text_free(&known);
    return NULL;
}
