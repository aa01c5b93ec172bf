#include "games/records/output.h"

#include <string.h>

#include "games/records/reader.h"
#include "support/io/files.h"
#include "support/io/stored.h"
#include "support/system.h"

enum { SEARCHED_BYTES = 1 << 20 };

/* A match's state holds SGF, and a review's page may quote some, but neither is a file of records.
 */
static bool holds_records(const RecordReader *reader)
{
    const char *start = text_string(&reader->stream.bytes);
    return strncmp(start, "cordon", 6) != 0 && !strchr("<{", *start);
}

/* The format of the file's first game; NULL if it has none. */
static const Format *first_format(RecordReader *reader)
{
    Record record = {0};
    Error error;
    bool is_game = holds_records(reader) && records_next(reader, &record, &error) == RECORD_READ;
    const Format *format = is_game ? record.origin_format : NULL;
    record_free(&record);
    return format;
}

static bool has_mark(const char *bytes, size_t length, const char *mark)
{
    for (size_t at = 0, size = strlen(mark); at + size <= length; at++)
        if (memcmp(bytes + at, mark, size) == 0)
            return true;
    return false;
}

static bool is_of_kind(const char *path, OutputKind kind)
{
    RecordReader reader;
    if (!records_open(&reader, path, NULL))
        return false;
    size_t length;
    const char *start = stream_ahead(&reader.stream, SEARCHED_BYTES, &length);
    bool fits = !length || ((!kind.mark || has_mark(start, length, kind.mark)) &&
                            (!kind.format || first_format(&reader) == kind.format));
    records_close(&reader);
    return fits;
}

bool check_output(const Output *output, Error *error)
{
    const char *path = output->path;
    if (output->force || strcmp(path, "-") == 0 || system_path_kind(path) != PATH_FILE)
        return true;
    for (int i = 0; i < output->input_count; i++) {
        const char *input = output->inputs[i];
        if (input && system_same_file(strcmp(input, "-") == 0 ? "/dev/stdin" : input, path))
            return FAIL(
                error,
                "%.300s is an input, and would be overwritten: name another file, or add --force",
                path);
    }
    return is_of_kind(path, output->kind) || FAIL(error,
                                                  "%.300s exists and holds no %s, so it would be "
                                                  "lost: name another file, or add --force",
                                                  path, output->kind.name);
}

bool check_log(const char *path, bool force, Error *error)
{
    RecordReader reader;
    if (force || system_path_kind(path) != PATH_FILE || !records_open(&reader, path, NULL))
        return true;
    const char *start = text_string(&reader.stream.bytes);
    bool is_data = strncmp(start, "cordon\r\n", 8) == 0 ||
                   strncmp(start, "cordon-match ", 13) == 0 ||
                   (!strstr(start, "\n> ") && *start != '#' && first_format(&reader));
    records_close(&reader);
    return !is_data ||
           FAIL(error,
                "%.300s holds no log, and would be spoilt: name another file, or add --force",
                path);
}

bool save_game(const Game *game, const char *path, bool force, Error *error)
{
    Text text = {0};
    bool saved =
        check_output(&(Output){path, {"SGF record", &sgf_format, NULL}, .force = force}, error) &&
        format_write(&sgf_format, &(Record){.game = *game}, &text, error) &&
        file_write_text(path, &text, error);
    text_free(&text);
    return saved;
}
