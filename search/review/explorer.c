#include "search/review/explorer.h"

#include <stdlib.h>

bool explorer_start(Explorer *explorer, const Game *position, Error *error)
{
    const Rules *rules = position->rules;
    Colour mover = game_next_mover(position);
    int points[MAX_POINTS], count = game_legal(position, mover, points);
    *explorer = (Explorer){position, .key = rules->symmetric_key(position->position, mover),
                           .scratch = malloc(rules->position_size)};
    for (int turn = 0; turn < position->turn_count; turn++)
        explorer->stones += position->turns[turn].move >= 0;
    for (int move = MOVE_NONE; move < 0; move++)
        explorer->moves[explorer->count++].move = move;
    for (int i = 0; i < count; i++)
        explorer->moves[explorer->count++] = (Continuation){
            points[i], .key = rules->key_after(position->position, mover, points[i])};
    return explorer->scratch || FAIL_MEMORY(error);
}

/* Plays the game's first stones on the scratch position. Returns the turn after them, or -1. */
static int replay(const Explorer *explorer, const Game *game)
{
    int turn = 0, stones = 0, move;
    Text spelt = {0};
    bool going = game->rules == explorer->position->rules &&
                 game->rules->start(explorer->scratch, &game->setup, NULL);
    for (; going && turn < game->turn_count; turn++) {
        bool is_forced = game->turns[turn].move == MOVE_PASS && game->rules->alternates;
        if (stones == explorer->stones && !is_forced)
            break;
        stones += game->turns[turn].move >= 0;
        going = game->rules->play(explorer->scratch, game->turns[turn].colour,
                                  game_turn_text(game, turn), &move, &spelt, NULL);
    }
    text_free(&spelt);
    return going && stones == explorer->stones ? turn : -1;
}

/* Of moves that are images of each other, the first stands for all. */
static Continuation *find_continuation(Explorer *explorer, Colour mover, int move)
{
    if (move < 0)
        return &explorer->moves[move - MOVE_NONE];
    uint64_t key = explorer->position->rules->key_after(explorer->scratch, mover, move);
    for (Continuation *each = explorer->moves; each < explorer->moves + explorer->count; each++)
        if (each->move >= 0 && each->key == key)
            return each;
    return explorer->moves;
}

typedef struct {
    Explorer *explorer;
    const Record *record;
    const Continuation *first;
} Visit;

static bool add_line(void *context, const Game *game, bool is_main, Error *error)
{
    (void)error;
    Visit *visit = context;
    Explorer *explorer = visit->explorer;
    int turn = replay(explorer, game);
    if (turn < 0)
        return true;
    Colour mover = turn < game->turn_count ? game->turns[turn].colour : game_next_mover(game);
    if (game->rules->symmetric_key(explorer->scratch, mover) != explorer->key)
        return true;
    Continuation *next = find_continuation(
        explorer, mover, turn < game->turn_count ? game->turns[turn].move : MOVE_NONE);
    if (next->last_record == explorer->records)
        return true;
    next->last_record = explorer->records;
    Result result = is_main ? record_result(visit->record) : (Result){0};
    int sign = mover == BLACK ? 1 : -1;
    explorer->games += !visit->first;
    visit->first = visit->first ? visit->first : next;
    next->games++;
    next->wins += result.is_known && sign * result.sign > 0;
    next->draws += result.is_known && !result.sign;
    next->losses += result.is_known && sign * result.sign < 0;
    next->margins += result.has_margin;
    next->margin += sign * result.black_lead;
    return true;
}

bool explorer_add(Explorer *explorer, const Record *record, const Continuation **next, Error *error)
{
    Visit visit = {explorer, record, NULL};
    explorer->records++;
    bool added = record_each_line(record, explorer->stones + 1, add_line, &visit, error);
    *next = visit.first;
    return added;
}

static int by_games(const void *first, const void *second)
{
    const Continuation *a = first, *b = second;
    return a->games != b->games ? (a->games < b->games) - (a->games > b->games) : a->move - b->move;
}

void explorer_finish(Explorer *explorer)
{
    int kept = 0;
    for (int i = 0; i < explorer->count; i++)
        if (explorer->moves[i].games && explorer->moves[i].move != MOVE_NONE)
            explorer->moves[kept++] = explorer->moves[i];
    explorer->count = kept;
    qsort(explorer->moves, (size_t)kept, sizeof *explorer->moves, by_games);
    free(explorer->scratch);
    explorer->scratch = NULL;
}
