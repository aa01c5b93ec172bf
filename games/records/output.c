#include "games/records/output.h"

#include <string.h>

#include "games/records/containment.h"
#include "support/system.h"

enum { SEARCHED_BYTES = 1 << 20 };

bool output_holds_anything(const char *path)
{
    Stream stream;
    if (strcmp(path, "-") == 0 || system_path_kind(path) != PATH_FILE)
        return false;
    bool is_empty = stream_open(&stream, path, NULL) && stream_peek(&stream) == EOF;
    stream_close(&stream);
    return !is_empty;
}

bool refuse_output(const char *path, Error *error)
{
    return FAIL(
        error,
        "%.300s exists, and some of what it holds would be lost: name another file, or add --force",
        path);
}

bool check_report(const char *path, const ReportKind *kinds, int count, bool force, Error *error)
{
    Stream stream;
    if (force || !output_holds_anything(path))
        return true;
    size_t length = 0;
    const char *start =
        stream_open(&stream, path, NULL) ? stream_ahead(&stream, SEARCHED_BYTES, &length) : "";
    bool is_report = false;
    for (const ReportKind *kind = kinds; kind < kinds + count; kind++)
        for (size_t at = 0, size = strlen(kind->mark);
             !is_report && strncmp(start, kind->start, strlen(kind->start)) == 0 &&
             at + size <= length;
             at++)
            is_report = memcmp(start + at, kind->mark, size) == 0;
    stream_close(&stream);
    return is_report || refuse_output(path, error);
}

/* Whether a record of `fresh`, from the next on, has all of `old`. */
static bool find_again(RecordReader *fresh, Record *old, bool is_review)
{
    Record record = {0};
    Error error;
    bool is_found = false;
    for (RecordStatus status;
         !is_found && (status = records_next(fresh, &record, &error)) != RECORD_END;)
        is_found = status == RECORD_READ && record_contains(&record, old, is_review);
    record_free(&record);
    return is_found;
}

static bool keeps_all(const char *path, Reading how, const char *source, Reading source_how,
                      bool is_review)
{
    RecordReader old, fresh;
    Record record = {0};
    Error error;
    if (!records_open(&old, path, how, NULL))
        return false;
    RecordStatus status = RECORD_BAD;
    if (check_record_path(source, NULL) && records_open(&fresh, source, source_how, NULL)) {
        while ((status = records_next(&old, &record, &error)) == RECORD_READ &&
               find_again(&fresh, &record, is_review))
            continue;
        records_close(&fresh);
    }
    bool is_kept = status == RECORD_END && !old.has_other_text && !old.has_no_games;
    record_free(&record);
    records_close(&old);
    return is_kept;
}

bool check_records(const char *path, const char *source, Reading how, bool is_review, Error *error)
{
    return !output_holds_anything(path) || keeps_all(path, (Reading){0}, source, how, is_review) ||
           refuse_output(path, error);
}

static bool starts_with_file(const char *path, const char *start)
{
    Stream whole, part;
    bool is_open = stream_open(&whole, path, NULL);
    is_open &= stream_open(&part, start, NULL);
    while (is_open && stream_peek(&part) != EOF && stream_peek(&part) == stream_take(&whole))
        stream_take(&part);
    bool starts = is_open && stream_peek(&part) == EOF;
    stream_close(&whole);
    stream_close(&part);
    return starts;
}

bool check_new_records(NewFile *file, Reading how, bool force, Error *error)
{
    if (force || !file->temporary.length || !output_holds_anything(file->path))
        return true;
    fflush(file->stream);
    const char *written = file->temporary.data;
    return starts_with_file(written, file->path) ||
           keeps_all(file->path, how, written, (Reading){0}, false) ||
           refuse_output(file->path, error);
}

bool write_records(const char *path, const Text *records, bool force, Error *error)
{
    NewFile file;
    if (records->failed ? !FAIL_MEMORY(error) : !new_file_open(&file, path, error))
        return false;
    fwrite(text_string(records), 1, records->length, file.stream);
    if (check_new_records(&file, (Reading){0}, force, error))
        return new_file_commit(&file, error);
    new_file_discard(&file);
    return false;
}

bool check_log(const char *path, bool force, Error *error)
{
    RecordReader reader;
    Record record = {0};
    if (force || system_path_kind(path) != PATH_FILE ||
        !records_open(&reader, path, (Reading){0}, NULL))
        return true;
    const char *start = text_string(&reader.stream.bytes);
    bool is_stored = strncmp(start, "cordon\r\n", 8) == 0 || strncmp(start, "cordon-", 7) == 0;
    bool is_log = strstr(start, "\n> ") || *start == '#' || *start == '<';
    bool is_data =
        is_stored || (!is_log && records_next(&reader, &record, &(Error){0}) == RECORD_READ);
    record_free(&record);
    records_close(&reader);
    return !is_data ||
           FAIL(error,
                "%.300s holds no log, and would be spoilt: name another file, or add --force",
                path);
}
