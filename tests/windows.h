/* Positions of the connection game for tests. */
#pragma once

#include "games/dots/connection/window.h"

/* From a picture of the ends A and B, free '.' and blocked '#', spaces aside. */
static inline Window window_from(const char *picture)
{
    Window window = {0};
    for (int number = 0; *picture; number += *picture++ != ' ') {
        uint64_t cell = bit_at(number + number / WINDOW_SIDE);
        window.free |= *picture == '.' ? cell : 0;
        window.ends[0] |= *picture == 'A' ? cell : 0;
        window.ends[1] |= *picture == 'B' ? cell : 0;
    }
    window.own = window.ends[0] | window.ends[1];
    return window;
}

/* An undecided one, with so many free cells. */
static inline Window random_window(Random *random, int free_cells)
{
    for (;;) {
        Window window = {0};
        for (int i = 0; i < free_cells; i++)
            window.free |= bit_at(random_cell(WHOLE_WINDOW & ~window.free, random));
        uint64_t first = bit_at(random_cell(WHOLE_WINDOW & ~window.free, random));
        uint64_t second = bit_at(random_cell(WHOLE_WINDOW & ~window.free, random));
        window.own = random_next(random);
        window.own &= random_next(random) & WHOLE_WINDOW & ~window.free;
        window.own |= first | second;
        if (window_set_ends(&window, first, second) && window_winner(&window) == NOBODY)
            return window;
    }
}
