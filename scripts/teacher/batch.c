#include "scripts/teacher/batch.h"

#include <string.h>

static int32_t *starts_of(const Batch *batch, int reach)
{
    return batch->starts + (size_t)reach * (size_t)(batch->pool_capacity + 1);
}

static int32_t *taps_of(const Batch *batch, int reach, int row)
{
    return batch->taps[reach * batch->row_capacity + row];
}

void start_batch(Batch *batch)
{
    batch->rows = 1;
    batch->positions = 0;
    for (int reach = 0; reach < REACHES; reach++)
        batch->pools[reach] = starts_of(batch, reach)[0] = 0;
}

static void add_taps(Batch *batch, const Inputs *inputs, int reach)
{
    int row_shift = batch->rows - 1, count = inputs->count * ALL_TAPS;
    int pool_shift = batch->row_capacity + batch->pools[reach] - first_pool_row(inputs);
    const uint16_t *from = inputs->taps[reach][1];
    int32_t *to = taps_of(batch, reach, batch->rows);
    for (int i = 0, last_row = inputs->count; i < count; i++)
        to[i] = from[i] + (from[i] > last_row ? pool_shift : from[i] ? row_shift : 0);
}

/* A counting sort of the rows by their pool. */
static void add_pools(Batch *batch, const Inputs *inputs, int reach)
{
    int32_t *starts = starts_of(batch, reach) + batch->pools[reach],
            *members = batch->members + (size_t)reach * (size_t)batch->row_capacity;
    int places[MAX_POINTS], count = inputs->pool_counts[reach], first = first_pool_row(inputs);
    memset(places, 0, sizeof *places * (size_t)count);
    for (int row = 1; row <= inputs->count; row++)
        if (inputs->taps[reach][row][NEAR_TAPS])
            places[inputs->taps[reach][row][NEAR_TAPS] - first]++;
    for (int pool = 0; pool < count; pool++) {
        starts[pool + 1] = starts[pool] + places[pool];
        places[pool] = starts[pool];
    }
    for (int row = 1; row <= inputs->count; row++)
        if (inputs->taps[reach][row][NEAR_TAPS])
            members[places[inputs->taps[reach][row][NEAR_TAPS] - first]++] = batch->rows + row - 1;
    batch->pools[reach] += count;
}

int add_to_batch(Batch *batch, const Inputs *inputs)
{
    int first = batch->rows;
    bool is_polish = inputs->planes[1][PLANE_POLISH];
    bool fits = first + inputs->count <= batch->row_capacity;
    for (int reach = 0; reach < REACHES; reach++)
        fits &= batch->pools[reach] + inputs->pool_counts[reach] <= batch->pool_capacity;
    if (!fits)
        return 0;
    memcpy(batch->planes[first], inputs->planes[1], sizeof *batch->planes * (size_t)inputs->count);
    for (int i = 0; i < inputs->count; i++) {
        int flags = inputs->flags[i + 1];
        bool is_empty = flags & OWN_AT_STAKE && flags & ENEMY_AT_STAKE;
        batch->flags[first + i] =
            (uint8_t)(flags | IS_USED | (is_polish || !is_empty ? IS_SCORED : 0));
        batch->owners[first + i] = batch->positions;
    }
    for (int reach = 0; reach < REACHES; reach++) {
        add_taps(batch, inputs, reach);
        add_pools(batch, inputs, reach);
    }
    batch->rows += inputs->count;
    batch->positions++;
    return first;
}

void finish_batch(Batch *batch)
{
    size_t unused = (size_t)(batch->row_capacity - batch->rows);
    memset(batch->flags + batch->rows, 0, unused);
    for (int reach = 0; reach < REACHES; reach++) {
        int32_t *starts = starts_of(batch, reach);
        for (int pool = batch->pools[reach]; pool < batch->pool_capacity; pool++)
            starts[pool + 1] = starts[pool];
        memset(taps_of(batch, reach, batch->rows), 0, sizeof *batch->taps * unused);
    }
}
