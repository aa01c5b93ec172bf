/* The transposition table, shared by all threads without locks and kept between moves. A slot
 * stores its key XORed with its data, so a torn write reads as a miss, never as a wrong score. */
#pragma once

#include <stdatomic.h>
#include <string.h>

#include "games/game.h"
#include "support/bits.h"

enum { SCORE_INFINITE = 32000, FULL_WIDTH = 7 /* The selectivity that prunes by no guess. */ };

typedef struct {
    int16_t lower, upper, move;
    uint8_t depth;
    uint8_t selectivity : 3, age : 5;
} TtEntry;

typedef struct {
    _Atomic uint64_t check, data;
} TtSlot;

enum { BUCKET_SLOTS = 4, BUSY_SLOTS = 1 << 14, EPOCH_MASK = 0xFFFF };

typedef struct {
    TtSlot *slots;
    size_t bucket_count;
    /* It stands in for a key's low bits, which the index implies. Slots of another epoch are
     * empty, so clearing the table costs nothing. */
    uint64_t epoch;
    unsigned age;
    _Atomic uint64_t *busy; /* Moves that some thread is searching now. */
} TranspositionTable;

/* On failure the old table stays. */
bool tt_resize(TranspositionTable *table, size_t mebibytes, Error *error);
void tt_clear(TranspositionTable *table);
void tt_free(TranspositionTable *table);

static inline size_t tt_bytes(const TranspositionTable *table)
{
    return table->bucket_count * BUCKET_SLOTS * sizeof(TtSlot);
}

/* Entries from before this call are the first to be replaced. */
static inline void tt_start_search(TranspositionTable *table)
{
    table->age = (table->age + 1) % 32;
}

ALWAYS_INLINE TtSlot *tt_bucket(const TranspositionTable *table, uint64_t key)
{
    __extension__ unsigned __int128 spread = key << 48 | key >> 16;
    return table->slots + BUCKET_SLOTS * (size_t)(spread * table->bucket_count >> 64);
}

ALWAYS_INLINE uint64_t tt_tag(const TranspositionTable *table, uint64_t key)
{
    return (key & ~(uint64_t)EPOCH_MASK) | table->epoch;
}

/* Gives the slot's entry, and returns its tag. */
ALWAYS_INLINE uint64_t slot_read(TtSlot *slot, TtEntry *entry)
{
    uint64_t data = atomic_load_explicit(&slot->data, memory_order_relaxed);
    memcpy(entry, &data, sizeof data);
    return atomic_load_explicit(&slot->check, memory_order_relaxed) ^ data;
}

ALWAYS_INLINE bool tt_probe(const TranspositionTable *table, uint64_t key, TtEntry *found)
{
    TtSlot *bucket = tt_bucket(table, key);
#pragma GCC unroll 4
    for (int i = 0; i < BUCKET_SLOTS; i++)
        if (slot_read(&bucket[i], found) == tt_tag(table, key))
            return true;
    return false;
}

ALWAYS_INLINE int entry_worth(TtEntry entry)
{
    return 8 * entry.depth + entry.selectivity;
}

/* Two searches of equal worth that agree narrow the bounds; otherwise the worthier one stands. */
ALWAYS_INLINE TtEntry entry_merge(TtEntry old, TtEntry entry)
{
    if (entry_worth(old) > entry_worth(entry))
        return old;
    if (entry_worth(old) == entry_worth(entry) && old.lower <= entry.upper &&
        entry.lower <= old.upper) {
        entry.lower = (int16_t)max_int(old.lower, entry.lower);
        entry.upper = (int16_t)min_int(old.upper, entry.upper);
    }
    if (entry.move == MOVE_NONE)
        entry.move = old.move;
    return entry;
}

ALWAYS_INLINE void tt_store(const TranspositionTable *table, uint64_t key, TtEntry entry)
{
    TtSlot *bucket = tt_bucket(table, key), *victim = bucket;
    uint64_t tag = tt_tag(table, key), data;
    int least = INT32_MAX;
    for (int i = 0; i < BUCKET_SLOTS; i++) {
        TtEntry old;
        uint64_t old_tag = slot_read(&bucket[i], &old);
        if (old_tag == tag) {
            entry = entry_merge(old, entry);
            victim = &bucket[i];
            break;
        }
        int worth = entry_worth(old) - 64 * (int)((table->age - old.age) % 32);
        worth = (old_tag & EPOCH_MASK) == table->epoch ? worth : INT32_MIN;
        victim = worth < least ? &bucket[i] : victim;
        least = min_int(least, worth);
    }
    entry.age = table->age % 32;
    memcpy(&data, &entry, sizeof data);
    atomic_store_explicit(&victim->data, data, memory_order_relaxed);
    atomic_store_explicit(&victim->check, tag ^ data, memory_order_relaxed);
}

/* These are hints: a collision costs time, never a result. */
ALWAYS_INLINE bool tt_is_busy(const TranspositionTable *table, uint64_t job)
{
    return atomic_load_explicit(&table->busy[job % BUSY_SLOTS], memory_order_relaxed) == job;
}

ALWAYS_INLINE void tt_set_busy(const TranspositionTable *table, uint64_t job, bool busy)
{
    atomic_store_explicit(&table->busy[job % BUSY_SLOTS], busy ? job : 0, memory_order_relaxed);
}
