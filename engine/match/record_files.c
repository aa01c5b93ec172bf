/* The SGF and GGF files of a match. The state file is the truth, and these are rebuilt from it. */
#include <errno.h>

#include "engine/match/match.h"
#include "support/io/files.h"

static bool write_record(const RecordFile *records, FILE *file, const Record *record, Error *error)
{
    Text text = {0};
    bool written = format_write(records->format, record, &text, error) &&
                   ((fputs(text.data, file) >= 0 && fflush(file) == 0) ||
                    FAIL(error, "cannot write %.300s: %s", records->path, strerror(errno)));
    text_free(&text);
    return written;
}

static bool rebuild(const Match *match, RecordFile *records, Journal *sources, Error *error)
{
    const Tournament *tournament = &match->tournament;
    NewFile file;
    Record record = {0};
    if (!new_file_open(&file, records->path, error))
        return false;
    bool going = true;
    for (int number = 0; going && number < game_numbers(tournament); number++) {
        const Outcome *outcome = &tournament->outcomes[number];
        if (outcome_counts(tournament, number))
            going = journal_read_record(&sources[outcome->source], outcome, &record, error) &&
                    write_record(records, file.stream, &record, error);
    }
    record_free(&record);
    if (!going)
        new_file_discard(&file);
    if (!going || !new_file_commit(&file, error))
        return false;
    records->file = strcmp(records->path, "-") == 0 ? stdout : fopen(records->path, "ab");
    return records->file || FAIL(error, "cannot write %.300s: %s", records->path, strerror(errno));
}

bool open_record_files(Match *match, Journal *sources, Error *error)
{
    for (int i = 0; i < RECORD_FILES; i++)
        if (match->records[i].path && !rebuild(match, &match->records[i], sources, error))
            return false;
    return true;
}

bool add_to_record_files(Match *match, const Record *record, Error *error)
{
    for (const RecordFile *records = match->records; records < match->records + RECORD_FILES;
         records++)
        if (records->file && !write_record(records, records->file, record, error))
            return false;
    return true;
}
