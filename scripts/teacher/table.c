/* Many training games on one thread. Each is a coroutine that stops whenever it needs a position
 * judged, so that the teacher judges them together. A table lasts as long as the process. */
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <ucontext.h>

#include "scripts/teacher/batch.h"
#include "search/dots/module.h"
#include "search/dots/network/self_play.h"
#include "support/system.h"

enum { STACK_BYTES = 2 << 20, ADVANCED_GENERATION = 1000 };

typedef struct Table Table;

typedef struct {
    Table *table;
    ucontext_t context;
    NetworkMemory *waiting; /* Its inputs are ready, and its logits are not. */
    int first_row;          /* In the last batch, or 0 if it was not in it. */
} Seat;

struct Table {
    TrainingConfig config;
    Random random;
    Searcher searcher;
    ucontext_t caller;
    Text samples;
    bool has_failed;
    int finished_games, next, count;
    Seat seats[];
};

static void wait_for_teacher(void *context, NetworkMemory *memory)
{
    Seat *seat = context;
    seat->waiting = memory;
    swapcontext(&seat->context, &seat->table->caller);
}

/* makecontext passes only integers. */
static _Thread_local Seat *resumed;

static void play_games(void)
{
    Seat *seat = resumed;
    Table *table = seat->table;
    for (; !table->has_failed; table->finished_games++) {
        SelfPlay job = {&table->config, .evaluation = shipped_evaluation(&dots_module),
                        .is_trained = true, .generation = ADVANCED_GENERATION,
                        .seed = random_next(&table->random)};
        if (!play_taught_game(&job, &(Teacher){wait_for_teacher, seat}, &table->searcher,
                              &table->samples, NULL))
            table->has_failed = true;
    }
}

static bool take_seat(Table *table, Seat *seat)
{
    seat->table = table;
    getcontext(&seat->context);
    seat->context.uc_stack =
        (stack_t){.ss_sp = system_allocate(STACK_BYTES), .ss_size = STACK_BYTES};
    seat->context.uc_link = &table->caller;
    if (seat->context.uc_stack.ss_sp)
        makecontext(&seat->context, play_games, 0);
    return seat->context.uc_stack.ss_sp;
}

/* NULL if memory ran out. */
EXPORTED Table *open_table(int games, uint64_t seed, int nodes, double lambda, double polish_share)
{
    /* Thousands of games each touch a little of much memory. */
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    Table *table = system_allocate(sizeof *table + sizeof(Seat) * (size_t)games);
    if (!table)
        return NULL;
    table->config = dots_module.training;
    table->config.nodes = nodes;
    table->config.lambda = lambda;
    table->config.polish_share = polish_share;
    table->random = random_stream(seed, 0);
    for (; table->count < games; table->count++)
        if (!take_seat(table, &table->seats[table->count]))
            return NULL;
    return table;
}

/* Hands out the last batch's logits, and plays on until the next batch is full. Returns the number
 * of games that ended, or -1 if memory ran out. Their samples stay until the next call. */
EXPORTED int advance_table(Table *table, const float (*logits)[HEADS], Batch *batch)
{
    for (Seat *seat = table->seats; seat < table->seats + table->count; seat++) {
        if (!seat->first_row)
            continue;
        memcpy(seat->waiting->logits[1], logits[seat->first_row],
               sizeof *logits * (size_t)seat->waiting->inputs.count);
        seat->waiting = NULL;
        seat->first_row = 0;
    }
    table->finished_games = 0;
    text_clear(&table->samples);
    start_batch(batch);
    for (Seat *seat; !(seat = &table->seats[table->next])->first_row;
         table->next = (table->next + 1) % table->count) {
        resumed = seat;
        if (!seat->waiting)
            swapcontext(&table->caller, &seat->context);
        if (!seat->waiting)
            return -1;
        seat->first_row = add_to_batch(batch, &seat->waiting->inputs);
        if (!seat->first_row)
            break;
    }
    finish_batch(batch);
    return table->finished_games;
}

EXPORTED const char *table_samples(const Table *table, size_t *length)
{
    *length = table->samples.length;
    return table->samples.data;
}
