#include "games/records/reader.h"

#include "support/system.h"
#include <string.h>

static void find_container(RecordReader *reader)
{
    size_t length;
    const char *start = stream_ahead(&reader->stream, STREAM_LOOKAHEAD, &length);
    reader->container = &sgf_format;
    for (int i = 0, strongest = 0; format_at(i); i++) {
        int claim = format_at(i)->claim ? format_at(i)->claim(start, length) : 0;
        reader->container = claim > strongest ? format_at(i) : reader->container;
        strongest = claim > strongest ? claim : strongest;
    }
}

bool records_open(RecordReader *reader, const char *path, Error *error)
{
    *reader = (RecordReader){.path = path};
    if (!stream_open(&reader->stream, path, error))
        return false;
    find_container(reader);
    return true;
}

bool records_open_bytes(RecordReader *reader, const char *name, const char *bytes, size_t length,
                        Error *error)
{
    *reader = (RecordReader){.path = name};
    if (!stream_open_bytes(&reader->stream, bytes, length, error))
        return false;
    find_container(reader);
    return true;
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
    record->most_turns = reader->most_turns;
    if (!format_read(format, &reader->bytes, record, error))
        return false;
    if (format->annotate)
        format->annotate(reader, record);
    return true;
}

RecordStatus records_next(RecordReader *reader, Record *record, Error *error)
{
    record_free(record);
    text_clear(&reader->bytes);
    *reader->fault.text = '\0';
    const Format *format = reader->container->cut(reader);
    char *failure = reader->stream.failure.text;
    if (!format && !*failure && reader->number)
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

bool read_record(const char *path, int number, Record *record, Error *error)
{
    RecordReader reader;
    if (!records_open(&reader, path, error))
        return false;
    RecordStatus status;
    while ((status = records_next(&reader, record, error)) != RECORD_END && reader.number < number)
        ;
    if (status == RECORD_END)
        error_set(error, "%.300s has no game %d, only %d", path, number, reader.number);
    records_close(&reader);
    return status == RECORD_READ;
}
