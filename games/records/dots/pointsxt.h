/* PointsXT's saved games: Russian rules on 39x32, one game a file. */
#pragma once

#include "games/records/record.h"

bool pointsxt_is_header(const unsigned char *bytes, size_t length);
bool pointsxt_read(const Text *bytes, Record *record, Error *error);
bool pointsxt_write(const Record *record, Text *out, Error *error);
