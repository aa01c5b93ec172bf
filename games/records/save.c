#include "games/records/save.h"

#include <string.h>

#include "games/records/containment.h"
#include "games/records/output.h"
#include "support/io/stored.h"
#include "support/parse.h"
#include "support/system.h"

/* Blanks round a record are its file's. */
static uint64_t checksum_of(const Text *bytes)
{
    size_t length = bytes->length;
    while (length && is_blank(bytes->data[length - 1]))
        length--;
    return checksum(bytes->data, length);
}

void source_set(RecordSource *source, const RecordReader *reader)
{
    source_free(source);
    text_add(&source->path, reader->path);
    text_add(&source->encoding, reader->how.encoding ? reader->how.encoding : "");
    source->checksum = checksum_of(&reader->bytes);
    source->number = reader->number;
}

void source_free(RecordSource *source)
{
    text_free(&source->path);
    text_free(&source->encoding);
    *source = (RecordSource){0};
}

/* The game of a file that a record replaces. */
typedef struct {
    const Format *format; /* NULL if there is none. */
    uint64_t start, end;
    int number;
    Reading how;
} Place;

/* Another program may have changed the file since, so the source is known by its bytes. */
static Place find_place(Record *record, const char *path, const RecordSource *source)
{
    bool is_source = source->path.length && system_same_file(source->path.data, path),
         is_sure = false;
    Place place = {.how.encoding = is_source ? text_string(&source->encoding) : NULL};
    RecordReader reader;
    Record old = {0};
    Error error;
    if (!records_open(&reader, path, place.how, NULL))
        return place;
    for (RecordStatus status; (status = records_next(&reader, &old, &error)) != RECORD_END;) {
        bool is_same = is_source && checksum_of(&reader.bytes) == source->checksum;
        if (status != RECORD_READ || reader.end <= reader.start)
            continue;
        if (is_same ? !is_sure || reader.number == source->number
                    : !place.format && record_contains(record, &old, false)) {
            place = (Place){old.origin_format, reader.start, reader.end, reader.number, place.how};
            is_sure = is_same;
        }
    }
    record_free(&old);
    records_close(&reader);
    return place;
}

static void copy_until(Stream *stream, uint64_t offset, FILE *out)
{
    size_t length;
    for (const char *bytes;
         stream_offset(stream) < offset && (bytes = stream_ahead(stream, 1, &length), length);) {
        length = length < offset - stream_offset(stream) ? length
                                                         : (size_t)(offset - stream_offset(stream));
        if (out)
            fwrite(bytes, 1, length, out);
        stream->consumed += length;
    }
}

/* A file that was decoded as a whole is written as UTF-8, with a mark that overrules any CA. */
static bool put_back(const char *path, Place place, const Text *text, Error *error)
{
    Stream old;
    NewFile file;
    bool going = stream_open(&old, path, error) && stream_decode(&old, place.how.encoding, error) &&
                 new_file_open(&file, path, error);
    if (going) {
        fputs(old.is_unicode ? "\xEF\xBB\xBF" : "", file.stream);
        copy_until(&old, place.start, file.stream);
        copy_until(&old, place.end, NULL);
        fwrite(text->data, 1, text->length, file.stream);
        /* A tree ends before its line does, and a game of lines after. */
        fputs(stream_peek(&old) == '\n' || stream_peek(&old) == '\r' || stream_peek(&old) == '('
                  ? ""
                  : "\n",
              file.stream);
        fputs(text->data[0] == '[' && stream_peek(&old) != EOF ? "\n" : "", file.stream);
        copy_until(&old, UINT64_MAX, file.stream);
        going = !*old.failure.text || FAIL(error, "%.200s: %.300s", path, old.failure.text);
        stream_close(&old);
        going = going && new_file_commit(&file, error);
        new_file_discard(&file);
    }
    stream_close(&old);
    return going;
}

bool save_record(Record *record, const char *path, RecordSource *source, bool force, Error *error)
{
    bool is_taken = output_holds_anything(path);
    Place place = is_taken ? find_place(record, path, source) : (Place){0};
    /* SGF may stand among GGF, and holds what that cannot. */
    if (place.format && format_leaves_out(place.format, record))
        place.format = &sgf_format;
    if (is_taken && !place.format && !force)
        return refuse_output(path, error);
    Text text = {0};
    bool saved = format_write(place.format ? place.format : &sgf_format, record, &text, error);
    while (saved && place.format && is_blank(text.data[text.length - 1]))
        text_truncate(&text, text.length - 1);
    saved = saved && (place.format ? put_back(path, place, &text, error)
                                   : file_write_text(path, &text, error));
    if (saved)
        source_set(source, &(RecordReader){.path = path,
                                           .bytes = text,
                                           .number = place.format ? place.number : 1});
    text_free(&text);
    return saved;
}
