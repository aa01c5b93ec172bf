/* A review as a table, as JSON, as annotated SGF and as a page; and a report on many. */
#pragma once

#include "search/review/review.h"

bool write_review_table(const Review *review, Text *out, Error *error);
bool write_review_json(const Review *review, Text *out, Error *error);
bool write_review_sgf(const Review *review, Text *out, Error *error);
bool write_review_page(const Review *review, Text *out, Error *error);

/* `kind` is "review" or "preparation". */
bool write_report_page(const char *kind, const Text *json, Text *out, Error *error);
/* The JSON, with all that the page needs if `for_page`. */
bool add_review_json(const Review *review, bool for_page, Text *out, Error *error);
/* A record's text must not be able to steer a terminal. */
void add_printable(const char *text, Text *out);
const char *player_name(const Record *record, Colour colour);

typedef struct PlayerSummary PlayerSummary;

/* A zeroed Summary is empty. */
typedef struct {
    PlayerSummary *players;
    size_t count, capacity;
    int games;
} Summary;

bool summary_add(Summary *summary, const Review *review, Error *error);
void write_summary(Summary *summary, bool as_json, Text *out);
void summary_free(Summary *summary);
