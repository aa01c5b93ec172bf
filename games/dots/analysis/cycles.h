/* Stage 5: cycles through the reduced marks. */
#pragma once

#include "games/dots/chain.h"

typedef void CycleVisitor(void *context, Chain *cycle);

/* Depth-first search for simple cycles. It gives up after a budget of steps or of cycles that grows
 * with the number of marks, so it may miss some. */
void search_cycles(const Points *marks, CycleVisitor *visit, void *context);
