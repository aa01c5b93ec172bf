#pragma once

#include "search/module.h"

extern const Brain dots_brain;
