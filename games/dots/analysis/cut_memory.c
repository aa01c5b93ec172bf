#include "games/dots/analysis/cut_memory.h"

/* A group's rows follow one another. */
static uint64_t group_key(const Cutter *cutter, const Points *group, int limit)
{
    uint64_t size = (uint64_t)limit << 16 | (uint64_t)point_of(cutter->width, cutter->height);
    uint64_t key = 0;
    for (int y = point_y(points_next(group, 0)); group->row[y]; y++)
        key += pair_key(group->row[y], size, y);
    return key;
}

/* Two bits tell a point's four states apart: wall, cuttable, safe, or none of those. */
static uint64_t proof_key(const Cutter *cutter, const KnownCut *known)
{
    uint64_t key = 0;
    for (uint64_t rows = known->proof_rows; rows;) {
        int y = pop_bit(&rows);
        uint64_t row = known->proof.row[y], safe = cutter->safe.row[y];
        key +=
            pair_key(row & (cutter->wall.row[y] | safe), row & (cutter->cuttable.row[y] | safe), y);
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
    static const Escapes none;
    Cutter *cutter = &memory->cutter;
    uint64_t key = group_key(cutter, group, limit);
    KnownCut *cuts = memory->known[key % KNOWN_GROUPS], *oldest = cuts;
    const KnownCut *latest = NULL;
    for (KnownCut *known = cuts; known < cuts + CUTS_A_GROUP; known++) {
        if (known->key == key && known->proof_key == proof_key(cutter, known)) {
            known->last_use = ++memory->uses;
            return known;
        }
        if (known->key == key && (!latest || known->last_use > latest->last_use))
            latest = known;
        oldest = known->last_use < oldest->last_use ? known : oldest;
    }
    oldest->cost = cheapest_cut_from(cutter, group, limit, latest ? &latest->escapes : &none,
                                     &oldest->escapes);
    oldest->proof = cutter->ways_out;
    oldest->prey = oldest->point_count = 0;
    if (oldest->cost < limit)
        describe_cut(cutter, oldest);
    oldest->key = key;
    oldest->proof_rows = points_rows(&oldest->proof, cutter->height);
    oldest->proof_key = proof_key(cutter, oldest);
    oldest->last_use = ++memory->uses;
    return oldest;
}
