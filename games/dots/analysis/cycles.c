#include "games/dots/analysis/cycles.h"

enum { STEPS_A_MARK = 24, MOST_CYCLES = 24 };

typedef struct {
    Points open; /* Tally that the path may still enter. */
    int16_t path[MAX_POINTS];
    uint8_t next_direction[MAX_POINTS];
    int cycles_left;
    CycleVisitor *visit;
    void *context;
} CycleSearch;

static void report(CycleSearch *search, int length)
{
    /* Each cycle is met in both directions. */
    if (length < 4 || search->path[1] > search->path[length - 1])
        return;
    Chain cycle;
    cycle.length = length;
    for (int i = 0; i < length; i++)
        cycle.points[i] = search->path[i];
    search->visit(search->context, &cycle);
    search->cycles_left--;
}

static void search_from(CycleSearch *search, Points open, int start, int steps)
{
    search->path[0] = (int16_t)start;
    search->next_direction[0] = 0;
    for (int length = 1; length && steps > 0 && search->cycles_left > 0;) {
        int last = search->path[length - 1];
        if (search->next_direction[length - 1] == 8) {
            points_add(&open, last);
            length--;
            continue;
        }
        int next = last + RING[search->next_direction[length - 1]++];
        if (next == start) {
            report(search, length);
        } else if (points_has(&open, next)) {
            points_remove(&open, next);
            search->path[length] = (int16_t)next;
            search->next_direction[length++] = 0;
            steps--;
        }
    }
}

void search_cycles(const Points *marks, CycleVisitor *visit, void *context)
{
    CycleSearch search;
    search.open = *marks;
    search.cycles_left = MOST_CYCLES;
    search.visit = visit;
    search.context = context;
    /* A cycle is found from its first point, which has neighbours ahead on two sides. */
    int budget = STEPS_A_MARK * points_count(marks);
    for (int start; budget > 0 && (start = points_next(&search.open, 0));) {
        points_remove(&search.open, start);
        if (arcs_at(&search.open, start)->count > 1) {
            search_from(&search, search.open, start, budget / 4 + STEPS_A_MARK);
            budget -= budget / 4 + STEPS_A_MARK;
        }
    }
}
