/* The SGF and GGF files of a match. They are rebuilt from the state file, which is the truth, and
 * take games in their scheduled order: one that finishes early waits for those before it. */
#include <errno.h>
#include <stdlib.h>

#include "engine/match/match.h"
#include "support/io/files.h"

static bool write_record(const RecordFile *records, const Record *record, Error *error)
{
    Text text = {0};
    bool written = format_write(records->format, record, &text, error) &&
                   ((fputs(text.data, records->file) >= 0 && fflush(records->file) == 0) ||
                    FAIL(error, "cannot write %.300s: %s", records->path, strerror(errno)));
    text_free(&text);
    return written;
}

static bool write_game(Match *match, Outcome *outcome, Error *error)
{
    Record record = {0};
    bool going =
        outcome->sgf
            ? sgf_format.read(&(Text){.data = outcome->sgf, .length = strlen(outcome->sgf)},
                              &record, error)
            : journal_read_record(&match->sources[outcome->source], outcome, &record, error);
    for (const RecordFile *records = match->records;
         going && records < match->records + RECORD_FILES; records++)
        going = !records->file || write_record(records, &record, error);
    free(outcome->sgf);
    outcome->sgf = NULL;
    record_free(&record);
    return going;
}

bool has_record_files(const Match *match)
{
    return match->records[0].path || match->records[1].path;
}

bool write_finished_games(Match *match, bool past_gaps, Error *error)
{
    Tournament *tournament = &match->tournament;
    for (int *number = &match->games_written;
         has_record_files(match) && *number < game_numbers(tournament); ++*number) {
        if (is_due(match, *number) && !past_gaps)
            break;
        if (outcome_counts(tournament, *number) &&
            !write_game(match, &tournament->outcomes[*number], error))
            return false;
    }
    return true;
}

/* The old files are replaced only once the new ones have all the games up to the first gap. */
bool open_record_files(Match *match, bool past_gaps, Error *error)
{
    NewFile files[RECORD_FILES] = {0};
    bool going = true;
    for (int i = 0; going && i < RECORD_FILES; i++) {
        going = !match->records[i].path || new_file_open(&files[i], match->records[i].path, error);
        match->records[i].file = files[i].stream;
    }
    going = going && write_finished_games(match, past_gaps, error);
    for (int i = 0; i < RECORD_FILES; i++) {
        RecordFile *records = &match->records[i];
        records->file = NULL;
        going = going && (!records->path || new_file_commit(&files[i], error));
        new_file_discard(&files[i]);
        if (going && records->path &&
            !(records->file =
                  strcmp(records->path, "-") == 0 ? stdout : fopen(records->path, "ab")))
            going = FAIL(error, "cannot write %.300s: %s", records->path, strerror(errno));
    }
    return going;
}
