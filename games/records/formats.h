/* The record formats, as rows. SGF serves every game; the others are listed by their game's Rules.
 */
#pragma once

#include "games/records/record.h"

typedef struct RecordReader RecordReader;

/* What a record may have, and a format may lack room for. */
enum {
    HOLDS_MOVES = 1,
    HOLDS_VARIATIONS = 2,
    HOLDS_COMMENTS = 4,
    HOLDS_NAMES = 8,
    HOLDS_RESULT = 16,
    HOLDS_NOTES = 32,
    HOLDS_DETAILS = 64,
    HOLDS_OTHERS = 128,
    HOLDS_ALL = 255
};

struct Format {
    const char *name;       /* Also its files' extension. */
    const Rules *only_game; /* NULL if it holds any. */
    unsigned holds;
    bool holds_one, is_binary;
    const char *tree_game; /* If its records are trees like SGF's: what their GM says. */

    /* Optional, for a format that makes a file of its own. A file is read by the format that claims
     * its start most strongly; 0 is no claim. */
    int (*claim)(const char *start, size_t length);
    /* Moves the file's next record into reader->bytes and says what it is, or returns NULL at the
     * end. */
    const Format *(*cut)(RecordReader *reader);
    /* Optional: adds what the file, or those beside it, say about the record that was just read. */
    bool (*annotate)(RecordReader *reader, Record *record, Error *error);

    /* Optional: whether a typed line is one of the several that make a board. */
    bool (*owns_line)(const char *line);

    bool (*read)(const Text *bytes, Record *record, Error *error);
    bool (*write)(Record *record, Text *out, Error *error);
    /* Optional: adds a file's header, which is always of one size. `count` is 0 while it is
     * unknown. */
    void (*write_header)(const Record *first, uint32_t count, Text *out);
};

enum { CLAIM_ANY_TEXT = 1, CLAIM_TREES, CLAIM_TAGS, CLAIM_BINARY };

extern const Format sgf_format;

const Format *format_at(int index); /* NULL past the last. */
const Format *format_named(const char *name, Error *error);
const Format *format_of_path(const char *path, Error *error); /* By its extension. */

/* Appends the record, or nothing if the format cannot hold it. */
bool format_write(const Format *format, Record *record, Text *out, Error *error);
/* Whether the bytes that the record was read from can stand for it in this format. */
bool has_origin_in(const Record *record, const Format *format);

/* What the record has that the format would leave out, as HOLDS bits. */
unsigned format_leaves_out(const Format *format, const Record *record);
/* Names those: "variations, comments and names". */
void describe_contents(unsigned contents, Text *out);
