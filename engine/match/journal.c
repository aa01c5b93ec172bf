#include "engine/match/journal.h"

#include <errno.h>
#include <stdlib.h>

#include "games/records/sgf/sgf.h"
#include "support/io/files.h"
#include "support/io/lines.h"
#include "support/parse.h"
#include "support/system.h"

#define MAGIC "cordon-match "
enum { VERSION = 1, CHECKSUM_LETTERS = 17, MOST_FIELDS = 7 + MAX_ENGINES };

static void seal(Text *line, size_t start)
{
    text_printf(line, "\t%016llx\n",
                (unsigned long long)checksum(text_string(line) + start, line->length - start));
}

static bool unseal(Text *line)
{
    if (line->length < CHECKSUM_LETTERS)
        return false;
    size_t length = line->length - CHECKSUM_LETTERS;
    bool whole = strtoull(line->data + length, NULL, 16) == checksum(line->data, length);
    text_truncate(line, length);
    return whole;
}

static int split_fields(Text *line, char *fields[MOST_FIELDS])
{
    int count = 0;
    for (char *at = line->data; at && count < MOST_FIELDS; count++) {
        fields[count] = at;
        if ((at = strchr(at, '\t')))
            *at++ = '\0';
    }
    return count;
}

bool journal_create(Journal *journal, const char *path, const Tournament *tournament, Error *error)
{
    Text header = {0};
    const Sprt *sprt = &tournament->sprt;
    text_printf(&header, MAGIC "%d\n", VERSION);
    size_t start = header.length;
    text_printf(&header, "%016llx\t%d\t%d\t%.17g\t%.17g\t%.17g\t%.17g",
                (unsigned long long)tournament->fingerprint, tournament->games,
                tournament->gauntlet, sprt->elo0, sprt->elo1, sprt->wanted ? sprt->alpha : 0,
                sprt->beta);
    for (int engine = 0; engine < tournament->engine_count; engine++)
        text_printf(&header, "\t%s", tournament->names[engine]);
    seal(&header, start);
    bool written = file_write_text(path, &header, error);
    text_free(&header);
    Tournament scratch = {0};
    written = written && journal_open(journal, path, true, 0, &scratch, error);
    tournament_free(&scratch);
    return written;
}

static bool read_plan(Text *line, Tournament *tournament, Error *error)
{
    char *fields[MOST_FIELDS];
    int count = unseal(line) ? split_fields(line, fields) : 0;
    if (count < 9)
        return FAIL(error, "damaged: its header cannot be read");
    uint64_t fingerprint = strtoull(fields[0], NULL, 16);
    if (tournament->engine_count)
        return fingerprint == tournament->fingerprint ||
               FAIL(error, "it is from a match with other engines or options");
    Sprt *sprt = &tournament->sprt;
    if (!parse_int(fields[1], "games", 1, MAX_GAMES, &tournament->games, error) ||
        !parse_switch(fields[2], "gauntlet", &tournament->gauntlet, error) ||
        !parse_real(fields[3], "elo0", -1e4, 1e4, &sprt->elo0, error) ||
        !parse_real(fields[4], "elo1", -1e4, 1e4, &sprt->elo1, error) ||
        !parse_real(fields[5], "alpha", 0, 0.5, &sprt->alpha, error) ||
        !parse_real(fields[6], "beta", 0, 0.5, &sprt->beta, error))
        return FAIL_WITHIN(error, "damaged");
    sprt->wanted = sprt->alpha > 0;
    tournament->fingerprint = fingerprint;
    tournament->engine_count = count - 7;
    for (int engine = 0; engine < tournament->engine_count; engine++)
        snprintf(tournament->names[engine], MAX_NAME + 1, "%s", fields[7 + engine]);
    return tournament_allocate(tournament, error);
}

static bool read_header(FILE *file, Text *line, Tournament *tournament, Error *error)
{
    int version;
    if (file_read_line(file, line, 100) != LINE_READ ||
        strncmp(line->data, MAGIC, strlen(MAGIC)) != 0 ||
        !parse_int(line->data + strlen(MAGIC), "", 1, INT32_MAX, &version, NULL))
        return FAIL(error, "not the state of a cordon match");
    if (version > VERSION)
        return FAIL(error, "written by a newer cordon (format version %d)", version);
    file_read_line(file, line, MAX_RECORD_BYTES);
    return read_plan(line, tournament, error);
}

static bool read_game(Text *line, Outcome outcome, Tournament *tournament)
{
    char *fields[MOST_FIELDS];
    int number, half_points;
    if (!unseal(line) || split_fields(line, fields) != 9 ||
        !parse_int(fields[0], "", 0, game_numbers(tournament) - 1, &number, NULL) ||
        !parse_int(fields[1], "", 0, 2, &half_points, NULL) ||
        !parse_real(fields[2], "", -1e6, 1e6, &outcome.black_lead, NULL) ||
        !parse_switch(fields[3], "", &outcome.by_fault, NULL))
        return false;
    for (int colour = BLACK; colour <= WHITE; colour++)
        if (!parse_real(fields[4 + colour], "", 0, 1e9, &outcome.seconds[colour], NULL) ||
            !parse_int(fields[6 + colour], "", 0, INT16_MAX, &outcome.moves[colour], NULL))
            return false;
    outcome.black_half_points = (uint8_t)half_points;
    describe_outcome(&outcome, fields[8]);
    add_outcome(tournament, number, outcome);
    return true;
}

static bool ends_line(FILE *file)
{
    return fseek(file, -1, SEEK_CUR) == 0 && getc(file) == '\n';
}

static bool read_journal(Journal *journal, int source, Tournament *tournament, Error *error)
{
    Text line = {0};
    bool sound = read_header(journal->file, &line, tournament, error);
    for (int row = 3; sound; row++) {
        journal->whole_bytes = ftell(journal->file);
        if (file_read_line(journal->file, &line, MAX_RECORD_BYTES) == LINE_END ||
            !ends_line(journal->file))
            break;
        if (line.length &&
            !read_game(&line, (Outcome){.source = (uint16_t)source, .offset = journal->whole_bytes},
                       tournament))
            sound = FAIL(error, "damaged at line %d", row);
    }
    text_free(&line);
    return sound;
}

bool journal_open(Journal *journal, const char *path, bool to_append, int source,
                  Tournament *tournament, Error *error)
{
    *journal = (Journal){.path = path};
    if (system_path_kind(path) > PATH_FILE)
        return FAIL(error, "%.300s: not a regular file", path);
    if (!(journal->file = fopen(path, to_append ? "r+b" : "rb")))
        return FAIL(error, "cannot open %.300s: %s", path, strerror(errno));
    if (to_append && !system_lock_file(journal->file, false))
        return FAIL(error, "%.300s is in use by another match", path);
    if (!read_journal(journal, source, tournament, error))
        return FAIL_WITHIN(error, "%s", path);
    return !to_append || system_truncate_file(journal->file, journal->whole_bytes) ||
           FAIL(error, "cannot write %.300s: %s", path, strerror(errno));
}

bool journal_append(Journal *journal, int number, const Outcome *outcome, const char *sgf,
                    Error *error)
{
    Text line = {0};
    text_printf(&line, "%d\t%d\t%.17g\t%d\t%.6f\t%.6f\t%d\t%d\t", number,
                outcome->black_half_points, outcome->black_lead, outcome->by_fault,
                outcome->seconds[BLACK], outcome->seconds[WHITE], outcome->moves[BLACK],
                outcome->moves[WHITE]);
    size_t start = line.length;
    bool written = true;
    text_add(&line, sgf);
    for (size_t at = start; at < line.length; at++)
        line.data[at] = (char)((unsigned char)line.data[at] < ' ' ? ' ' : line.data[at]);
    seal(&line, 0);
    if (line.failed || fseek(journal->file, 0, SEEK_END) ||
        fwrite(line.data, 1, line.length, journal->file) < line.length || fflush(journal->file))
        written = FAIL(error, "cannot write %.300s: %s", journal->path, strerror(errno));
    text_free(&line);
    return written;
}

bool journal_read_record(Journal *journal, const Outcome *outcome, Record *record, Error *error)
{
    Text line = {0}, sgf = {0};
    char *fields[MOST_FIELDS];
    record_free(record);
    bool found = fseek(journal->file, outcome->offset, SEEK_SET) == 0 &&
                 file_read_line(journal->file, &line, MAX_RECORD_BYTES) == LINE_READ &&
                 unseal(&line) && split_fields(&line, fields) == 9;
    if (found)
        text_add(&sgf, fields[8]);
    bool read = found ? sgf_read(&sgf, record, error) : FAIL(error, "it changed while being read");
    text_free(&line);
    text_free(&sgf);
    return read || FAIL_WITHIN(error, "%s", journal->path);
}

void journal_close(Journal *journal)
{
    if (journal->file)
        fclose(journal->file);
    journal->file = NULL;
}
