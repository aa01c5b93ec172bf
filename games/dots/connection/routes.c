#include "games/dots/connection/routes.h"

/* What a way counts for with each further dot. The solver visits fewest nodes near this. */
static const float FADING = 0.1F;

void links_join(Links *links, uint64_t free, int cell)
{
    uint64_t neighbours = links->links[cell] & free;
    for (uint64_t rest = neighbours; rest;) {
        int each = pop_bit(&rest);
        links->links[each] |= neighbours & ~bit_at(each);
    }
    for (int end = 0; end < 2; end++)
        links->near[end] |= links->near[end] & bit_at(cell) ? neighbours : 0;
}

void find_links(const Window *window, Links *links)
{
    for (int cell = 0; cell < WINDOW_BITS; cell++)
        links->links[cell] = cells_around(bit_at(cell)) & ~bit_at(cell);
    for (uint64_t rest = window->own & ~(window->ends[0] | window->ends[1]); rest;) {
        uint64_t group = cells_joined(rest & -rest, rest), shore = cells_around(group);
        rest &= ~group;
        for (uint64_t cells = shore & window->free; cells;) {
            int cell = pop_bit(&cells);
            links->links[cell] |= shore & ~bit_at(cell);
        }
    }
    for (int end = 0; end < 2; end++)
        links->near[end] = cells_around(window->ends[end]);
}

static float sum_over(const float *values, uint64_t cells)
{
    float sum = 0;
    while (cells)
        sum += values[pop_bit(&cells)];
    return sum;
}

/* A wave from one end. A way may step sideways once in each ring of it, and stops beside the other
 * end. Returns the cells reached. */
static uint64_t spread_ways(const Links *links, uint64_t free, int end, uint8_t *steps, float *ways)
{
    uint64_t reached = 0, last = 0, onward = ~links->near[1 - end];
    float direct[WINDOW_BITS];
    uint8_t step = 1;
    for (uint64_t ring = links->near[end] & free; ring; step++) {
        uint64_t next = 0;
        for (uint64_t rest = ring; rest;) {
            int cell = pop_bit(&rest);
            steps[cell] = step;
            direct[cell] = step == 1 ? 1 : FADING * sum_over(ways, links->links[cell] & last);
            next |= onward & bit_at(cell) ? links->links[cell] : 0;
        }
        last = ring & onward;
        for (uint64_t rest = ring; rest;) {
            int cell = pop_bit(&rest);
            ways[cell] = direct[cell] +
                         (step == 1 ? 0 : FADING * sum_over(direct, links->links[cell] & last));
        }
        reached |= ring;
        ring = next & free & ~reached;
    }
    return reached;
}

bool find_routes(const Links *links, uint64_t free, Routes *routes)
{
    float ways[2][WINDOW_BITS];
    routes->usable = spread_ways(links, free, 0, routes->steps[0], ways[0]) &
                     spread_ways(links, free, 1, routes->steps[1], ways[1]);
    routes->shortest = WINDOW_CELLS;
    for (uint64_t rest = routes->usable; rest;) {
        int cell = pop_bit(&rest);
        routes->traffic[cell] = ways[0][cell] * ways[1][cell];
        routes->shortest =
            min_int(routes->shortest, routes->steps[0][cell] + routes->steps[1][cell] - 1);
    }
    return routes->usable != 0;
}
