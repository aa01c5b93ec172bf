#include "support/io/stream.h"

#include <string.h>

#include "support/io/files.h"
#include "support/parse.h"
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
        fail_to_decode(stream->encoding, text_string(undecoded)[used], &stream->failure);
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
        stream->dropped += stream->consumed;
        stream->consumed = 0;
        stream->has_ended = !count;
        add_bytes(stream, chunk, count);
        if (stream->bytes.failed || stream->undecoded.failed)
            stream->has_ended = !FAIL_MEMORY(&stream->failure);
    }
    *length = stream->bytes.length - stream->consumed;
    return text_string(&stream->bytes) + stream->consumed;
}

bool stream_decode(Stream *stream, const char *encoding, Error *error)
{
    static const struct {
        const char *bytes, *encoding;
        size_t length;
    } marks[] = {{"\xEF\xBB\xBF", "UTF-8", 3},
                 {"\xFF\xFE\0\0", "UTF-32LE", 4},
                 {"\0\0\xFE\xFF", "UTF-32BE", 4},
                 {"\xFF\xFE", "UTF-16LE", 2},
                 {"\xFE\xFF", "UTF-16BE", 2}};
    size_t length;
    /* A pipe is waited on only if it may be bringing a mark. */
    const char *start =
        stream_ahead(stream, stream_peek(stream) >= 0xEF || !stream_peek(stream) ? 4 : 1, &length);
    for (int i = 0; (!encoding || !*encoding) && i < COUNT_OF(marks); i++)
        if (length >= marks[i].length && memcmp(start, marks[i].bytes, marks[i].length) == 0)
            encoding = marks[i].encoding;
    if (!encoding || !*encoding)
        return true;
    stream->is_unicode = true;
    snprintf(stream->encoding, sizeof stream->encoding, "%s", encoding);
    /* UTF-8 is checked by whoever reads it, who can then say where a bad byte is. */
    if (!same_word(encoding, "UTF-8")) {
        if (!(stream->decoder = decoder_open(encoding, error)))
            return false;
        Text raw = stream->bytes;
        stream->bytes = (Text){0};
        bool had_ended = stream->has_ended;
        add_bytes(stream, text_string(&raw), raw.length);
        if (had_ended && !*stream->failure.text)
            add_bytes(stream, "", 0);
        text_free(&raw);
    }
    const char *text = text_string(&stream->bytes);
    text_drop(&stream->bytes, (size_t)(skip_byte_order_mark(text) - text));
    return true;
}

bool stream_open(Stream *stream, const char *path, Error *error)
{
    *stream = (Stream){.file = file_open(path, error)};
    return stream->file != NULL;
}

bool stream_open_bytes(Stream *stream, const char *bytes, size_t length, Error *error)
{
    *stream = (Stream){.has_ended = true};
    text_append(&stream->bytes, bytes, length);
    if (!stream->bytes.failed)
        return true;
    stream_close(stream);
    return FAIL_MEMORY(error);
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
