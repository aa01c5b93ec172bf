/* cordon convert: streams games from one record format to another. */
#include "engine/options.h"
#include "games/records/reader.h"
#include "games/records/reversi/wthor.h"
#include "support/files.h"
#include "support/system.h"

typedef struct {
    uint32_t written, skipped;
} Tally;

static Tally copy_games(RecordReader *reader, const Format *format, FILE *out)
{
    Tally tally = {0};
    Record record = {0};
    Text bytes = {0};
    Error error;
    for (RecordStatus status;
         !ferror(out) && (status = records_next(reader, &record, &error)) != RECORD_END;) {
        text_clear(&bytes);
        bool fits =
            status == RECORD_READ && (format->holds_one && tally.written
                                          ? FAIL(&error, "a .%s file holds one game", format->name)
                                          : format_write(format, &record, &bytes, &error));
        if (fits) {
            fwrite(bytes.data, 1, bytes.length, out);
            tally.written++;
            continue;
        }
        if (status == RECORD_READ)
            error_prefix(&error, "%s, game %d", reader->path, reader->number);
        job_failed(&error);
        tally.skipped++;
    }
    record_free(&record);
    text_free(&bytes);
    return tally;
}

/* The header counts the games, so it is written again at the end. A pipe keeps the count of 0. */
static void write_wthor_header(FILE *out, uint32_t count)
{
    unsigned char header[WTHOR_HEADER_BYTES];
    wthor_make_header(count, header);
    if (!count || fseek(out, 0, SEEK_SET) == 0)
        fwrite(header, 1, sizeof header, out);
}

static ExitCode convert(RecordReader *reader, const Format *format, const char *path)
{
    Error error;
    NewFile file;
    if (!new_file_open(&file, path, &error))
        return job_failed(&error);
    if (format == &FORMATS[FORMAT_WTHOR])
        write_wthor_header(file.stream, 0);
    Tally tally = copy_games(reader, format, file.stream);
    /* Writing over the input would lose the games that were skipped. */
    if (!tally.written || (tally.skipped && system_same_file(path, reader->path))) {
        new_file_discard(&file);
        return EXIT_FAILED;
    }
    if (format == &FORMATS[FORMAT_WTHOR])
        write_wthor_header(file.stream, tally.written);
    if (!new_file_commit(&file, &error))
        return job_failed(&error);
    if (tally.skipped)
        fprintf(stderr, "cordon: %u converted, %u skipped\n", tally.written, tally.skipped);
    return tally.skipped ? EXIT_FAILED : EXIT_DONE;
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    const char *name = NULL;
    const Option options[] = {
        {"to", "FORMAT", "sgf, ggf, wtb, obf, txt (move strings) or sav", .text = &name}};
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
    if (!records_open(&reader, operands.words[0], &error))
        return job_failed(&error);
    code = convert(&reader, format, path);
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
    "",
    run};
