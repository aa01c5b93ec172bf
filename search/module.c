#include "search/module.h"

#include "search/dots/module.h"
#include "search/reversi/module.h"
#include "support/parse.h"

static const SearchModule *const MODULES[] = {
    &reversi_module,
    &dots_module,
};

const SearchModule *module_at(int index)
{
    return index < COUNT_OF(MODULES) ? MODULES[index] : NULL;
}

const SearchModule *find_module(const char *name, Error *error)
{
    Text known = {0};
    for (int i = 0; i < COUNT_OF(MODULES); i++)
        if (same_word(name, MODULES[i]->rules->name) ||
            same_word(name, MODULES[i]->rules->host_name))
            return MODULES[i];
    for (int i = 0; i < COUNT_OF(MODULES); i++)
        text_printf(&known, "%s%s", i ? " or " : "", MODULES[i]->rules->name);
    error_set(error, "unknown game '%.40s': use %s", name, text_string(&known));
    text_free(&known);
    return NULL;
}

const SearchModule *module_for(const Rules *rules)
{
    return find_module(rules->name, NULL);
}
