/* cordon review: where a game went wrong. */
#include <stdlib.h>

#include "engine/options.h"
#include "engine/progress.h"
#include "engine/review/writers.h"
#include "games/records/output.h"
#include "games/records/reader.h"
#include "support/io/files.h"
#include "support/system.h"

enum { GAMES_A_THREAD = 4 };

typedef struct {
    Record record;
    Review review;
    Reviewer reviewer;
    bool is_sound;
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
} Order;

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
    }
}

static void read_batch(Order *order, RecordReader *reader, int most)
{
    order->count = 0;
    order->next = 0;
    while (order->count < most && (!order->number || reader->number < order->number)) {
        Entry *entry = &order->batch[order->count];
        RecordStatus status = records_next(reader, &entry->record, &entry->error);
        if (status == RECORD_END)
            return;
        entry->is_sound = status == RECORD_READ;
        entry->review = (Review){&entry->record, reader->number, NULL};
        if (entry->is_sound)
            entry->reviewer = reviewer_for(&order->session->player, entry->record.game.rules,
                                           order->solved_moves);
        entry->reviewer.wants_losses = order->write == write_review_page;
        order->count += reader->number >= order->number;
    }
}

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

static ExitCode review_batches(Order *order, RecordReader *reader, int most, FILE *out)
{
    ExitCode code = EXIT_DONE;
    char detail[32];
    for (order->progress.detail = detail;
         !ferror(out) && (read_batch(order, reader, most), order->count);) {
        snprintf(detail, sizeof detail, "%d games done", order->summary.games);
        pool_run(order->count > 1 ? order->session->player.searcher.pool : NULL, review_entries,
                 order);
        for (Entry *entry = order->batch; entry < order->batch + order->count; entry++)
            code = write_entry(order, entry, out) ? code : job_failed(&entry->error);
    }
    order->progress.detail = NULL;
    Text text = {0};
    if (order->wants_summary && order->summary.games > (order->write != NULL))
        write_summary(&order->summary, order->is_json, &text);
    fputs(text_string(&text), out);
    text_free(&text);
    if (reader->number >= order->number)
        return code;
    Error error;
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
    Order order = {session, .solved_moves = -1};
    bool sgf = false, html = false, summary = false;
    const Option options[] = {
        {"json", NULL, "Write JSON, a line for each game", .flag = &order.is_json},
        {"sgf", NULL, "Write SGF with a comment on each move", .flag = &sgf},
        {"html", NULL, "Write one page, for the first game or --number", .flag = &html},
        {"summary", NULL, "Write only the report on each player, perhaps as --json",
         .flag = &summary},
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
    if ((order.is_json || summary) + sgf + html > 1)
        return job_misused(
            job,
            &(Error){"choose one of --json, --sgf and --html; --summary goes only with --json"});
    if (!session->force && system_same_file(operands.words[0], path))
        return job_misused(job, &(Error){"the review would overwrite the record"});
    OutputKind kind = summary         ? (OutputKind){"report", NULL,
                                             order.is_json ? "\"mean_loss\":" : "Mean loss a move"}
                      : order.is_json ? (OutputKind){"review as JSON", NULL, "{\"number\":"}
                      : sgf           ? (OutputKind){"reviewed SGF", &sgf_format, "Score "}
                      : html          ? (OutputKind){"review page", NULL, "{\"review\":"}
                                      : (OutputKind){"review", NULL, "\nMove  Side   Played"};
    order.write = summary         ? NULL
                  : order.is_json ? write_review_json
                  : sgf           ? write_review_sgf
                  : html          ? write_review_page
                                  : write_review_table;
    order.wants_summary = summary || order.write == write_review_table;
    order.number = html && !order.number ? 1 : order.number;
    session->player.searcher.seed = 0;

    RecordReader reader;
    if (!check_output(&(Output){path, kind, (const char *const *)operands.words, 1, session->force},
                      &error) ||
        !records_open(&reader, operands.words[0], &error))
        return job_failed(&error);
    code = review_into(&order, &reader, path);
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
