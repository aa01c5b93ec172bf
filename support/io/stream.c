#include "support/io/stream.h"

#include <string.h>

#include "support/io/files.h"
#include "support/system.h"

static void add_bytes(Stream *stream, const char *bytes, size_t length)
{
    if (!stream->decoder) {
        text_append(&stream->bytes, bytes, length);
        return;
    }
    Text *undecoded = &stream->undecoded;
    size_t used;
    text_append(undecoded, bytes, length);
    if (!decoder_run(stream->decoder, text_string(undecoded), undecoded->length, &used,
                     &stream->bytes) ||
        (!length && undecoded->length)) {
        error_set(&stream->failure, "the text is not all in the encoding of its byte order mark");
        stream->has_ended = true;
    }
    text_drop(undecoded, used);
}

const char *stream_ahead(Stream *stream, size_t wanted, size_t *length)
{
    while (stream->bytes.length - stream->consumed < wanted && !stream->has_ended) {
        char chunk[STREAM_LOOKAHEAD];
        size_t count = system_read(stream->file, chunk, sizeof chunk);
        text_drop(&stream->bytes, stream->consumed);
        stream->consumed = 0;
        stream->has_ended = !count;
        add_bytes(stream, chunk, count);
        if (stream->bytes.failed || stream->undecoded.failed)
            stream->has_ended = !FAIL_MEMORY(&stream->failure);
    }
    *length = stream->bytes.length - stream->consumed;
    return text_string(&stream->bytes) + stream->consumed;
}

static bool heed_mark(Stream *stream, Error *error)
{
    static const struct {
        const char *bytes, *encoding;
        size_t length;
    } marks[] = {{"\xEF\xBB\xBF", NULL, 3},
                 {"\xFF\xFE\0\0", "UTF-32LE", 4},
                 {"\0\0\xFE\xFF", "UTF-32BE", 4},
                 {"\xFF\xFE", "UTF-16LE", 2},
                 {"\xFE\xFF", "UTF-16BE", 2}};
    size_t length;
    const char *start = stream_ahead(stream, 4, &length);
    int mark = 0;
    while (mark < COUNT_OF(marks) && (length < marks[mark].length ||
                                      memcmp(start, marks[mark].bytes, marks[mark].length) != 0))
        mark++;
    stream->has_mark = mark < COUNT_OF(marks);
    if (!stream->has_mark)
        return true;
    if (marks[mark].encoding && !(stream->decoder = decoder_open(marks[mark].encoding, error)))
        return false;
    Text raw = stream->bytes;
    stream->bytes = (Text){0};
    add_bytes(stream, raw.data + marks[mark].length, raw.length - marks[mark].length);
    text_free(&raw);
    return true;
}

bool stream_open(Stream *stream, const char *path, Error *error)
{
    *stream = (Stream){.file = file_open(path, error)};
    if (stream->file && (heed_mark(stream, error) || FAIL_WITHIN(error, "%s", path)))
        return true;
    stream_close(stream);
    return false;
}

bool stream_open_bytes(Stream *stream, const char *bytes, size_t length, Error *error)
{
    *stream = (Stream){.has_ended = true};
    text_append(&stream->bytes, bytes, length);
    if (stream->bytes.failed ? FAIL_MEMORY(error) : heed_mark(stream, error))
        return true;
    stream_close(stream);
    return false;
}

void stream_close(Stream *stream)
{
    file_close(stream->file);
    decoder_close(stream->decoder);
    text_free(&stream->bytes);
    text_free(&stream->undecoded);
    *stream = (Stream){0};
}

LineStatus stream_read_line(Stream *stream, Text *line, size_t limit)
{
    text_clear(line);
    text_add(line, "");
    size_t length = 0;
    int letter;
    while ((letter = stream_take(stream)) != EOF && letter != '\n' && letter != '\r')
        if (++length <= limit)
            text_add_char(line, (char)(letter ? letter : '?'));
    if (letter == '\r' && stream_peek(stream) == '\n')
        stream_take(stream);
    if (letter == EOF && !length)
        return LINE_END;
    return length > limit || line->failed ? LINE_TOO_LONG : LINE_READ;
}
