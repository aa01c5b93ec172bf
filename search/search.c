#include "search/search.h"

#include "support/system.h"

double sure_chance(double score)
{
    return score > 0 ? 1 : score < 0 ? 0 : 0.5;
}

Pv analysis_best(const Analysis *analysis, const Game *game)
{
    if (analysis->count)
        return analysis->lines[0];
    double margin = analysis->mover == BLACK ? game_margin(game) : 0 - game_margin(game);
    return (Pv){.moves = {MOVE_PASS},
                .length = 1,
                .score = margin,
                .exact = true,
                .chance = sure_chance(margin)};
}

double search_elapsed(const Search *search)
{
    return system_seconds() - search->started;
}

bool search_is_late(void *search)
{
    double seconds = ((Search *)search)->limits.seconds;
    return seconds > 0 && search_elapsed(search) >= seconds;
}

bool search_has_used_its_share(void *context)
{
    Search *search = context;
    return search_must_stop(search, 0, 0) ||
           (search->limits.seconds > 0 && search_elapsed(search) > search->limits.seconds / 4);
}

bool search_must_stop(Search *search, int thread, uint64_t nodes)
{
    const Limits *limits = &search->limits;
    const Listener *listener = &search->listener;
    uint64_t total = atomic_fetch_add_explicit(&search->nodes, nodes, memory_order_relaxed) + nodes;
    /* Any thread may end the search on time: the system may be keeping thread 0 waiting. */
    if ((limits->nodes && total >= limits->nodes) ||
        (limits->seconds > 0 && search_elapsed(search) >= limits->seconds) ||
        (thread == 0 && listener->interrupted && listener->interrupted(listener->context)))
        atomic_store(&search->stopped, true);
    return atomic_load(&search->stopped);
}

void search_report(Search *search)
{
    search->result->nodes = atomic_load(&search->nodes);
    search->result->seconds = search_elapsed(search);
    for (Pv *line = search->result->lines;
         !search->result->has_chances && line < search->result->lines + search->result->count;
         line++)
        line->chance = line->exact || !search->chance_of
                           ? sure_chance(line->score)
                           : search->chance_of(search->position, line);
    if (search->listener.report)
        search->listener.report(search->listener.context, search->result);
}
