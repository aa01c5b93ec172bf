/* All that a full pass of the network works out, by point. Training goes back through it.
 *
 * A move changes little far from where it is played. So a search keeps one full pass as a
 * *baseline*. For the positions below it, a layer works out only the points whose inputs differ
 * enough from the baseline's. It writes them over the baseline's rows, and then puts those back. */
#pragma once

#include "eval/dots/network/network.h"

/* A *grid* has an entry for each point that a tap can reach. The few more at its end keep the grids
 * from falling on the same cache sets. */
enum { GRID_MARGIN = 2 * STRIDE, GRID = GRID_MARGIN + CELLS + STRIDE + 22 };
enum { MOST_POOLS = 2 + MAX_POINTS };

/* It takes layers_size bytes. */
struct Layers {
    bool has_pass;
    int slabs, blocks;
    PointList active;
    uint8_t kinds[CELLS];
    uint16_t pool_of[REACHES][CELLS];
    Outputs outputs[CELLS];
    _Alignas(
        64) uint16_t lenience[CELLS]; /* From UINT16_MAX, where a point hardly matters, down. */
    LadderMemory ladders;
    _Alignas(64) char room[];
};

/* Each of these three is a slab. The last layer has an output too, which nothing reads. */
static inline Row *layer_input(const Layers *layers, int layer, int slab)
{
    return (Row *)layers->room + GRID * ((size_t)layer * (size_t)layers->slabs + (size_t)slab) +
           GRID_MARGIN;
}

static inline Row *pool_rows(const Layers *layers, int block, int slab)
{
    return layer_input(layers, 2 + 2 * layers->blocks, 0) - GRID_MARGIN +
           MOST_POOLS * ((size_t)block * (size_t)layers->slabs + (size_t)slab);
}

/* After the stem and so many blocks. */
static inline TrunkRow *trunk_after(const Layers *layers, int blocks, int slab)
{
    return (TrunkRow *)pool_rows(layers, layers->blocks, 0) +
           GRID * ((size_t)blocks * (size_t)layers->slabs + (size_t)slab);
}

size_t layers_size(const Architecture *architecture);

/* What a pass from a baseline needs for each slab. */
typedef struct {
    _Alignas(64) TrunkRow trunk[CELLS];
    Row pools[MOST_POOLS];
    Row saved[2][MAX_POINTS]; /* The baseline's rows, of a layer's input and its output. */
} SlabMemory;

static inline SlabMemory *slab_memory(NetworkMemory *memory, int slab)
{
    return (SlabMemory *)memory->room + slab;
}

/* Those of evaluate_dots. */
static inline Layers *own_layers(NetworkMemory *memory, const Architecture *architecture)
{
    return (Layers *)slab_memory(memory, trunk_slabs(architecture));
}
