/* cordon explore: the games that reached a position, and what was played there. */
#include "engine/review/explore.h"

#include <stdlib.h>

#include "engine/review/writers.h"
#include "games/records/output.h"
#include "protocol/json.h"
#include "search/review/explorer.h"
#include "search/review/player_filter.h"
#include "support/parse.h"

/* What the games of one name, or of all, hold. */
typedef struct {
    Explorer by_colour[2]; /* The player's. With no player named, all games are in the first. */
    Text list, exported;
} Findings;

typedef struct {
    const Game *position;
    PlayerFilter filter;
    int first_year, last_year; /* 0 for any. */
    bool lists, is_json;
    const Format *export_format;
    /* If anyone has just the name that was asked for, those who only have it in theirs are left
     * out. */
    Findings whole_name, part_of_name;
    bool has_whole_name;
} Query;

static bool parse_years(const char *word, Query *query, Error *error)
{
    Halves years = split_word(word, "-");
    return parse_int(years.first, "--year", 1, 9999, &query->first_year, error) &&
           parse_int(years.second ? years.second : word, "--year", query->first_year, 9999,
                     &query->last_year, error);
}

static void list_game(const Query *query, const RecordReader *reader, const Record *record,
                      int next, Text *out)
{
    static const char *const names[] = {"file",   "date", "black", "white",
                                        "result", "next", "event"};
    Text result = {0}, move = {0};
    record_add_result(record, &result);
    if (next != MOVE_NONE)
        game_spell_point(query->position, next, SPELL_NATIVE, &move);
    const char *fields[] = {reader->path,
                            record_get(record, "DT"),
                            record_name(record, BLACK),
                            record_name(record, WHITE),
                            text_string(&result),
                            text_string(&move),
                            record_get(record, "EV")};
    text_printf(out, query->is_json ? "%s{\"number\": %d" : "%.0s%d", out->length ? ",\n" : "\n",
                reader->number);
    for (int i = 0; i < COUNT_OF(names); i++) {
        if (query->is_json) {
            json_add_field(out, names[i], fields[i]);
        } else {
            text_add_char(out, '\t');
            add_printable(fields[i], out);
        }
    }
    text_add(out, query->is_json ? "}" : "\n");
    text_free(&result);
    text_free(&move);
}

static bool add_game(Query *query, const RecordReader *reader, Record *record, Error *error)
{
    int year = query->first_year ? record_year(record) : 0;
    bool has_player = query->filter.wanted.length > 0;
    const Findings *listed = NULL;
    for (Colour colour = BLACK; year >= query->first_year && year <= query->last_year &&
                                colour <= (has_player ? WHITE : BLACK);
         colour++) {
        NameMatch match = filter_match(&query->filter, record, colour);
        Findings *findings = match == WHOLE_NAME ? &query->whole_name : &query->part_of_name;
        const Continuation *next = NULL;
        query->has_whole_name |= match == WHOLE_NAME;
        if (match && !explorer_add(&findings->by_colour[colour], record, &next, error))
            return FAIL_WITHIN(error, "%s, game %d", reader->path, reader->number);
        if (!next || listed == findings)
            continue;
        listed = findings;
        if (query->lists)
            list_game(query, reader, record, next->move, &findings->list);
        if (query->export_format &&
            !format_write(query->export_format, record, &findings->exported, error))
            return FAIL_WITHIN(error, "%s, game %d", reader->path, reader->number);
    }
    return true;
}

/* A game that cannot be read is named and skipped. */
static ExitCode search_file(Query *query, const char *path, Reading how)
{
    RecordReader reader;
    Record record = {0};
    Error error;
    ExitCode code = EXIT_DONE;
    how.most_turns = query->export_format ? 0 : query->whole_name.by_colour->stones + 1;
    if (!records_open(&reader, path, how, &error))
        return job_failed(&error);
    for (RecordStatus status; (status = records_next(&reader, &record, &error)) != RECORD_END;) {
        if (records_warning(&reader, &record, &error))
            job_failed(&error);
        if (status == RECORD_BAD || !add_game(query, &reader, &record, &error))
            code = job_failed(&error);
    }
    record_free(&record);
    records_close(&reader);
    return code;
}

/* The figure, or what stands for none. */
static void add_figure(const Query *query, const char *name, const char *format, bool is_known,
                       double value, Text *out)
{
    if (query->is_json)
        text_printf(out, is_known ? ", \"%s\": %.4g" : ", \"%s\": null", name, value + 0.0);
    else
        text_printf(out, is_known ? format : "        -", value + 0.0);
}

static void add_continuation(const Query *query, const Book *book, const Continuation *next,
                             Text *out)
{
    const BookEntry *entry = next->move >= 0 ? book_find(book, next->key) : NULL;
    long decided = next->wins + next->draws + next->losses;
    double score = ((double)next->wins + (double)next->draws / 2) / (double)(decided ? decided : 1);
    Text name = {0};
    game_spell_point(query->position, next->move, SPELL_NATIVE, &name);
    text_printf(
        out,
        query->is_json
            ? "{\"move\": \"%s\", \"games\": %ld, \"wins\": %ld, \"draws\": %ld, \"losses\": %ld"
            : "%-6s %7ld %7ld %7ld %7ld",
        text_string(&name), next->games, next->wins, next->draws, next->losses);
    add_figure(query, "score", " %7.1f%%", decided, query->is_json ? score : 100 * score, out);
    add_figure(query, "margin", " %+8.2f", next->margins,
               next->margin / (double)(next->margins ? next->margins : 1), out);
    add_figure(query, "book", " %+8.2f", entry, entry ? (double)-entry->score / BOOK_UNIT : 0, out);
    text_add(out, query->is_json ? "}" : "\n");
    text_free(&name);
}

static void write_moves(const Query *query, const Explorer *explorer, const Book *book, Text *out)
{
    text_add(out, query->is_json ? "\"moves\": ["
                  : explorer->count
                      ? "Move     Games     Won   Drawn    Lost    Score   Margin     Book\n"
                      : "");
    for (int i = 0; i < explorer->count; i++) {
        text_add(out, query->is_json && i ? ", " : "");
        add_continuation(query, book, &explorer->moves[i], out);
    }
    text_add(out, query->is_json ? "]" : "");
}

/* With both of a player's colours, "moves" has the player's own. */
static void write_json(const Query *query, const Findings *findings, const Book *book, Text *out)
{
    const Explorer *by_colour = findings->by_colour;
    const char *opening = game_opening_name(query->position);
    Sides sides = query->filter.sides;
    bool has_player = query->filter.wanted.length > 0;
    text_printf(out, "{\"games\": %ld", by_colour[BLACK].games + by_colour[WHITE].games);
    json_add_field(out, "opening", opening ? opening : "");
    text_add(out, ", ");
    write_moves(query,
                &by_colour[!has_player             ? BLACK
                           : sides == BOTH_COLOURS ? game_next_mover(query->position)
                                                   : sides == ONLY_WHITE],
                book, out);
    for (int colour = BLACK; has_player && sides == BOTH_COLOURS && colour <= WHITE; colour++) {
        text_printf(out, ", \"as_%s\": {\"games\": %ld, ", colour == BLACK ? "black" : "white",
                    by_colour[colour].games);
        write_moves(query, &by_colour[colour], book, out);
        text_add_char(out, '}');
    }
    if (has_player && !query->has_whole_name) {
        Text people = {0};
        filter_add_people(&query->filter, &people);
        json_add_field(out, "players", text_string(&people));
        text_free(&people);
    }
    text_printf(out, query->lists ? ", \"list\": [%s]}\n" : "}\n", text_string(&findings->list));
}

static void write_text(const Query *query, const Findings *findings, const Book *book, Text *out)
{
    const char *opening = game_opening_name(query->position);
    Colour mover = game_next_mover(query->position);
    bool has_player = query->filter.wanted.length > 0;
    if (opening)
        text_printf(out, "Opening: %s\n", opening);
    if (query->filter.people_count > 1 && !query->has_whole_name) {
        text_add(out, "The name fits several people, who are counted together: ");
        filter_add_people(&query->filter, out);
        text_add(out, ".\n");
    }
    for (Colour colour = BLACK; colour <= (has_player ? WHITE : BLACK); colour++) {
        const Explorer *explorer = &findings->by_colour[colour];
        if (query->filter.sides == (colour == BLACK ? ONLY_WHITE : ONLY_BLACK))
            continue;
        if (has_player)
            text_printf(out, "As %s, %s: ", colour_name(colour),
                        colour == mover ? "the player's own moves" : "the opponents' moves");
        text_printf(out, "%ld game%s reached this position. %s is to move.\n", explorer->games,
                    explorer->games == 1 ? "" : "s", colour_name(mover));
        write_moves(query, explorer, book, out);
    }
    if (findings->list.length)
        text_printf(out, "\n%s", text_string(&findings->list));
}

static ExitCode explore(Query *query, Session *session, const Operands *files,
                        const char *export_path)
{
    Error error;
    Findings *both[] = {&query->whole_name, &query->part_of_name};
    ExitCode code = EXIT_DONE;
    bool is_ready = true;
    for (int i = 0; i < 4; i++)
        is_ready &= explorer_start(&both[i / 2]->by_colour[i % 2], query->position, &error);
    for (int i = 0; is_ready && i < files->count; i++)
        code = search_file(query, files->words[i], session_reading(session)) == EXIT_DONE
                   ? code
                   : EXIT_FAILED;
    for (int i = 0; i < 4; i++)
        explorer_finish(&both[i / 2]->by_colour[i % 2]);

    const Findings *findings = both[!query->has_whole_name];
    Book book = player_book(&session->player, query->position->rules);
    Text out = {0};
    (query->is_json ? write_json : write_text)(query, findings, &book, &out);
    if (!is_ready || ((out.failed || findings->list.failed) && !FAIL_MEMORY(&error)) ||
        (export_path && !write_records(export_path, &findings->exported, session->force, &error)))
        code = job_failed(&error);
    else
        fputs(text_string(&out), stdout);
    text_free(&out);
    for (int i = 0; i < 2; i++) {
        text_free(&both[i]->list);
        text_free(&both[i]->exported);
    }
    return code;
}

ExitCode explore_position(Session *session, const Operands *files)
{
    Query *query = calloc(1, sizeof *query);
    if (!query)
        return job_failed(&(Error){"out of memory"});
    query->position = &session->game;
    ExitCode code = explore(query, session, files, NULL);
    free(query);
    return code;
}

/* Only formats whose files are their games one after another. */
static bool choose_export(Query *query, const char *path, Error *error)
{
    query->export_format = format_of_path(path, error);
    return query->export_format &&
           (!query->export_format->is_binary ||
            FAIL(error, "--export writes text formats: convert its file afterwards"));
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    const char *moves = "", *years = NULL, *start = NULL, *player = NULL, *colour = NULL,
               *export_path = NULL;
    bool lists = false, is_json = false;
    const Option options[] = {
        {"moves", "MOVES", "That lead to the position, such as f5d6 or Tiger", .text = &moves},
        {"start", "NAME", "Dots: what they are played after (cross)", .text = &start},
        {"player", "NAME", "Only games of a player whose name is or holds this", .text = &player},
        {"colour", "COLOUR", "Only that player's games as black or as white", .text = &colour},
        {"year", "YEAR[-YEAR]", "Only games of that time", .text = &years},
        {"list", NULL, "List the games too", .flag = &lists},
        {"export", "FILE", "Write the games found, in the format of its name",
         .text = &export_path},
        {"json", NULL, "Write JSON", .flag = &is_json},
    };
    Operands operands;
    Error error;
    ExitCode code = parse_options(job, session, argc, argv, options, COUNT_OF(options), &operands);
    if (code != EXIT_CONTINUE)
        return code;
    if (colour && !player)
        return job_misused(job, &(Error){"--colour needs --player"});
    Query *query = calloc(1, sizeof *query);
    if (!query)
        return job_failed(&(Error){"out of memory"});
    query->position = &session->game;
    query->lists = lists;
    query->is_json = is_json;
    bool is_sound = filter_start(&query->filter, player, colour, &error) &&
                    (!years || parse_years(years, query, &error)) &&
                    (!export_path || choose_export(query, export_path, &error)) &&
                    lay_start(session, start, &error) &&
                    game_play_transcript(&session->game, moves, &error);
    code = is_sound ? explore(query, session, &operands, export_path) : job_misused(job, &error);
    filter_free(&query->filter);
    free(query);
    return code;
}

const Job explore_job = {
    "explore", "FILE...", "Find the games that reached a position, and how each next move scored.",
    1,         INT32_MAX, " game size rules book encoding ",
    .run = run};
