/* cordon explore: the games that reached a position, and what was played there. */
#include <stdlib.h>

#include "engine/options.h"
#include "engine/review/writers.h"
#include "games/records/reader.h"
#include "protocol/json.h"
#include "search/review/explorer.h"
#include "support/parse.h"

typedef struct {
    const char *player;
    int first_year, last_year; /* 0 for any. */
    bool lists, is_json;
    Text list;
    Explorer explorer;
} Query;

static bool parse_years(const char *word, Query *query, Error *error)
{
    Halves years = split_word(word, "-");
    return parse_int(years.first, "--year", 1, 9999, &query->first_year, error) &&
           parse_int(years.second ? years.second : word, "--year", query->first_year, 9999,
                     &query->last_year, error);
}

static bool passes_filters(const Query *query, const Record *record)
{
    long year = query->first_year ? strtol(text_string(&record->date), NULL, 10) : 0;
    return year >= query->first_year && year <= query->last_year &&
           (!query->player || mentions(text_string(&record->names[BLACK]), query->player) ||
            mentions(text_string(&record->names[WHITE]), query->player));
}

static void list_game(Query *query, const RecordReader *reader, const Record *record, int next)
{
    static const char *const names[] = {"file",   "date", "black", "white",
                                        "result", "next", "event"};
    Text *out = &query->list, result = {0}, move = {0};
    record_add_result(record, &result);
    if (next != MOVE_NONE)
        game_spell_point(query->explorer.position, next, SPELL_NATIVE, &move);
    const char *fields[] = {reader->path,
                            text_string(&record->date),
                            text_string(&record->names[BLACK]),
                            text_string(&record->names[WHITE]),
                            text_string(&result),
                            text_string(&move),
                            text_string(&record->event)};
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

/* A game that cannot be read is named and skipped. */
static ExitCode search_file(Query *query, const char *path)
{
    RecordReader reader;
    Record record = {0};
    Error error;
    ExitCode code = EXIT_DONE;
    if (!records_open(&reader, path, &error))
        return job_failed(&error);
    reader.most_turns = query->explorer.stones + 1;
    for (RecordStatus status; (status = records_next(&reader, &record, &error)) != RECORD_END;) {
        const Continuation *next = status == RECORD_READ && passes_filters(query, &record)
                                       ? explorer_add(&query->explorer, &record)
                                       : NULL;
        if (next && query->lists)
            list_game(query, &reader, &record, next->move);
        code = status == RECORD_BAD ? job_failed(&error) : code;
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
    game_spell_point(query->explorer.position, next->move, SPELL_NATIVE, &name);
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

static void write_answer(const Query *query, const Player *player, Text *out)
{
    const Explorer *explorer = &query->explorer;
    const char *opening = game_opening_name(explorer->position);
    Book book = player_book(player, explorer->position->rules);
    if (query->is_json) {
        text_printf(out, "{\"games\": %ld", explorer->games);
        json_add_field(out, "opening", opening ? opening : "");
        text_add(out, ", \"moves\": [");
    } else {
        if (opening)
            text_printf(out, "Opening: %s\n", opening);
        text_printf(out, "%ld game%s reached this position. %s is to move.\n", explorer->games,
                    explorer->games == 1 ? "" : "s",
                    colour_name(game_next_mover(explorer->position)));
        text_add(out, explorer->count
                          ? "Move     Games     Won   Drawn    Lost    Score   Margin     Book\n"
                          : "");
    }
    for (int i = 0; i < explorer->count; i++) {
        text_add(out, query->is_json && i ? ", " : "");
        add_continuation(query, &book, &explorer->moves[i], out);
    }
    text_add(out, !query->is_json ? (query->list.length ? "\n" : "")
                  : query->lists  ? "], \"list\": ["
                                  : "");
    text_add(out, text_string(&query->list));
    text_add(out, query->is_json ? "]}\n" : "");
}

static ExitCode explore(Query *query, Session *session, const Operands *files)
{
    Error error;
    Text out = {0};
    ExitCode code = EXIT_DONE;
    if (!explorer_start(&query->explorer, &session->game, &error))
        return job_failed(&error);
    for (int i = 0; i < files->count; i++)
        code = search_file(query, files->words[i]) == EXIT_DONE ? code : EXIT_FAILED;
    explorer_finish(&query->explorer);
    write_answer(query, &session->player, &out);
    if (out.failed || query->list.failed)
        code = job_failed(&(Error){"out of memory"});
    else
        fputs(text_string(&out), stdout);
    text_free(&out);
    text_free(&query->list);
    return code;
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    Query query = {0};
    const char *moves = "", *years = NULL, *start = "cross";
    const Option options[] = {
        {"moves", "MOVES", "That lead to the position, such as f5d6", .text = &moves},
        {"start", "NAME", "Dots: what they are played after (cross)", .text = &start},
        {"player", "NAME", "Only games of a player whose name holds this", .text = &query.player},
        {"year", "YEAR[-YEAR]", "Only games of that time", .text = &years},
        {"list", NULL, "List the games too", .flag = &query.lists},
        {"json", NULL, "Write JSON", .flag = &query.is_json},
    };
    Operands operands;
    Error error;
    ExitCode code = parse_options(job, session, argc, argv, options, COUNT_OF(options), &operands);
    if (code != EXIT_CONTINUE)
        return code;
    if ((years && !parse_years(years, &query, &error)) || !lay_start(session, start, &error) ||
        !game_play_transcript(&session->game, moves, &error))
        return job_misused(job, &error);
    return explore(&query, session, &operands);
}

const Job explore_job = {
    "explore", "FILE...", "Find the games that reached a position, and how each next move scored.",
    1,         INT32_MAX, " game size rules book ",
    run};
