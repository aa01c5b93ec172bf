/* The record formats, as rows. */
#pragma once

#include "games/records/record.h"

typedef struct {
    const char *name;       /* Also its files' extension. */
    const Rules *only_game; /* NULL if it holds both. */
    bool holds_one;
    bool (*read)(const Text *bytes, Record *record, Error *error);
    bool (*write)(const Record *record, Text *out, Error *error);
} Format;

enum {
    FORMAT_SGF,
    FORMAT_GGF,
    FORMAT_WTHOR,
    FORMAT_OBF,
    FORMAT_MOVES,
    FORMAT_POINTSXT,
    FORMAT_COUNT
};

extern const Format FORMATS[FORMAT_COUNT];

const Format *format_named(const char *name, Error *error);
const Format *format_of_path(const char *path, Error *error); /* By its extension. */

/* Appends the record, or nothing if the format cannot hold it. */
bool format_write(const Format *format, const Record *record, Text *out, Error *error);

/* Writes one game to a file as SGF. */
bool save_game(const Game *game, const char *path, Error *error);
