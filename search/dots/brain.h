#pragma once

#include "search/brain.h"

extern const Brain dots_brain;
