#pragma once

#include "search/module.h"

extern const SearchModule dots_module;
