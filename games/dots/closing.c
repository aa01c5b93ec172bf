#include "games/dots/closing.h"

#include "games/dots/score.h"
#include "games/dots/tactics/closures.h"

static void capture_enclosed_dots(Field *field, Colour colour)
{
    Points land = territory_of(field, colour);
    Chain chain;
    Interior interior;
    for (int point = points_next(&land, 0); point; point = points_next(&land, point + 1)) {
        if (points_has(&field->held[opponent(colour)], point) &&
            field_chain_round(field, colour, point, &chain)) {
            chain_interior(chain.points, chain.length, &interior);
            field_take(field, colour, &interior);
        }
    }
}

static void mark_houses(Field *field)
{
    field->walled[BLACK] = territory_of(field, BLACK);
    field->walled[WHITE] = territory_of(field, WHITE);
}

void settle_enclosures(Field *field, Colour mover)
{
    capture_enclosed_dots(field, mover);
    capture_enclosed_dots(field, opponent(mover));
    mark_houses(field);
}

/* What the colour could enclose with one more dot, or with none. */
static Points within_one_dot(const Field *field, Colour colour)
{
    Points reach = territory_of(field, colour), wall = field->held[colour];
    for (int y = ORIGIN; y < ORIGIN + field->height; y++) {
        for (uint64_t row = junctions_in_row(field, colour, y) & ~reach.row[y]; row;) {
            int point = point_of(pop_bit(&row), y);
            const Arcs *arcs = arcs_at(&wall, point);
            if (!field_may_close(field, arcs, point))
                continue;
            points_add(&wall, point);
            for (int i = 0; i < (arcs->count == 2 ? 1 : arcs->count); i++) {
                Chain walk;
                Interior interior;
                if (arcs->count == 2 ? !walk_either_gap(&wall, &field->inner, point, arcs, &walk)
                                     : !walk_wall(&wall, &field->inner, point, arcs->gap[i], &walk))
                    continue;
                chain_interior(walk.points, walk.length, &interior);
                for (int inside = interior.top; inside <= interior.bottom; inside++)
                    reach.row[inside] |= interior.points.row[inside];
            }
            points_remove(&wall, point);
        }
    }
    return reach;
}

/* The enemy can cross a wall only with a dot of theirs that is inside it, or that they put there.
 */
static bool is_threatened(const Chain *chain, const Points *endangered)
{
    for (int i = 0; i < chain->length; i++)
        if (points_has(endangered, chain->points[i]))
            return true;
    return false;
}

/* Goes through a colour's walled regions. */
typedef struct {
    const Field *field;
    Colour colour;
    Points rest, endangered;
    bool knows_danger;
    Closing closing; /* This and the next two are of the region in hand. */
    Chain chain;
    Interior interior;
} RegionWalk;

static void start_walk(RegionWalk *walk, const Field *field, Colour colour)
{
    walk->field = field;
    walk->colour = colour;
    walk->rest = territory_of(field, colour);
    walk->knows_danger = false;
}

static bool next_region(RegionWalk *walk)
{
    const Field *field = walk->field;
    for (Points region; take_group(&walk->rest, &region);) {
        int seed = points_next(&region, 0);
        /* One that lay inside a chain that has just been closed is gone. */
        if (points_has(&field->held[walk->colour], seed) ||
            !walk_round(&field->held[walk->colour], &field->inner, seed, &walk->chain))
            continue;
        chain_simplify(&walk->chain);
        chain_interior(walk->chain.points, walk->chain.length, &walk->interior);
        walk->closing = (Closing){.seed = seed, .length = walk->chain.length};
        for (int y = walk->interior.top; y <= walk->interior.bottom; y++) {
            uint64_t inside = walk->interior.points.row[y];
            walk->closing.prey += count_bits(inside & field->held[opponent(walk->colour)].row[y]);
            walk->closing.cost += count_bits(inside & field_free_row(field, y));
        }
        return true;
    }
    return false;
}

static bool region_is_threatened(RegionWalk *walk)
{
    if (!walk->knows_danger)
        walk->endangered = within_one_dot(walk->field, opponent(walk->colour));
    walk->knows_danger = true;
    return is_threatened(&walk->chain, &walk->endangered);
}

int list_closings(const Field *field, Colour colour, Closing closings[MOST_CLOSINGS])
{
    RegionWalk walk;
    int count = 0;
    for (start_walk(&walk, field, colour); count < MOST_CLOSINGS && next_region(&walk);) {
        if (!walk.closing.cost || !region_is_threatened(&walk))
            continue;
        int place = count++;
        for (; place && closings[place - 1].prey < walk.closing.prey; place--)
            closings[place] = closings[place - 1];
        closings[place] = walk.closing;
    }
    return count;
}

void each_closing(const Field *field, Colour colour, ClosingVisitor *visit, void *context)
{
    RegionWalk walk;
    for (start_walk(&walk, field, colour); next_region(&walk);)
        visit(context, &walk.closing, &walk.chain, region_is_threatened(&walk));
}

int close_chosen(Field *field, Colour colour, int choice, ChainVisitor *visit, void *context)
{
    Closing closings[MOST_CLOSINGS];
    Points seeds = {{0}};
    int count = choice == closing_choice(0) ? 0 : list_closings(field, colour, closings),
        closed = 0;
    for (int i = 0; i < count; i++)
        if (choice ? (choice - 1) >> i & 1 : closings[i].prey)
            points_add(&seeds, closings[i].seed);
    RegionWalk walk;
    for (start_walk(&walk, field, colour); next_region(&walk);) {
        if (walk.closing.cost && !points_has(&seeds, walk.closing.seed))
            continue;
        field_take(field, colour, &walk.interior);
        closed++;
        if (visit)
            visit(context, &walk.chain);
    }
    return closed;
}

void settle_safe_enclosures(Field *field)
{
    for (Colour colour = BLACK; colour <= WHITE; colour++) {
        RegionWalk walk;
        for (start_walk(&walk, field, colour); next_region(&walk);) {
            if (walk.closing.prey && !region_is_threatened(&walk))
                field_take(field, colour, &walk.interior);
        }
    }
    mark_houses(field);
}
