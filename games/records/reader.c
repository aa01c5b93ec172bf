#include "games/records/reader.h"

#include <string.h>

#include "support/parse.h"
#include "support/system.h"

const char *records_ahead(RecordReader *reader, size_t wanted, size_t *length)
{
    return stream_ahead(&reader->stream, reader->how.is_live ? 1 : wanted, length);
}

static const Format *find_container(RecordReader *reader, bool is_binary)
{
    size_t length;
    const char *start = records_ahead(reader, STREAM_LOOKAHEAD, &length);
    const Format *found = is_binary ? NULL : &sgf_format;
    for (int i = 0, strongest = 0; format_at(i); i++) {
        const Format *format = format_at(i);
        int claim =
            format->claim && format->is_binary == is_binary ? format->claim(start, length) : 0;
        found = claim > strongest ? format : found;
        strongest = claim > strongest ? claim : strongest;
    }
    return found;
}

static bool start_reading(RecordReader *reader, Error *error)
{
    /* In UTF-16 a text has NULs, and could pass for a binary file. */
    const char *encoding = reader->how.encoding;
    bool is_wide =
        encoding && (after_prefix(encoding, "UTF-16") || after_prefix(encoding, "UTF-32"));
    if (!is_wide && (reader->container = find_container(reader, true)))
        return true;
    if (!stream_decode(&reader->stream, encoding, error)) {
        stream_close(&reader->stream);
        return FAIL_WITHIN(error, "%s", reader->path);
    }
    reader->container = find_container(reader, false);
    return true;
}

bool records_open(RecordReader *reader, const char *path, Reading how, Error *error)
{
    *reader = (RecordReader){.path = path, .how = how};
    return stream_open(&reader->stream, path, error) && start_reading(reader, error);
}

bool records_open_bytes(RecordReader *reader, const char *name, const char *bytes, size_t length,
                        Reading how, Error *error)
{
    *reader = (RecordReader){.path = name, .how = how};
    return stream_open_bytes(&reader->stream, bytes, length, error) && start_reading(reader, error);
}

bool check_record_path(const char *path, Error *error)
{
    return (strcmp(path, "-") != 0 && system_path_kind(path) != PATH_DEVICE) ||
           FAIL(error, "%.300s is not a regular file", path);
}

void records_close(RecordReader *reader)
{
    stream_close(&reader->stream);
    text_free(&reader->bytes);
    for (int i = 0; i < COUNT_OF(reader->buffers); i++)
        text_free(&reader->buffers[i]);
}

void records_keep(RecordReader *reader, const char *bytes, size_t length)
{
    size_t room = MAX_RECORD_BYTES + 1 - reader->bytes.length;
    text_append(&reader->bytes, bytes, length < room ? length : room);
}

static bool read_cut_record(RecordReader *reader, const Format *format, Record *record,
                            Error *error)
{
    if (reader->bytes.length > MAX_RECORD_BYTES)
        return FAIL(error, "too large: the limit for one record is 16 MiB");
    if (reader->bytes.failed)
        return FAIL_MEMORY(error);
    if (*reader->fault.text)
        return FAIL(error, "%s", reader->fault.text);
    if (!format->is_binary && !check_utf8(text_string(&reader->bytes), reader->bytes.length, error))
        return false;
    record->wants_main_line = reader->how.wants_main_line;
    record->most_turns = reader->how.most_turns;
    if (!format->read(&reader->bytes, record, error) ||
        (format->annotate && !format->annotate(reader, record, error)))
        return false;
    record->origin_format = format;
    text_append(&record->origin, reader->bytes.data, reader->bytes.length);
    record->tree.is_edited = false;
    return (!record->origin.failed && !record->tree.failed && !record->warning.failed) ||
           FAIL_MEMORY(error);
}

RecordStatus records_next(RecordReader *reader, Record *record, Error *error)
{
    record_free(record);
    text_clear(&reader->bytes);
    *reader->fault.text = '\0';
    const Format *format = reader->container->cut(reader);
    char *failure = reader->stream.failure.text;
    /* A record that runs up to where the stream failed is not whole. */
    if (format && *failure && stream_peek(&reader->stream) == EOF && !*reader->fault.text) {
        reader->fault = reader->stream.failure;
        *failure = '\0';
    }
    if (!format && !*failure && (reader->number || reader->has_no_games))
        return RECORD_END;
    reader->number++;
    if (!format) {
        error_set(error, "%.300s: %s", reader->path,
                  *failure ? failure
                           : "no game in any known format (SGF, GGF, PGN, WTHOR, OBF, move strings "
                             "or PointsXT)");
        *failure = '\0';
        return RECORD_BAD;
    }
    if (read_cut_record(reader, format, record, error))
        return RECORD_READ;
    record_free(record);
    error_prefix(error, "%s, game %d", reader->path, reader->number);
    return RECORD_BAD;
}

bool records_warning(const RecordReader *reader, const Record *record, Error *warning)
{
    if (record->warning.length)
        error_set(warning, "%.200s, game %d: %s", reader->path, reader->number,
                  record->warning.data);
    return record->warning.length > 0;
}
