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

static void describe_cut(const Cutter *cutter, KnownCut *known)
{
    const uint64_t *inside = cutter->reached_out.row;
    for (int y = ORIGIN; y < ORIGIN + cutter->height; y++) {
        known->proof.row[y] |=
            inside[y] | inside[y] << 1 | inside[y] >> 1 | inside[y - 1] | inside[y + 1];
        if (inside[y])
            known->prey += count_bits(inside[y] & ~cutter->cuttable.row[y]);
        for (uint64_t row = cutter->reached_in.row[y] & ~inside[y];
             row && known->point_count < LONGEST_KNOWN_CUT;)
            known->points[known->point_count++] = (int16_t)point_of(pop_bit(&row), y);
    }
}

const KnownCut *remembered_cut(CutMemory *memory, const Points *group, int limit)
{
    Cutter *cutter = &memory->cutter;
    uint64_t key = group_key(cutter, group, limit);
    KnownCut *known = &memory->known[key % COUNT_OF(memory->known)];
    if (known->key == proof_key(cutter, &known->proof, key))
        return known;
    known->cost = cheapest_cut(cutter, group, limit);
    known->proof = cutter->ways_out;
    known->prey = known->point_count = 0;
    if (known->cost < limit)
        describe_cut(cutter, known);
    known->key = proof_key(cutter, &known->proof, key);
    return known;
}
