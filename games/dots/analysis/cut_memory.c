#include "games/dots/analysis/cut_memory.h"

static uint64_t group_key(const Cutter *cutter, const Points *group, int limit)
{
    uint64_t key = (uint64_t)limit << 16 | (uint64_t)point_of(cutter->width, cutter->height);
    for (int y = ORIGIN; y < ORIGIN + cutter->height; y++)
        key = group->row[y] ? scramble(scramble(key + (uint64_t)y) + group->row[y]) : key;
    return key;
}

/* Two bits tell a point's four states apart: wall, cuttable, safe, or none of those. */
static uint64_t proof_key(const Cutter *cutter, const Points *proof, uint64_t key)
{
    for (int y = ORIGIN; y < ORIGIN + cutter->height; y++) {
        uint64_t row = proof->row[y], safe = cutter->safe.row[y];
        if (row)
            key = scramble(scramble(key + (row & (cutter->wall.row[y] | safe))) +
                           (row & (cutter->cuttable.row[y] | safe)));
    }
    return key;
}

int remembered_cut(CutMemory *memory, const Points *group, int limit)
{
    Cutter *cutter = &memory->cutter;
    uint64_t key = group_key(cutter, group, limit);
    KnownCut *known = &memory->known[key % COUNT_OF(memory->known)];
    if (known->key == proof_key(cutter, &known->proof, key))
        return known->cost;
    known->cost = cheapest_cut(cutter, group, limit);
    known->proof = cutter->ways_out;
    if (known->cost < limit) {
        const uint64_t *inside = cutter->reached_out.row;
        for (int y = ORIGIN; y < ORIGIN + cutter->height; y++)
            known->proof.row[y] |=
                inside[y] | inside[y] << 1 | inside[y] >> 1 | inside[y - 1] | inside[y + 1];
    }
    known->key = proof_key(cutter, &known->proof, key);
    return known->cost;
}
