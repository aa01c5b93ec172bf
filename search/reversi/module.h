#pragma once

#include "search/module.h"

extern const SearchModule reversi_module;

enum { REVERSI_WORKER_SIZE = 384 << 10 };

void reversi_search_portable(Search *search);
void reversi_search_avx2(Search *search);
