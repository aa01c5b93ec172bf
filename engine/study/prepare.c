/* cordon prepare: a player's lines with one colour, and where they go wrong. */
#include "engine/options.h"
#include "engine/progress.h"
#include "engine/study/preparation_writers.h"
#include "games/records/output.h"
#include "search/review/player_filter.h"

static const ReportKind REPORTS[] = {{"Preparation against ", "\nLines to aim for"},
                                     {"{\"player\":", "\"aims\":"},
                                     {"<!DOCTYPE html>", "{\"preparation\":"}};

typedef struct {
    PlayerFilter filter;
    /* If anyone has just the name that was asked for, those who only have it in theirs are left
     * out. */
    Preparation whole_name, part_of_name;
    Text name; /* As the records spell it. */
} Gathering;

/* A game that cannot be read is named and skipped. */
static ExitCode gather_file(Gathering *gathering, const char *path, Reading how)
{
    RecordReader reader;
    Record record = {0};
    Error error;
    ExitCode code = EXIT_DONE;
    Colour colour = gathering->whole_name.colour;
    how.wants_main_line = true;
    if (!records_open(&reader, path, how, &error))
        return job_failed(&error);
    for (RecordStatus status; (status = records_next(&reader, &record, &error)) != RECORD_END;) {
        NameMatch match =
            status == RECORD_READ ? filter_match(&gathering->filter, &record, colour) : NO_MATCH;
        if (match && records_warning(&reader, &record, &error))
            job_failed(&error);
        if (match == WHOLE_NAME && !gathering->name.length)
            text_add(&gathering->name, record_name(&record, colour));
        if (status == RECORD_BAD ||
            (match && !preparation_add(match == WHOLE_NAME ? &gathering->whole_name
                                                           : &gathering->part_of_name,
                                       &record, &error)))
            code = job_failed(&error);
    }
    record_free(&record);
    records_close(&reader);
    return code;
}

/* Two people's habits are no guide to either. */
static bool settle_name(Gathering *gathering, const char *asked, Error *error)
{
    if (gathering->name.length)
        return true;
    filter_add_people(&gathering->filter, &gathering->name);
    if (!gathering->filter.people_count)
        return FAIL(error, "no game has '%.60s' as %s", asked,
                    colour_name(gathering->whole_name.colour));
    return gathering->filter.people_count == 1 ||
           FAIL(error, "'%.60s' fits several people, so give one of these names: %.400s", asked,
                text_string(&gathering->name));
}

typedef struct {
    PreparationWriter *write;
    const char *path;
    bool is_records;
} Output;

static bool write_output(const Output *output, const Preparation *preparation, const char *name,
                         bool force, Error *error)
{
    Text text = {0};
    bool written = output->write(preparation, name, &text, error) &&
                   (output->is_records ? write_records(output->path, &text, force, error)
                                       : file_write_text(output->path, &text, error));
    text_free(&text);
    return written;
}

static ExitCode prepare(Gathering *gathering, Session *session, const Operands *files,
                        const char *player, const Output *outputs, int output_count)
{
    Error error;
    ExitCode code = EXIT_DONE;
    Progress progress = progress_start("reading");
    for (int i = 0; i < files->count; i++) {
        progress_show(&progress, (double)i / files->count, NULL);
        code = gather_file(gathering, files->words[i], session_reading(session)) == EXIT_DONE
                   ? code
                   : EXIT_FAILED;
    }
    Preparation *preparation =
        gathering->name.length ? &gathering->whole_name : &gathering->part_of_name;
    bool going =
        settle_name(gathering, player, &error) &&
        finish_preparation(preparation, &session->player, progress_listener(&progress), &error);
    progress_erase();
    for (int i = 0; going && i < output_count; i++)
        going =
            !outputs[i].path || write_output(&outputs[i], preparation,
                                             text_string(&gathering->name), session->force, &error);
    return going ? code : job_failed(&error);
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    const char *player = NULL, *colour = NULL, *html = NULL, *sgf = NULL;
    bool json = false;
    Preparation plan = {.most_moves = USUAL_PREPARED_MOVES};
    const Option options[] = {
        {"player", "NAME", "Whose games: a name, or a part that fits only one", .text = &player},
        {"colour", "COLOUR", "That player's colour: black or white", .text = &colour},
        {"moves", "N", "How far into each game to look (24)", .integer = &plan.most_moves, .low = 1,
         .high = 200},
        {"least-games", "N", "Leave out rarer moves (it suits the number of games)",
         .integer = &plan.least_games, .low = 1, .high = INT32_MAX},
        {"json", NULL, "Print JSON", .flag = &json},
        {"html", "FILE", "Write one page with boards", .text = &html},
        {"sgf", "FILE", "Write the lines to aim for, as a repertoire to drill", .text = &sgf}};
    Operands operands;
    Error error;
    ExitCode code = parse_options(job, session, argc, argv, options, COUNT_OF(options), &operands);
    if (code != EXIT_CONTINUE)
        return code;
    if (!player || !*player || !colour)
        return job_misused(job, &(Error){"prepare needs --player and --colour"});
    if (html && sgf && strcmp(html, sgf) == 0)
        return job_misused(job, &(Error){"--html and --sgf name the same file"});
    if (!parse_colour(colour, &plan.colour, &error))
        return job_misused(job, &error);
    if ((html && !check_report(html, REPORTS, COUNT_OF(REPORTS), session->force, &error)) ||
        (sgf && !check_report(sgf, NULL, 0, session->force, &error)))
        return job_failed(&error);
    bool uses_stdout = (html && strcmp(html, "-") == 0) || (sgf && strcmp(sgf, "-") == 0);
    const Output outputs[] = {
        {write_preparation_page, html, false},
        {write_preparation_sgf, sgf, true},
        {json ? write_preparation_json : write_preparation_text, uses_stdout ? NULL : "-", false}};
    Gathering gathering = {.whole_name = plan, .part_of_name = plan};
    code = filter_start(&gathering.filter, player, colour, &error)
               ? prepare(&gathering, session, &operands, player, outputs, COUNT_OF(outputs))
               : job_failed(&error);
    filter_free(&gathering.filter);
    preparation_free(&gathering.whole_name);
    preparation_free(&gathering.part_of_name);
    text_free(&gathering.name);
    return code;
}

const Job prepare_job = {"prepare",
                         "FILE...",
                         "Show a player's lines with one colour, and where they go wrong.",
                         1,
                         INT32_MAX,
                         " game depth nodes move-time threads hash seed book eval encoding ",
                         .run = run,
                         .uses_all_cores = true};
