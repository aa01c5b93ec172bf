/* A preparation as text, as JSON, as a repertoire and as a page. */
#pragma once

#include "search/study/preparation.h"

typedef bool PreparationWriter(const Preparation *preparation, const char *player, Text *out,
                               Error *error);

PreparationWriter write_preparation_text, write_preparation_json, write_preparation_sgf,
    write_preparation_page;
