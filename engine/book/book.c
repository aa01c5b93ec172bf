/* cordon book: grow, learn, merge, inspect and export opening books. */
#include <stdlib.h>

#include "engine/book/book_job.h"
#include "games/records/output.h"
#include "games/records/reader.h"
#include "search/book/book_import.h"
#include "support/parse.h"
#include "support/system.h"

/* Shows `visit` each line of the records that the job names. A bad record is named and skipped. */
static bool read_lines(BookJob *job, LineVisitor *visit, void *context, Error *error)
{
    Record record = {0};
    bool going = true;
    for (int i = 0; going && i < job->others.count; i++) {
        RecordReader reader;
        if (!records_open(&reader, job->others.words[i], session_reading(job->session), error))
            return false;
        for (RecordStatus status;
             going && (status = records_next(&reader, &record, error)) != RECORD_END;) {
            if (status == RECORD_READ &&
                (record.game.rules == job->book.rules ||
                 FAIL(error, "not a game of %s", job->book.rules->name)) &&
                record_each_line(&record, job->moves, visit, context, error))
                continue;
            if (status == RECORD_READ)
                error_prefix(error, "%s, game %d", reader.path, reader.number);
            job_failed(error);
            job->skipped_any = true;
        }
        records_close(&reader);
    }
    record_free(&record);
    return going;
}

static bool learn_line(void *context, const Game *line, bool is_main, Error *error)
{
    (void)is_main;
    BookJob *job = context;
    Growth growth = growth_into(job, &job->book);
    return book_learn_game(&growth, line, job->moves, error);
}

static bool learn(BookJob *job, Error *error)
{
    return read_lines(job, learn_line, job, error);
}

typedef struct {
    LineGraph graph;
    int moves;
} Archive;

static bool count_line(void *context, const Game *line, bool is_main, Error *error)
{
    (void)is_main;
    Archive *archive = context;
    return graph_add_line(&archive->graph, line, archive->moves, (Tally){.games = 1}, error);
}

static bool grow(BookJob *job, Error *error)
{
    Archive archive = {.moves = job->moves};
    bool grown =
        read_lines(job, count_line, &archive, error) && grow_book(job, &archive.graph, error);
    graph_free(&archive.graph);
    return grown;
}

static bool merge(BookJob *job, Error *error)
{
    Book other = {0};
    bool going = true;
    for (int i = 0; going && i < job->others.count; i++)
        going = book_load(&other, module_for(job->book.rules), job->others.words[i], error) &&
                book_merge(&job->book, &other, error);
    book_free(&other);
    return going && book_negamax(&job->book, &job->session->game, error);
}

static bool import(BookJob *job, Error *error)
{
    BookImport how = {&job->session->game, job->session->player.limits.depth, job->scores_black,
                      text_string(&job->session->encoding), 0};
    bool going = true;
    for (int i = 0; going && i < job->others.count; i++)
        going = book_import(&job->book, job->others.words[i], &how, error);
    if (going && how.conflicts)
        fprintf(stderr,
                "cordon: %zu position%s came with another score at the same depth, and kept the "
                "one that the book had: a greater --depth overrules it\n",
                how.conflicts, how.conflicts == 1 ? "" : "s");
    job->skipped_any |= how.conflicts > 0;
    return going;
}

static void print_size(const Book *book)
{
    printf("%zu positions, %zu of them expanded\n", book->count, book_count_expanded(book));
}

static bool show(BookJob *job, Error *error)
{
    Game *game = &job->session->game;
    for (int i = 0; i < job->others.count; i++)
        if (!game_play_transcript(game, job->others.words[i], error))
            return false;
    print_size(&job->book);
    BookMove moves[MAX_LINES];
    int count = book_moves(&job->book, game, game_to_move(game), moves);
    for (int i = 0; i < count; i++) {
        Text move = {0};
        game_spell(game, game_to_move(game), moves[i].move, SPELL_NATIVE, &move);
        printf("%s %+.2f%s\n", text_string(&move), book_move_score(moves[i]) + 0.0,
               moves[i].entry->expanded ? "" : " (the book ends here)");
        text_free(&move);
    }
    if (game_opening_name(game))
        printf("Opening: %s\n", game_opening_name(game));
    if (!count)
        puts("This position is not in the book.");
    return true;
}

typedef struct {
    const Book *book;
    bool *is_parent; /* By entry: a line of the export passes through it. */
    size_t count;
} Export;

static bool note_parent(void *context, const Game *game, const BookEntry *entry,
                        const BookEntry *parent)
{
    (void)game, (void)entry;
    Export *export = context;
    if (parent)
        export->is_parent[parent - export->book->entries] = true;
    export->count++;
    return true;
}

static void print_line(const Game *game, const BookEntry *entry)
{
    printf("%+.2f %d", (double)entry->score / BOOK_UNIT, entry->depth);
    for (int turn = game->setup_count; turn < game->turn_count; turn++)
        printf(" %s", game_turn_text(game, turn));
}

/* Only a line that passes through a position shows it to be expanded. Where all its moves lead to
 * positions that other lines reach first, its best move gets a line too. */
static bool print_position(void *context, const Game *game, const BookEntry *entry,
                           const BookEntry *parent)
{
    (void)parent;
    const Export *export = context;
    BookMove moves[MAX_LINES];
    Game after = {0};
    print_line(game, entry);
    if (!export->is_parent[entry - export->book->entries] &&
        book_moves(export->book, game, game_to_move(game), moves) &&
        game_copy(&after, game, NULL) &&
        game_play_move(&after, game_to_move(game), moves[0].move, NULL)) {
        putchar('\n');
        print_line(&after, moves[0].entry);
    }
    game_free(&after);
    putchar('\n');
    return !ferror(stdout);
}

static bool export(BookJob *job, Error *error)
{
    const Game *root = &job->session->game;
    Export export = {&job->book, calloc(job->book.count + 1, sizeof(bool)), 0};
    bool done = (export.is_parent || FAIL_MEMORY(error)) &&
                book_walk(&job->book, root, job->ply_cost, note_parent, &export, error) &&
                book_walk(&job->book, root, job->ply_cost, print_position, &export, error);
    if (done && export.count < job->book.count)
        fprintf(stderr,
                "cordon: %zu positions were left out, as no line from this start leads to them\n",
                job->book.count - export.count);
    free(export.is_parent);
    return done;
}

typedef struct {
    const char *name;
    bool (*run)(BookJob *job, Error *error);
    bool writes, needs_others, allows_others;
    const char *refused; /* The options that it has no use for. */
} Action;

#define GROWING " positions ply-cost all-lines shard "

static const Action *find_action(const Operands *operands, Error *error)
{
    static const Action actions[] = {
        {"grow", grow, true, false, true, " black-scores "},
        {"learn", learn, true, true, true, GROWING "black-scores "},
        {"merge", merge, true, true, true, GROWING "moves black-scores "},
        {"import", import, true, true, true, GROWING "moves "},
        {"show", show, false, false, true, GROWING "moves black-scores "},
        {"export", export, false, false, false, " positions all-lines shard moves black-scores "}};
    for (const Action *action = actions; action < actions + COUNT_OF(actions); action++) {
        if (!same_word(operands->words[0], action->name))
            continue;
        if (operands->count > 2 ? action->allows_others : !action->needs_others)
            return action;
        error_set(error, "%s takes %s after the book", action->name,
                  action->needs_others ? "files" : "nothing");
        return NULL;
    }
    error_set(error, "unknown action '%.40s'", operands->words[0]);
    return NULL;
}

static bool act(BookJob *job, const Action *action, Error *error)
{
    const Rules *rules = job->session->game.rules;
    bool built_in = strcmp(job->path, "built-in") == 0;
    job->book.rules = rules;
    if (built_in && action->writes)
        return FAIL(error, "the built-in book cannot be changed: name a file");
    if ((!action->writes || system_path_kind(job->path) != PATH_MISSING) &&
        !book_load(&job->book, module_for(rules), built_in ? NULL : job->path, error))
        return false;
    if (!action->writes)
        return action->run(job, error);
    text_printf(&job->target, job->shard.count ? "%s.%d" : "%s", job->path, job->shard.index + 1);
    const char *target = text_string(&job->target);
    char kind[STORED_KIND_SIZE];
    bool is_other =
        output_holds_anything(target) && !(stored_kind(target, kind) && strstr(kind, "-book"));
    if (is_other && !job->session->force)
        return refuse_output(target, error);
    /* A book that is there already is merged in. */
    bool saved = (!is_other || book_save(&job->book, target, error)) && action->run(job, error) &&
                 book_update_file(&job->book, &job->session->game, target, error);
    if (saved)
        print_size(&job->book);
    return saved;
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    BookJob work = {session, .positions = 1000, .moves = 24, .ply_cost = 0.4};
    const char *start = NULL;
    const Option options[] = {
        {"positions", "N", "grow: stop at this many (1000)", .integer = &work.positions, .low = 1,
         .high = 1e8},
        {"ply-cost", "SCORE", "grow: higher makes it wider, lower deeper (0.4)",
         .real = &work.ply_cost, .high = 100},
        {"all-lines", "N", "grow: then add every line of N moves", .integer = &work.all_lines,
         .low = 1, .high = 10},
        {"shard", "I/N", "grow: do a part of one round, into BOOK.I", .shard = &work.shard},
        {"moves", "N", "grow, learn: how many of each game's moves (24)", .integer = &work.moves,
         .low = 1, .high = 120},
        {"black-scores", NULL, "import: a line's score is Black's, not the mover's",
         .flag = &work.scores_black},
        {"start", "NAME", "Dots: where the book starts (cross)", .text = &start},
    };
    Operands operands;
    Error error;
    ExitCode code = parse_options(job, session, argc, argv, options, COUNT_OF(options), &operands);
    if (code != EXIT_CONTINUE)
        return code;
    const Action *action = find_action(&operands, &error);
    if (!action ||
        !refuse_options(options, COUNT_OF(options), &operands, action->refused, action->name,
                        &error) ||
        !lay_start(session, start, &error))
        return job_misused(job, &error);
    if (work.all_lines && work.shard.count) {
        error_set(&error, "--all-lines cannot be sharded");
        return job_misused(job, &error);
    }
    work.path = operands.words[1];
    work.others = (Operands){.words = operands.words + 2, .count = operands.count - 2};
    session->player.searcher.seed = 0;
    code = !act(&work, action, &error) ? job_failed(&error)
           : work.skipped_any          ? EXIT_FAILED
                                       : EXIT_DONE;
    book_free(&work.book);
    text_free(&work.target);
    return code;
}

const Job book_job = {
    "book",
    "ACTION BOOK [ARGUMENT...]",
    "Make and inspect opening books.\n"
    "  grow BOOK [RECORD...] add what those games, and then good play, are likeliest to reach\n"
    "  learn BOOK RECORD...  add the openings of games\n"
    "  merge BOOK OTHER...   add other books, such as shards\n"
    "  import BOOK FILE...   add an export, lines of moves with scores, or a book of Edax's\n"
    "  show BOOK [MOVE...]   the book's moves after these\n"
    "  export BOOK           a line for each position: SCORE DEPTH MOVES\n"
    "BOOK is a file, made if need be, or 'built-in'. With no limit given, Reversi is searched\n"
    "to depth 14, and Dots for 90 evaluations.",
    2,
    INT32_MAX,
    " game size rules depth nodes move-time threads hash eval network encoding ",
    .run = run};
