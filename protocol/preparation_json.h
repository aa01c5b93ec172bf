#pragma once

#include "search/study/preparation.h"

/* One line of JSON. `for_page` adds the boards. */
bool json_add_preparation(const Preparation *preparation, const char *player, bool for_page,
                          Text *out, Error *error);
