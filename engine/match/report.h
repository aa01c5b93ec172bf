#pragma once

#include "engine/match/tournament.h"

void print_table(const Tournament *tournament);
void print_json(const Tournament *tournament);
