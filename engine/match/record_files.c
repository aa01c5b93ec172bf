/* The SGF and GGF files of a match. They are rebuilt from the state file, which is the truth, and
 * take games in their scheduled order: one that finishes early waits for those before it. */
#include <errno.h>
#include <stdlib.h>

#include "engine/match/match.h"
#include "games/records/containment.h"
#include "games/records/output.h"
#include "support/bits.h"
#include "support/parse.h"

static bool write_record(const RecordFile *records, Record *record, Error *error)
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

/* The number that a match gave the record, or -1. */
static int number_of(const Match *match, const Record *record)
{
    const char *digits = after_prefix(record_get(record, "EV"), MATCH_EVENT);
    digits = digits ? digits : after_prefix(record_get(record, "PC"), MATCH_EVENT);
    long number = digits ? strtol(digits, NULL, 10) - 1 : -1;
    return number >= 0 && number < game_numbers(&match->tournament) ? (int)number : -1;
}

/* A game of the state file, as a record file has it. False if it has not been played. */
static bool write_from_state(Match *match, int number, const Format *format, Text *text)
{
    const Outcome *outcome = &match->tournament.outcomes[number];
    Record record = {0};
    text_truncate(text, 0);
    bool written = outcome->played &&
                   journal_read_record(&match->sources[outcome->source], outcome, &record, NULL) &&
                   format_write(format, &record, text, NULL);
    record_free(&record);
    return written;
}

static bool is_in_state(Match *match, int number, const Format *format, Record *record)
{
    Text text = {0};
    Record again = {0};
    bool is_in = write_from_state(match, number, format, &text) &&
                 format->read(&text, &again, NULL) && record_contains(&again, record, false);
    text_free(&text);
    record_free(&again);
    return is_in;
}

/* A record from the state file is wrapped in other places. */
static bool starts_alike(const char *text, const char *start)
{
    for (; *(start = skip_blanks(start)); text++, start++)
        if (*(text = skip_blanks(text)) != *start)
            return false;
    return true;
}

/* Whether the bytes are the start of a game of the state file, from number `first` on. */
static bool is_torn_game(Match *match, int first, const Format *format, const Text *bytes)
{
    Text text = {0};
    bool found = false;
    for (int number = first; !found && number < game_numbers(&match->tournament); number++)
        found = write_from_state(match, number, format, &text) &&
                starts_alike(text_string(&text), text_string(bytes));
    text_free(&text);
    return found;
}

/* Whether the old file is this match's own, so that the state file has all that it holds. A crash
 * can tear its last game, or cost the state file one game, which is played again. */
static bool is_own_output(Match *match, const RecordFile *records)
{
    RecordReader old;
    Record record = {0};
    if (!output_holds_anything(records->path) ||
        !records_open(&old, records->path, (Reading){0}, NULL))
        return false;
    int number = -1, kept = 0, lost = 0;
    bool is_own = true;
    for (RecordStatus status;
         is_own && (status = records_next(&old, &record, NULL)) != RECORD_END;) {
        if (status == RECORD_BAD) {
            is_own = is_torn_game(match, number + 1, records->format, &old.bytes);
        } else if ((number = number_of(match, &record)) < 0) {
            is_own = false;
        } else if (match->tournament.outcomes[number].played) {
            is_own = is_in_state(match, number, records->format, &record);
            kept++;
        } else {
            is_own = !record_has_variations(&record);
            lost++;
        }
    }
    is_own = is_own && lost <= min_int(kept, 1) && !old.has_other_text;
    records_close(&old);
    record_free(&record);
    return is_own;
}

/* The old files are replaced only once the new ones have all the games up to the first gap, and
 * only if nothing that the old ones have is lost. */
bool open_record_files(Match *match, bool past_gaps, Error *error)
{
    NewFile files[RECORD_FILES] = {0};
    bool going = true;
    for (int i = 0; going && i < RECORD_FILES; i++) {
        going = !match->records[i].path || new_file_open(&files[i], match->records[i].path, error);
        match->records[i].file = files[i].stream;
    }
    going = going && write_finished_games(match, past_gaps, error);
    for (int i = 0; going && i < RECORD_FILES; i++)
        going = !match->records[i].path || is_own_output(match, &match->records[i]) ||
                check_new_records(&files[i], (Reading){0}, match->force, error);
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
