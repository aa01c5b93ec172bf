/* cordon review: where a game went wrong. */
#include "engine/review/review.h"

#include "engine/options.h"
#include "games/records/reader.h"
#include "support/io/files.h"
#include "support/system.h"

typedef struct {
    bool (*write)(const Review *review, Text *out, Error *error);
    int number, solved_moves; /* 0 for every game; -1 for the game's own default. */
    int written;
} Order;

static bool review_game(Session *session, const Order *order, Review *review, Text *out,
                        Error *error)
{
    Player *player = &session->player;
    const SearchModule *module = player_module(player, review->record->game.rules);
    Limits asked = player->limits;
    player->limits = limits_or(asked, module->review.limits);
    int solved_moves = order->solved_moves < 0 || !module->review.solved_moves
                           ? module->review.solved_moves
                           : order->solved_moves;
    bool done = judge_game(review, player, solved_moves, error) && order->write(review, out, error);
    player->limits = asked;
    review_free(review);
    return done;
}

static ExitCode review_file(Session *session, Order *order, RecordReader *reader, FILE *out)
{
    ExitCode code = EXIT_DONE;
    Record record = {0};
    Text text = {0};
    Error error;
    for (RecordStatus status;
         !ferror(out) && (status = records_next(reader, &record, &error)) != RECORD_END;) {
        if (reader->number < order->number)
            continue;
        text_clear(&text);
        if (status == RECORD_READ &&
            review_game(session, order, &(Review){&record, reader->number, NULL}, &text, &error)) {
            fputs(text_string(&text), out);
            fflush(out);
            order->written++;
        } else {
            code = job_failed(&error);
        }
        if (order->number)
            break;
    }
    record_free(&record);
    text_free(&text);
    if (reader->number >= order->number)
        return code;
    error_set(&error, "%.300s has no game %d, only %d", reader->path, order->number,
              reader->number);
    return job_failed(&error);
}

static ExitCode review_into(Session *session, Order *order, RecordReader *reader, const char *path)
{
    NewFile file;
    Error error;
    if (!new_file_open(&file, path, &error))
        return job_failed(&error);
    ExitCode code = review_file(session, order, reader, file.stream);
    if (!order->written)
        new_file_discard(&file);
    else if (!new_file_commit(&file, &error))
        code = job_failed(&error);
    return code;
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    Order order = {.solved_moves = -1};
    bool json = false, sgf = false, html = false;
    const Option options[] = {
        {"json", NULL, "Write JSON, a line for each game", .flag = &json},
        {"sgf", NULL, "Write SGF with a comment on each move", .flag = &sgf},
        {"html", NULL, "Write one page, for the first game or --number", .flag = &html},
        {"number", "N", "Review only the Nth game of the file", .integer = &order.number, .low = 1,
         .high = INT32_MAX},
        {"solve", "EMPTIES", "Reversi: play exactly from this many empty squares (20)",
         .integer = &order.solved_moves, .high = 60},
    };
    Operands operands;
    Error error;
    ExitCode code = parse_options(job, session, argc, argv, options, COUNT_OF(options), &operands);
    if (code != EXIT_CONTINUE)
        return code;
    const char *path = operands.count > 1 ? operands.words[1] : "-";
    if (json + sgf + html > 1)
        return job_misused(job, &(Error){"choose one of --json, --sgf and --html"});
    if (system_same_file(operands.words[0], path))
        return job_misused(job, &(Error){"the review would overwrite the record"});
    order.write = json   ? write_review_json
                  : sgf  ? write_review_sgf
                  : html ? write_review_page
                         : write_review_table;
    order.number = html && !order.number ? 1 : order.number;
    session->player.searcher.seed = 0;
    RecordReader reader;
    if (!records_open(&reader, operands.words[0], &error))
        return job_failed(&error);
    code = review_into(session, &order, &reader, path);
    records_close(&reader);
    return code;
}

const Job review_job = {
    "review",
    "FILE [OUT]",
    "Score every move of a game and find the mistakes.\n"
    "FILE is a record in any format. The review goes to OUT, or else to stdout.",
    1,
    2,
    "* game depth nodes move-time threads hash eval network ",
    run};
