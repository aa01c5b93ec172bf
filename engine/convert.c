/* cordon convert: streams games from one record format to another. */
#include "engine/options.h"
#include "games/records/output.h"
#include "games/records/reader.h"
#include "support/io/files.h"
#include "support/system.h"

typedef struct {
    const Format *format;
    FILE *out;
    Record first; /* For the header, if the format has one. */
    uint32_t written, skipped, warned, lessened;
    unsigned left_out;
} Conversion;

static void write_header(const Conversion *conversion, uint32_t count)
{
    Text header = {0};
    conversion->format->write_header(&conversion->first, count, &header);
    fwrite(text_string(&header), 1, header.length, conversion->out);
    text_free(&header);
}

static bool write_game(Conversion *conversion, Record *record, Text *bytes, Error *error)
{
    const Format *format = conversion->format;
    if (format->holds_one && conversion->written)
        return FAIL(error, "a .%s file holds one game", format->name);
    text_clear(bytes);
    unsigned left_out = format_leaves_out(format, record);
    if (!format_write(format, record, bytes, error))
        return false;
    conversion->left_out |= left_out;
    conversion->lessened += left_out != 0;
    if (!conversion->written++ && format->write_header) {
        conversion->first = *record;
        *record = (Record){0};
        write_header(conversion, 0);
    }
    fwrite(bytes->data, 1, bytes->length, conversion->out);
    return true;
}

static void copy_games(RecordReader *reader, Conversion *conversion)
{
    Record record = {0};
    Text bytes = {0};
    Error error;
    for (RecordStatus status; !ferror(conversion->out) &&
                              (status = records_next(reader, &record, &error)) != RECORD_END;) {
        if (records_warning(reader, &record, &error))
            conversion->warned += job_failed(&error) == EXIT_FAILED;
        if (status == RECORD_READ && write_game(conversion, &record, &bytes, &error))
            continue;
        if (status == RECORD_READ)
            error_prefix(&error, "%s, game %d", reader->path, reader->number);
        job_failed(&error);
        conversion->skipped++;
    }
    /* The header counts the games, so it is written again, unless this is a pipe. */
    if (conversion->written && conversion->format->write_header &&
        fseek(conversion->out, 0, SEEK_SET) == 0)
        write_header(conversion, conversion->written);
    record_free(&conversion->first);
    record_free(&record);
    text_free(&bytes);
}

static void print_left_out(const Conversion *conversion)
{
    Text contents = {0};
    describe_contents(conversion->left_out, &contents);
    fprintf(stderr, "cordon: .%s has no room for %s, which were left out of %u game%s\n",
            conversion->format->name, text_string(&contents), conversion->lessened,
            conversion->lessened == 1 ? "" : "s");
    text_free(&contents);
}

static ExitCode convert(RecordReader *reader, const Format *format, const char *path, bool force)
{
    Error error;
    NewFile file;
    if (!new_file_open(&file, path, &error))
        return job_failed(&error);
    Conversion conversion = {.format = format, .out = file.stream};
    copy_games(reader, &conversion);
    Reading old = system_same_file(path, reader->path) ? reader->how : (Reading){0};
    if (!conversion.written || !check_new_records(&file, old, force, &error)) {
        new_file_discard(&file);
        if (reader->has_no_games)
            error_set(&error, "%.300s holds WTHOR's names, and no games", reader->path);
        return conversion.written || reader->has_no_games ? job_failed(&error) : EXIT_FAILED;
    }
    if (!new_file_commit(&file, &error))
        return job_failed(&error);
    if (conversion.lessened)
        print_left_out(&conversion);
    if (conversion.skipped)
        fprintf(stderr, "cordon: %u converted, %u skipped\n", conversion.written,
                conversion.skipped);
    return conversion.skipped || conversion.warned ? EXIT_FAILED : EXIT_DONE;
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    const char *name = NULL;
    const Option options[] = {
        {"to", "FORMAT", "sgf, ggf, pgn, wtb, obf, txt (move strings) or sav", .text = &name}};
    Operands operands;
    Error error;
    ExitCode code = parse_options(job, session, argc, argv, options, COUNT_OF(options), &operands);
    if (code != EXIT_CONTINUE)
        return code;
    const char *path = operands.words[1];
    name = !name && strcmp(path, "-") == 0 ? "sgf" : name;
    const Format *format = name ? format_named(name, &error) : format_of_path(path, &error);
    if (!format)
        return job_misused(job, &error);

    RecordReader reader;
    if (!records_open(&reader, operands.words[0], session_reading(session), &error))
        return job_failed(&error);
    code = convert(&reader, format, path, session->force);
    records_close(&reader);
    return code;
}

const Job convert_job = {
    "convert",
    "IN OUT",
    "Convert game records.\n"
    "IN's format is found from its content, and OUT's from its name or --to. '-' is stdin or\n"
    "stdout. A game that cannot be converted is named and skipped, and the exit code is 1.",
    2,
    2,
    " encoding ",
    .run = run};
