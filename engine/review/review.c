/* cordon review: where a game went wrong. */
#include <stdlib.h>

#include "engine/options.h"
#include "engine/progress.h"
#include "engine/review/writers.h"
#include "games/records/output.h"
#include "games/records/reader.h"
#include "search/review/player_filter.h"
#include "support/io/files.h"
#include "support/system.h"

enum { GAMES_A_THREAD = 4 };

static const ReportKind REPORTS[] = {{"Game ", "\nMove  Side   Played"},
                                     {"Report on ", "Mean loss a move"},
                                     {"{\"number\":", "\"best_score\":"},
                                     {"{\"games\":", "\"mean_loss\":"},
                                     {"<!DOCTYPE html>", "{\"review\":"}};

typedef struct {
    Record record;
    Review review;
    Reviewer reviewer;
    bool is_sound, is_done;
    Error error;
} Entry;

/* Games are read a batch at a time. Several are shared out among the threads; one alone gets them
 * all. */
typedef struct {
    Session *session;
    bool (*write)(const Review *review, Text *out, Error *error); /* NULL for the summary alone. */
    bool wants_summary, is_json;
    int number, solved_moves; /* 0 for every game; -1 for the game's own default. */
    Summary summary;
    Progress progress;
    Entry *batch;
    int count;
    atomic_int next;
    Searcher *searchers; /* By thread. */
    PlayerFilter filter;

    /* Each game is written as soon as it and those before it are done. */
    pthread_mutex_t lock;
    FILE *out;
    int written;
    ExitCode code;
} Order;

static bool write_entry(Order *order, Entry *entry, FILE *out)
{
    Text text = {0};
    bool written = entry->is_sound && summary_add(&order->summary, &entry->review, &entry->error) &&
                   (!order->write || order->write(&entry->review, &text, &entry->error));
    progress_erase();
    fputs(written ? text_string(&text) : "", out);
    fflush(out);
    text_free(&text);
    review_free(&entry->review);
    return written;
}

static void finish_entry(Order *order, Entry *done)
{
    pthread_mutex_lock(&order->lock);
    done->is_done = true;
    for (Entry *entry;
         order->written < order->count && (entry = &order->batch[order->written])->is_done;
         order->written++)
        order->code =
            write_entry(order, entry, order->out) ? order->code : job_failed(&entry->error);
    pthread_mutex_unlock(&order->lock);
}

static void review_entries(void *context, int thread)
{
    Order *order = context;
    Searcher *own = &order->searchers[thread];
    size_t mebibytes = searcher_table_mebibytes(&order->session->player.searcher);
    for (int index; (index = order->next++) < order->count;) {
        Entry *entry = &order->batch[index];
        if (order->count > 1)
            entry->reviewer.searcher = own;
        if (entry->is_sound && order->count > 1 && !own->table.slots)
            entry->is_sound = searcher_set_table(own, mebibytes, &entry->error);
        entry->is_sound =
            entry->is_sound &&
            judge_game(&entry->review, &entry->reviewer,
                       thread ? (ProgressListener){0} : progress_listener(&order->progress),
                       &entry->error);
        finish_entry(order, entry);
    }
}

static void read_batch(Order *order, RecordReader *reader, int most)
{
    order->count = order->written = 0;
    order->next = 0;
    while (order->count < most && (!order->number || reader->number < order->number)) {
        Entry *entry = &order->batch[order->count];
        RecordStatus status = records_next(reader, &entry->record, &entry->error);
        if (status == RECORD_END)
            return;
        entry->is_sound = status == RECORD_READ;
        entry->is_done = false;
        entry->review = (Review){.record = &entry->record, .number = reader->number};
        if (reader->number < order->number ||
            (entry->is_sound && !filter_sides(&order->filter, &entry->record, &entry->review.only)))
            continue;
        if (records_warning(reader, &entry->record, &entry->error))
            order->code = job_failed(&entry->error);
        if (entry->is_sound)
            entry->reviewer = reviewer_for(&order->session->player, entry->record.game.rules,
                                           order->solved_moves);
        entry->reviewer.wants_losses = order->write == write_review_page;
        order->count++;
    }
}

static ExitCode review_batches(Order *order, RecordReader *reader, int most, FILE *out)
{
    char detail[32];
    order->out = out;
    for (order->progress.detail = detail;
         !ferror(out) && (read_batch(order, reader, most), order->count);) {
        snprintf(detail, sizeof detail, "%d games done", order->summary.games);
        pool_run(order->count > 1 ? order->session->player.searcher.pool : NULL, review_entries,
                 order);
    }
    order->progress.detail = NULL;
    Text text = {0};
    if (order->wants_summary && order->summary.games > (order->write != NULL))
        write_summary(&order->summary, order->is_json, &text);
    fputs(text_string(&text), out);
    text_free(&text);
    Error error;
    if (order->filter.wanted.length && !order->filter.people_count)
        return job_failed(&(Error){"no game has a player of that name"});
    if (reader->number >= order->number)
        return order->code;
    error_set(&error, "%.300s has no game %d, only %d", reader->path, order->number,
              reader->number);
    return job_failed(&error);
}

static ExitCode review_into(Order *order, RecordReader *reader, const char *path)
{
    const Searcher *usual = &order->session->player.searcher;
    int threads = pool_size(usual->pool), most = threads > 1 ? GAMES_A_THREAD * threads : 1;
    NewFile file;
    Error error;
    order->batch = calloc((size_t)most, sizeof(Entry));
    order->searchers = calloc((size_t)threads, sizeof(Searcher));
    bool is_open =
        order->batch && order->searchers ? new_file_open(&file, path, &error) : FAIL_MEMORY(&error);
    for (int thread = 0; is_open && thread < threads; thread++)
        memcpy(order->searchers[thread].options, usual->options, sizeof usual->options);
    ExitCode code = is_open ? review_batches(order, reader, most, file.stream) : job_failed(&error);
    if (is_open && !order->summary.games)
        new_file_discard(&file);
    else if (is_open && !new_file_commit(&file, &error))
        code = job_failed(&error);

    for (int i = 0; is_open && i < most; i++)
        record_free(&order->batch[i].record);
    for (int thread = 0; is_open && thread < threads; thread++) {
        memset(order->searchers[thread].options, 0,
               sizeof usual->options); /* They were only lent. */
        searcher_free(&order->searchers[thread]);
    }
    summary_free(&order->summary);
    free(order->batch);
    free(order->searchers);
    return code;
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    Order order = {session, .solved_moves = -1, .lock = PTHREAD_MUTEX_INITIALIZER};
    const char *player = NULL, *colour = NULL;
    bool sgf = false, html = false, summary = false;
    const Option options[] = {
        {"json", NULL, "Write JSON, a line for each game", .flag = &order.is_json},
        {"sgf", NULL, "Write SGF with a comment on each move", .flag = &sgf},
        {"html", NULL, "Write one page, for the first game or --number", .flag = &html},
        {"summary", NULL, "Write only the report on each player, perhaps as --json",
         .flag = &summary},
        {"number", "N", "Review only the Nth game of the file", .integer = &order.number, .low = 1,
         .high = INT32_MAX},
        {"player", "NAME", "Review only this player's games, and report only their moves",
         .text = &player},
        {"colour", "COLOUR", "Report only the moves of black or of white", .text = &colour},
        {"solve", "EMPTIES", "Reversi: play exactly from this many empty squares (20)",
         .integer = &order.solved_moves, .high = 60},
    };
    Operands operands;
    Error error;
    ExitCode code = parse_options(job, session, argc, argv, options, COUNT_OF(options), &operands);
    if (code != EXIT_CONTINUE)
        return code;
    const char *path = operands.count > 1 ? operands.words[1] : "-";
    if ((order.is_json || summary) + sgf + html > 1)
        return job_misused(
            job,
            &(Error){"choose one of --json, --sgf and --html; --summary goes only with --json"});
    if (!session->force && system_same_file(operands.words[0], path))
        return job_misused(job, &(Error){"the review would overwrite the record"});
    if (!filter_start(&order.filter, player, colour, &error))
        return job_misused(job, &error);
    order.write = summary         ? NULL
                  : order.is_json ? write_review_json
                  : sgf           ? write_review_sgf
                  : html          ? write_review_page
                                  : write_review_table;
    order.wants_summary = summary || order.write == write_review_table;
    order.number = html && !order.number ? 1 : order.number;
    session->player.searcher.seed = 0;

    RecordReader reader;
    Reading how = session_reading(session);
    bool may_write =
        sgf ? session->force || check_records(path, operands.words[0], how, true, &error)
            : check_report(path, REPORTS, COUNT_OF(REPORTS), session->force, &error);
    if (may_write && records_open(&reader, operands.words[0], how, &error)) {
        code = review_into(&order, &reader, path);
        records_close(&reader);
    } else {
        code = job_failed(&error);
    }
    filter_free(&order.filter);
    return code;
}

const Job review_job = {
    "review",
    "FILE [OUT]",
    "Score every move of a game and find the mistakes.\n"
    "FILE is a record in any format. The review goes to OUT, or else to stdout.",
    1,
    2,
    " game depth nodes move-time threads hash eval network cycles cuts encoding ",
    .run = run,
    .uses_all_cores = true};
