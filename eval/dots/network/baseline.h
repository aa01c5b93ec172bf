/* A move changes little far from where it is played. So a search keeps one full pass of the network
 * as a *baseline*. For the positions below it, a layer works out only the rows whose inputs differ
 * enough from the baseline's; the others keep the baseline's values. */
#pragma once

#include "eval/dots/network/network.h"

struct Baseline {
    int count; /* Of its rows. At 0, the next pass is a full one and is kept here. */
    int16_t points[MAX_ACTIVE];
    uint16_t pools[REACHES][MAX_ACTIVE];
    float logits[MAX_ACTIVE][HEADS];
    float sensitivity[MAX_ACTIVE]; /* From 1, where nothing is in doubt, up. */
    _Alignas(64) int32_t trunks[BLOCKS][MAX_ACTIVE][CHANNELS_WIDE]; /* Before each block. */
    Row inputs[NETWORK_LAYERS][MAX_ROWS];
};
