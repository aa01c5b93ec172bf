#include "games/list.h"

#include "search/module.h"

#define DECLARE(game) extern const SearchModule game##_module;
#define ROW(game) &game##_module,
EACH_GAME(DECLARE)

const SearchModule *module_for(const Rules *rules)
{
    static const SearchModule *const modules[] = {EACH_GAME(ROW)};
    return modules[rules_index(rules)];
}
