#include "search/crew.h"

#include <stdlib.h>

enum { TABLE_MEBIBYTES = 4 };

typedef struct {
    Crew *crew;
    const Game *games;
    int count;
    atomic_int next;
    const Evaluation *evaluation;
    Limits limits;
    CrewReport *report;
    void *context;
} Shift;

static void work(void *context, int thread)
{
    Shift *shift = context;
    Searcher *searcher = &shift->crew->searchers[thread];
    for (int number; (number = shift->next++) < shift->count;) {
        const Game *game = &shift->games[number];
        SearchRequest request = {game, game_to_move(game), shift->evaluation, shift->limits, {0}};
        Analysis analysis;
        Error error;
        searcher_forget(searcher);
        bool searched =
            (searcher->table.slots || searcher_set_table(searcher, TABLE_MEBIBYTES, &error)) &&
            searcher_search(searcher, &request, &analysis, &error);
        shift->report(shift->context, number, searched ? &analysis : NULL, &error);
    }
}

bool crew_search(Crew *crew, Player *player, const Game *games, int count, Limits limits,
                 CrewReport *report, void *context, Error *error)
{
    if (!count)
        return true;
    if (crew->size != pool_size(player->searcher.pool)) {
        crew_free(crew);
        if (!(crew->searchers = calloc((size_t)pool_size(player->searcher.pool), sizeof(Searcher))))
            return FAIL_MEMORY(error);
        crew->size = pool_size(player->searcher.pool);
    }
    Shift shift = {crew,   games,  count,  0, player_evaluation(player, games->rules),
                   limits, report, context};
    pool_run(player->searcher.pool, work, &shift);
    return true;
}

void crew_free(Crew *crew)
{
    for (int i = 0; i < crew->size; i++)
        searcher_free(&crew->searchers[i]);
    free(crew->searchers);
    *crew = (Crew){0};
}
