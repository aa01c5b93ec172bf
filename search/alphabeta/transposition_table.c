#include "search/alphabeta/transposition_table.h"

#include "support/system.h"

_Static_assert(sizeof(TtEntry) == sizeof(uint64_t), "an entry is one atomic word");

enum { BUCKET_SIZE = BUCKET_SLOTS * sizeof(TtSlot), BUSY_SIZE = BUSY_SLOTS * sizeof(uint64_t) };

bool tt_resize(TranspositionTable *table, size_t mebibytes, Error *error)
{
    /* A tree of the same size may be needed too, and with 32 bits that leaves little else. */
    bool fits = mebibytes <= (SIZE_MAX >> 20) / 4;
    size_t size = mebibytes << 20;
    TtSlot *slots = fits ? system_allocate(size + BUSY_SIZE) : NULL;
    if (!slots)
        return FAIL(error, "cannot allocate a table of %zu MiB", mebibytes);
    tt_free(table);
    *table = (TranspositionTable){.slots = slots, .bucket_count = size / BUCKET_SIZE, .epoch = 1};
    table->busy = (_Atomic uint64_t *)(slots + BUCKET_SLOTS * table->bucket_count);
    return true;
}

void tt_clear(TranspositionTable *table)
{
    table->age = 0;
    if (++table->epoch > EPOCH_MASK) {
        memset(table->slots, 0, table->bucket_count * BUCKET_SIZE);
        table->epoch = 1;
    }
}

void tt_free(TranspositionTable *table)
{
    system_release(table->slots, table->bucket_count * BUCKET_SIZE + BUSY_SIZE);
    *table = (TranspositionTable){0};
}
