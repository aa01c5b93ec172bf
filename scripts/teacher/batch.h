/* The active points of many positions, end to end, in arrays that batch.py owns. A batch always has
 * the same shape: row 0 and the rows after the last position have no taps and no flags. */
#pragma once

#include "eval/dots/network/inputs.h"

/* What the Python side calls. */
#define EXPORTED __attribute__((visibility("default")))

/* More flags, beside those of Inputs. */
enum { IS_USED = 16, IS_SCORED = 32 };

typedef struct {
    int row_capacity, pool_capacity;
    uint8_t (*planes)[CHANNELS_WIDE];
    uint8_t *flags;
    int32_t *owners;           /* By row: its position. */
    int32_t (*taps)[ALL_TAPS]; /* By reach and row. The pools' rows start at row_capacity. */
    int32_t *members;          /* By reach: the rows of each pool in turn. */
    int32_t *starts;           /* By reach and pool, and one more: its place among the members. */
    float (*targets)[3];       /* By row: the policy's share, and each side's loss. */
    float (*totals)[2];        /* By position: the margin and the result, less what is settled. */
    int rows, positions, pools[REACHES];
} Batch;

void start_batch(Batch *batch);
/* Returns the position's first row, or 0 if there is no room for it. */
int add_to_batch(Batch *batch, const Inputs *inputs);
void finish_batch(Batch *batch);
