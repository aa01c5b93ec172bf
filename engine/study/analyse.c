/* cordon analyse: the best moves of many positions, for people and for programs. */
#include "engine/options.h"
#include "games/records/reader.h"
#include "protocol/json.h"
#include "support/system.h"

typedef struct {
    Session *session;
    int lines;
    bool json;
    Text answer;
} Analyst;

/* The book's score for a move; false if it has none. */
static bool find_in_book(const Session *session, Colour mover, int move, double *score)
{
    const Game *game = &session->game;
    Book book = player_book(&session->player, game->rules);
    const BookEntry *entry =
        move >= 0 ? book_find(&book, game->rules->key_after(game->position, mover, move)) : NULL;
    *score = entry ? book_move_score((BookMove){move, entry}) : 0;
    return entry != NULL;
}

static void add_json(const Session *session, const Analysis *analysis, Text *out)
{
    const Game *game = &session->game;
    text_printf(out, "{\"colour\": \"%s\", \"moves\": [",
                analysis->mover == BLACK ? "black" : "white");
    for (int i = 0; i < analysis->count; i++) {
        text_add(out, i ? ", " : "");
        text_add_char(out, '{');
        json_add_line(game, analysis->mover, &analysis->lines[i], out);
        double score;
        if (find_in_book(session, analysis->mover, analysis->lines[i].moves[0], &score))
            text_printf(out, ", \"book\": %.2f", score);
        text_add_char(out, '}');
    }
    text_printf(out, "], \"nodes\": %llu", (unsigned long long)analysis->nodes);
    if (game_is_over(game)) {
        text_add(out, ", \"result\": \"");
        game_add_result(game, out);
        text_add_char(out, '"');
    }
    text_add(out, "}\n");
}

static void add_table(const Session *session, const Analysis *analysis, const RecordReader *reader,
                      Text *out)
{
    const Game *game = &session->game;
    text_printf(out, "%s, game %d: ", reader->path, reader->number);
    if (game_is_over(game)) {
        text_add(out, "it is over, ");
        game_add_result(game, out);
        text_add(out, ".\n\n");
        return;
    }
    text_printf(out, "%s to move.\n  Move     Score  Chance  Depth  Line\n",
                colour_name(analysis->mover));
    Text move = {0};
    for (const Pv *line = analysis->lines; line < analysis->lines + analysis->count; line++) {
        text_clear(&move);
        game_spell_point(game, line->moves[0], session_spelling(session), &move);
        text_printf(out,
                    line->exact ? "  %-6s %+7.0f %6.0f%%  exact " : "  %-6s %+7.2f %6.0f%% %6d ",
                    text_string(&move), line->score + 0.0, 100 * line->chance, line->depth);
        session_add_pv(session, analysis->mover, line, out);
        double score;
        if (find_in_book(session, analysis->mover, line->moves[0], &score))
            text_printf(out, "  (book %+.2f)", score);
        text_add_char(out, '\n');
    }
    text_add_char(out, '\n');
    text_free(&move);
}

static bool analyse_record(Analyst *analyst, const RecordReader *reader, Record *record,
                           Error *error)
{
    Session *session = analyst->session;
    Analysis analysis;
    /* A table that is full of other positions does no harm, but one for other rules would. */
    if (!games_share_rules(&session->game, &record->game))
        searcher_forget(&session->player.searcher);
    game_replace(&session->game, &record->game);
    if (!session_analyze(session, game_to_move(&session->game), analyst->lines, &analysis, error))
        return FAIL_WITHIN(error, "%s, game %d", reader->path, reader->number);
    if (analyst->json)
        add_json(session, &analysis, &analyst->answer);
    else
        add_table(session, &analysis, reader, &analyst->answer);
    return true;
}

static void send_answer(Analyst *analyst)
{
    fputs(text_string(&analyst->answer), stdout);
    fflush(stdout);
    text_clear(&analyst->answer);
}

/* In JSON every record gets a line, so that a program can count them. */
static ExitCode report_failure(Analyst *analyst, const Error *error)
{
    if (!analyst->json)
        return job_failed(error);
    text_add(&analyst->answer, "{\"error\": ");
    text_add_json(&analyst->answer, error->text);
    text_add(&analyst->answer, "}\n");
    send_answer(analyst);
    return EXIT_FAILED;
}

static ExitCode analyse_file(Analyst *analyst, const char *path)
{
    Reading how = session_reading(analyst->session);
    how.wants_main_line = true;
    how.is_live = strcmp(path, "-") == 0 || system_path_kind(path) == PATH_DEVICE;
    RecordReader reader;
    Record record = {0};
    Error error;
    ExitCode code = EXIT_DONE;
    if (!records_open(&reader, path, how, &error))
        return report_failure(analyst, &error);
    for (RecordStatus status;
         !ferror(stdout) && (status = records_next(&reader, &record, &error)) != RECORD_END;) {
        if (status == RECORD_READ && records_warning(&reader, &record, &error))
            job_failed(&error);
        if (status == RECORD_READ && analyse_record(analyst, &reader, &record, &error))
            send_answer(analyst);
        else
            code = report_failure(analyst, &error);
    }
    record_free(&record);
    records_close(&reader);
    return code;
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    Analyst analyst = {session, .lines = 3};
    const Option options[] = {
        {"lines", "N", "How many of the best moves to give (3)", .integer = &analyst.lines,
         .low = 1, .high = MAX_LINES},
        {"json", NULL, "A line of JSON for each position", .flag = &analyst.json},
        {"verbose", NULL, "Show the thinking on stderr", .flag = &session->verbose}};
    Operands operands;
    ExitCode code = parse_options(job, session, argc, argv, options, COUNT_OF(options), &operands);
    if (code != EXIT_CONTINUE)
        return code;
    code = operands.count ? EXIT_DONE : analyse_file(&analyst, "-");
    for (int i = 0; i < operands.count; i++)
        code = analyse_file(&analyst, operands.words[i]) == EXIT_DONE ? code : EXIT_FAILED;
    text_free(&analyst.answer);
    return code;
}

const Job analyse_job = {"analyse",
                         "[FILE...]",
                         "Give the best moves of each record's last position.\n"
                         "'-' or no file is stdin. Each is answered as soon as it has been read.",
                         0,
                         INT32_MAX,
                         " game depth nodes move-time threads hash seed book eval log encoding ",
                         .run = run,
                         .uses_all_cores = true};
