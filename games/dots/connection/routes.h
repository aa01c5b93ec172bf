/* A window as a graph of its free cells, and the short ways through it from end to end. */
#pragma once

#include "games/dots/connection/window.h"

/* Two cells are linked if they touch each other, or the same group of the connector's. */
typedef struct {
    uint64_t near[2]; /* The cells beside each end. */
    uint64_t links[WINDOW_BITS];
} Links;

void find_links(const Window *window, Links *links);
/* The connector takes a cell. Sets may keep cells that are no longer free. */
void links_join(Links *links, uint64_t free, int cell);

typedef struct {
    int shortest;                  /* The dots that a chain needs. */
    uint64_t usable;               /* The cells that both ends can reach; only those are set: */
    uint8_t steps[2][WINDOW_BITS]; /* The dots needed from each end, the cell's own included. */
    float traffic[WINDOW_BITS];    /* The ways through the cell, short ones counting most. */
} Routes;

/* False if there is no way. */
bool find_routes(const Links *links, uint64_t free, Routes *routes);
