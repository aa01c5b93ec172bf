#pragma once

#include "search/module.h"

extern const Brain reversi_brain;

enum { REVERSI_WORKER_SIZE = 384 << 10 };

void reversi_search_portable(Search *search);
void reversi_search_avx2(Search *search);
