/* A shape may be its own image, and then some of its rows must be equal. Only the lowest of them is
 * learned. The network's files leave out the others, which nearly halves them. */
#pragma once

#include "eval/reversi/network/layout.h"

/* How many of the network's rows are learned. */
enum { LEARNED_ROWS = 239906 };
#define PACKED_SIZE ((size_t)LEARNED_ROWS * NETWORK_WIDTH + NETWORK_HEADS * HEAD_SIZE)

/* The lowest row that must equal this one. */
unsigned tied_row(unsigned row);

void pack_weights(const void *weights, void *packed);
void unpack_weights(const void *packed, void *weights);
