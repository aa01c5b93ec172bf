/* A file's bytes, with room to look ahead. Text may be decoded to UTF-8 on the way. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "support/io/encoding.h"
#include "support/io/lines.h"

enum { STREAM_LOOKAHEAD = 1 << 16 };

typedef struct {
    FILE *file;
    Text bytes, undecoded;
    size_t consumed;
    uint64_t dropped; /* What came before `bytes`. */
    char encoding[41];
    Decoder *decoder;
    bool is_unicode; /* Its encoding is known, and it comes as UTF-8. */
    bool has_ended;
    Error failure; /* Its text is empty unless the stream ended early, for this reason. */
} Stream;

/* "-" is standard input. */
bool stream_open(Stream *stream, const char *path, Error *error);
bool stream_open_bytes(Stream *stream, const char *bytes, size_t length, Error *error);
/* Takes the stream for text, in the encoding named, or else in that of its byte order mark. With
 * neither it stays as it is. `encoding` may be NULL or empty. Call it before any byte is taken. */
bool stream_decode(Stream *stream, const char *encoding, Error *error);
void stream_close(Stream *stream);

/* What is buffered: at least `wanted` bytes unless the file ends first, and then a NUL. */
const char *stream_ahead(Stream *stream, size_t wanted, size_t *length);

static inline uint64_t stream_offset(const Stream *stream)
{
    return stream->dropped + stream->consumed;
}

static inline int stream_peek(Stream *stream)
{
    size_t length = stream->bytes.length - stream->consumed;
    const char *ahead =
        length ? stream->bytes.data + stream->consumed : stream_ahead(stream, 1, &length);
    return length ? (unsigned char)*ahead : EOF;
}

static inline int stream_take(Stream *stream)
{
    int byte = stream_peek(stream);
    stream->consumed += byte != EOF;
    return byte;
}

/* As file_read_line. */
LineStatus stream_read_line(Stream *stream, Text *line, size_t limit);
