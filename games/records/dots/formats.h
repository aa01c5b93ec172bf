#pragma once

#include "games/records/sgf/sgf.h"

extern const SgfDialect dots_sgf;
extern const Format *const dots_formats[];

/* Reads RU into the setup's options, and refuses by name any rule that is not played.
 * `names_family` is set if it says whether the game is Russian or Polish. */
bool read_dots_rules(const char *text, Setup *setup, bool *names_family, Error *error);
