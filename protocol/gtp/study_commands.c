/* The study tools, for hosts. Replies are JSON. */
#include <stdlib.h>

#include "games/records/sgf/sgf.h"
#include "protocol/gtp/command.h"
#include "protocol/json.h"
#include "protocol/preparation_json.h"
#include "protocol/session_tree.h"
#include "search/review/explorer.h"
#include "search/review/player_filter.h"
#include "search/study/problems.h"
#include "support/parse.h"

enum { MOST_FED_BYTES = 64 << 20 };

static bool feed(Call *call)
{
    Text *fed = &call->session->fed;
    size_t length = fed->length;
    if (!call->count)
        text_free(fed);
    bool is_added =
        call_bytes(call, 0, fed) &&
        (fed->length <= MOST_FED_BYTES || FAIL(call->error, "too large: the limit is 64 MiB"));
    if (!is_added)
        text_truncate(fed, length);
    fed->failed = false;
    return is_added;
}

static bool open_fed(const Call *call, RecordReader *reader)
{
    const Text *fed = &call->session->fed;
    return records_open_bytes(reader, "the file", text_string(fed), fed->length,
                              session_reading(call->session), call->error);
}

static void add_listed_record(Record *record, const Text *sgf, Text *out)
{
    Text result = {0};
    record_add_result(record, &result);
    text_printf(out, "{\"game\": \"%s\"", record->game.rules->name);
    json_add_field(out, "black", record_name(record, BLACK));
    json_add_field(out, "white", record_name(record, WHITE));
    json_add_field(out, "date", record_get(record, "DT"));
    json_add_field(out, "result", text_string(&result));
    json_add_field(out, "warning", text_string(&record->warning));
    json_add_field(out, "sgf", text_string(sgf));
    text_add_char(out, '}');
    text_free(&result);
}

static bool list_records(Call *call)
{
    RecordReader reader;
    Record record = {0};
    Text sgf = {0};
    Error error;
    if (!open_fed(call, &reader))
        return false;
    text_add_char(call->reply, '[');
    for (RecordStatus status; (status = records_next(&reader, &record, &error)) != RECORD_END;
         text_clear(&sgf)) {
        text_add(call->reply, reader.number > 1 ? ", " : "");
        if (status == RECORD_READ && sgf_write(&record, &sgf, &error)) {
            add_listed_record(&record, &sgf, call->reply);
        } else {
            text_add(call->reply, "{\"error\": ");
            text_add_json(call->reply, error.text);
            text_add_char(call->reply, '}');
        }
    }
    text_add_char(call->reply, ']');
    text_free(&sgf);
    record_free(&record);
    records_close(&reader);
    return true;
}

static bool show_record(Call *call)
{
    Record line = {0}, *record = session_record(call->session, &line, call->error);
    Text sgf = {0};
    bool written = record && sgf_write(record, &sgf, call->error);
    if (written)
        add_listed_record(record, &sgf, call->reply);
    record_free(&line);
    text_free(&sgf);
    return written;
}

/* Fails at the first record that cannot be read. */
typedef bool RecordVisitor(void *context, const Record *record, Error *error);

static bool each_fed_record(Call *call, int most_turns, RecordVisitor *visit, void *context)
{
    RecordReader reader;
    Record record = {0};
    RecordStatus status;
    if (!open_fed(call, &reader))
        return false;
    reader.how.most_turns = most_turns;
    while ((status = records_next(&reader, &record, call->error)) == RECORD_READ &&
           visit(context, &record, call->error))
        continue;
    record_free(&record);
    records_close(&reader);
    return status == RECORD_END;
}

static void open_move_object(const Call *call, int index, int move)
{
    text_add(call->reply, index ? ", {\"move\": \"" : "{\"move\": \"");
    game_spell_point(&call->session->game, move, SPELL_NATIVE, call->reply);
    text_add_char(call->reply, '"');
}

static bool add_to_explorer(void *explorer, const Record *record, Error *error)
{
    const Continuation *next;
    return explorer_add(explorer, record, &next, error);
}

static bool explore(Call *call)
{
    Explorer *explorer = malloc(sizeof *explorer);
    if (!explorer)
        return FAIL_MEMORY(call->error);
    bool done = explorer_start(explorer, &call->session->game, call->error) &&
                each_fed_record(call, explorer->stones + 1, add_to_explorer, explorer);
    explorer_finish(explorer);
    text_printf(call->reply, "{\"games\": %ld, \"moves\": [", explorer->games);
    for (int i = 0; i < explorer->count; i++) {
        const Continuation *next = &explorer->moves[i];
        open_move_object(call, i, next->move);
        text_printf(call->reply,
                    ", \"games\": %ld, \"wins\": %ld, \"draws\": %ld, \"losses\": %ld}",
                    next->games, next->wins, next->draws, next->losses);
    }
    text_add(call->reply, "]}");
    free(explorer);
    return done;
}

typedef struct {
    Preparation preparation;
    PlayerFilter filter;
} Gathering;

static bool add_to_preparation(void *context, const Record *record, Error *error)
{
    Gathering *gathering = context;
    return filter_match(&gathering->filter, record, gathering->preparation.colour) != WHOLE_NAME ||
           preparation_add(&gathering->preparation, record, error);
}

static bool prepare(Call *call)
{
    Gathering gathering = {.preparation.most_moves = USUAL_PREPARED_MOVES};
    Preparation *preparation = &gathering.preparation;
    Text name = {0};
    bool done =
        parse_colour(call->words[0], &preparation->colour, call->error) &&
        call_text(call, 1, &name) &&
        filter_start(&gathering.filter, text_string(&name), NULL, call->error) &&
        each_fed_record(call, 0, add_to_preparation, &gathering) &&
        (preparation->graph.start_count ||
         FAIL(call->error, "no game has that player with that colour")) &&
        finish_preparation(preparation, &call->session->player, (ProgressListener){0},
                           call->error) &&
        json_add_preparation(preparation, text_string(&name), false, call->reply, call->error);
    preparation_free(preparation);
    filter_free(&gathering.filter);
    text_free(&name);
    return done;
}

static bool list_book(Call *call)
{
    const Game *game = &call->session->game;
    Book book = player_book(&call->session->player, game->rules);
    BookMove moves[MAX_LINES];
    int count = book_moves(&book, game, game_next_mover(game), moves);
    text_add_char(call->reply, '[');
    for (int i = 0; i < count; i++) {
        open_move_object(call, i, moves[i].move);
        text_printf(call->reply, ", \"score\": %.2f}", book_move_score(moves[i]));
    }
    text_add_char(call->reply, ']');
    return true;
}

static bool feed_problems(Call *call)
{
    const Rules *rules = call->session->game.rules;
    const ProblemStyle *style = module_for(rules)->problems;
    if (!style)
        return FAIL(call->error, "%s has no problems", rules->name);
    text_clear(&call->session->fed);
    text_add(&call->session->fed, (const char *)style->shipped);
    return true;
}

static bool try_move(Call *call)
{
    Session *session = call->session;
    const Game *game = &session->game;
    int solution = session->tree.is_loaded && game->turn_count == game->setup_count
                       ? solution_of(&session->tree.record)
                       : MOVE_NONE;
    Game after = {0};
    Attempt attempt;
    bool judged = game_copy(&after, game, call->error) &&
                  game_play(&after, game_next_mover(game), call->words[0], call->error) &&
                  judge_attempt(&session->player, &after, solution, &attempt, call->error);
    if (judged) {
        text_printf(call->reply, "{\"right\": %s, \"score\": %.2f, \"refutation\": [",
                    attempt.is_right ? "true" : "false", attempt.verdict.score);
        for (int ply = 0; ply < min_int(attempt.refutation.length, REFUTATION_MOVES); ply++) {
            text_add(call->reply, ply ? ", \"" : "\"");
            game_spell_point(game, attempt.refutation.moves[ply], SPELL_NATIVE, call->reply);
            text_add_char(call->reply, '"');
        }
        text_add(call->reply, "]}");
    }
    game_free(&after);
    return judged;
}

static void add_drill(const Call *call, bool is_right)
{
    const Drill *drill = &call->session->drill;
    int known, count = drill_count(drill, &known);
    Text text = {0};
    text_printf(
        call->reply,
        "{\"right\": %s, \"ended\": %s, \"colour\": \"%c\", \"known\": %d, \"positions\": %d",
        is_right ? "true" : "false", drill->position ? "false" : "true", "bw"[drill->colour], known,
        count);
    if (!is_right)
        drill_add_moves(drill, &call->session->game, " ", &text);
    json_add_field(call->reply, "expected", text_string(&text));
    text_clear(&text);
    write_drill_progress(&drill->progress, &text);
    json_add_field(call->reply, "progress", text_string(&text));
    text_add_char(call->reply, '}');
    text_free(&text);
}

static bool start_drill(Call *call)
{
    Session *session = call->session;
    Drill drill = {.random = player_random(&session->player)};
    RecordReader reader;
    Text progress = {0};
    Game game = {0};
    Colour colour;
    if (!parse_colour(call->words[0], &colour, call->error) || !open_fed(call, &reader))
        return false;
    bool is_started = drill_read(&drill, &reader, &colour, colour, call->error) &&
                      call_text(call, 1, &progress) &&
                      read_drill_progress(&drill.progress, text_string(&progress), call->error) &&
                      drill_next_line(&drill, &game, call->error);
    drill_free(is_started ? &session->drill : &drill);
    if (is_started) {
        session->drill = drill;
        session_adopt(session, &game);
        add_drill(call, true);
    }
    records_close(&reader);
    text_free(&progress);
    game_free(&game);
    return is_started;
}

static bool answer_drill(Call *call)
{
    Session *session = call->session;
    Drill *drill = &session->drill;
    bool is_right = false;
    if (!drill->position ||
        drill->graph.positions[drill->position].key != book_key(&session->game, drill->colour))
        return FAIL(call->error, "no line is being drilled here: send cordon-drill");
    if (!(call->count ? drill_answer(drill, &session->game, call->words[0], &is_right, call->error)
                      : drill_give_up(drill, call->error)))
        return false;
    add_drill(call, is_right);
    return true;
}

static const Command COMMANDS[] = {
    {"cordon-feed", "[BYTES...]", "Add to the fed file, with %XX for any byte; with none, empty it",
     feed},
    {"cordon-feed-problems", "", "Make cordon's own problems the fed file", feed_problems},
    {"cordon-records", "", "The fed file's games, each as SGF", list_records},
    {"cordon-record", "", "The game in hand, in the same form", show_record},
    {"cordon-explore", "", "What the fed file's games played here", explore},
    {"cordon-prepare", "COLOUR NAME...", "That player's lines in the fed file", prepare},
    {"cordon-drill", "COLOUR [PROGRESS...]", "Start the fed repertoire's line that is most due",
     start_drill},
    {"cordon-drill-answer", "[MOVE]", "Answer in that line, or give up", answer_drill},
    {"cordon-book", "", "The book's moves", list_book},
    {"cordon-try", "MOVE", "Whether a move solves the position, and what refutes it", try_move},
};

const CommandTable study_commands = {COMMANDS, COUNT_OF(COMMANDS)};
