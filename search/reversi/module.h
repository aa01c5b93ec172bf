#pragma once

#include "search/selfplay/self_play.h"

extern const SearchModule reversi_module;

DECLARE_PER_CPU(void, reversi_search, (Search * search));
DECLARE_PER_CPU(size_t, reversi_worker_size, (void));

/* Measures how far searches of each depth miss deeper ones, in its own games, and writes the
 * coefficients of probcut.h. */
bool fit_probcut(const SelfPlay *job, const Workforce *workforce, Text *out, Error *error);

bool claims_edax_book(const char *start, size_t length);
bool read_edax_book(Stream *stream, BookList *list, Error *error);

extern const ProblemStyle reversi_problems;
