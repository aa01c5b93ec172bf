#pragma once

#include "search/module.h"

extern const SearchModule dots_module, dots_classic_module;

/* Indexes of SearchOptions.disabled: what proposes moves to the classic search besides its policy.
 * SearchOptions.helper stands in for the connection network that is linked in. */
enum { PART_CONNECTION_NETWORK, PART_CYCLES, PART_CUTS };
extern const ProblemStyle dots_problems;
