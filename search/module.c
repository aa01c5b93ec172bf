#include "search/module.h"

#include "search/dots/module.h"
#include "search/reversi/module.h"
#include "support/parse.h"

static const Brain *const BRAINS[] = {
    &reversi_brain,
    &dots_brain,
};

const Brain *brain_at(int index)
{
    return index < COUNT_OF(BRAINS) ? BRAINS[index] : NULL;
}

const Brain *find_brain(const char *name, Error *error)
{
    Text known = {0};
    for (int i = 0; i < COUNT_OF(BRAINS); i++)
        if (same_word(name, BRAINS[i]->rules->name) || same_word(name, BRAINS[i]->rules->host_name))
            return BRAINS[i];
    for (int i = 0; i < COUNT_OF(BRAINS); i++)
        text_printf(&known, "%s%s", i ? " or " : "", BRAINS[i]->rules->name);
    error_set(error, "unknown game '%.40s': use %s", name, text_string(&known));
    text_free(&known);
    return NULL;
}

const Brain *brain_for(const Rules *rules)
{
    return find_brain(rules->name, NULL);
}
