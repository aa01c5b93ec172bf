/* cordon book: grow, learn, merge, inspect and export opening books. */
#include "engine/options.h"
#include "engine/progress.h"
#include "games/records/output.h"
#include "games/records/reader.h"
#include "search/book/book_growth.h"
#include "search/book/book_import.h"
#include "support/parse.h"
#include "support/system.h"

enum { LEAST_ROUND = 4, WIDENING_ROUND = 32 };

typedef struct {
    Session *session;
    Book book;
    const char *path;
    Operands others;
    int positions, moves, all_lines;
    double ply_cost;
    Shard shard;
    bool skipped_any, scores_black;
} BookJob;

static Growth growth_into(BookJob *job, Book *book)
{
    Player *player = &job->session->player;
    Limits limits = limits_or(player->limits, player_module(player, book->rules)->review.limits);
    return (Growth){book, player, limits, {0}};
}

/* One round of growth. What it finds goes into a book of its own, as a shard's does. */
typedef struct {
    BookJob *job;
    Book found;
    int wanted, leaves;
    Progress *progress;
    Error *error;
    bool failed;
} Round;

static bool expand_leaf(void *context, const Game *game, const BookEntry *entry)
{
    Round *round = context;
    BookJob *job = round->job;
    if (entry->expanded)
        return true;
    if (shard_owns(job->shard, round->leaves)) {
        /* Each search starts afresh, so that shards find what one run would. */
        Growth growth = growth_into(job, &round->found);
        searcher_forget(&job->session->player.searcher);
        round->failed = !book_expand(&growth, game, round->error);
        /* About half of what a round finds is new. */
        size_t size = job->book.count + round->found.count / 2;
        progress_show(round->progress, (double)size / job->positions, NULL);
    }
    return !round->failed && ++round->leaves < round->wanted;
}

static bool widen(BookJob *job, Error *error)
{
    Game *root = &job->session->game;
    Growth growth = growth_into(job, &job->book);
    bool going = true;
    for (int searches = 0; going && !searches;) {
        searches = WIDENING_ROUND;
        going = book_widen(&growth, root, job->all_lines, &searches, error) &&
                book_negamax(&job->book, root, error) &&
                book_update_file(&job->book, root, job->path, error);
    }
    return going;
}

static bool grow(BookJob *job, Error *error)
{
    const Game *root = &job->session->game;
    Progress progress = progress_start("growing");
    Growth growth = growth_into(job, &job->book);
    const BookEntry *first = book_find(&job->book, book_key(root, game_to_move(root)));
    bool going = (first && first->expanded) || book_expand(&growth, root, error);
    for (int leaves = 1; going && leaves && job->book.count < (size_t)job->positions;) {
        Round round = {job,
                       {.rules = root->rules},
                       LEAST_ROUND + (int)job->book.count / 25,
                       0,
                       &progress,
                       error,
                       false};
        going = book_walk(&job->book, root, job->ply_cost, expand_leaf, &round, error) &&
                !round.failed && book_merge(&job->book, &round.found, error);
        book_free(&round.found);
        if (job->shard.count)
            break;
        going = going && book_negamax(&job->book, root, error) &&
                book_update_file(&job->book, root, job->path, error);
        leaves = round.leaves;
    }
    progress_erase();
    return going && (!job->all_lines || widen(job, error));
}

static bool learn(BookJob *job, Error *error)
{
    Growth growth = growth_into(job, &job->book);
    Record record = {0};
    bool going = true;
    for (int i = 0; going && i < job->others.count; i++) {
        RecordReader reader;
        if (!records_open(&reader, job->others.words[i], error))
            return false;
        for (RecordStatus status;
             going && (status = records_next(&reader, &record, error)) != RECORD_END;) {
            if (status == RECORD_READ && record.game.rules == job->book.rules) {
                going = book_learn_game(&growth, &record.game, job->moves, error);
                continue;
            }
            if (status == RECORD_READ)
                error_set(error, "%s, game %d: not a game of %s", reader.path, reader.number,
                          job->book.rules->name);
            job_failed(error);
            job->skipped_any = true;
        }
        records_close(&reader);
    }
    record_free(&record);
    return going;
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
    BookImport how = {&job->session->game, job->session->player.limits.depth, job->scores_black};
    bool going = true;
    for (int i = 0; going && i < job->others.count; i++)
        going = book_import(&job->book, job->others.words[i], &how, error);
    return going;
}

static void print_size(const Book *book)
{
    size_t expanded = 0;
    for (size_t i = 0; i < book->count; i++)
        expanded += book->entries[i].expanded != 0;
    printf("%zu positions, %zu of them expanded\n", book->count, expanded);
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

static bool print_line(void *context, const Game *game, const BookEntry *entry)
{
    (void)context;
    printf("%+.2f %d", (double)entry->score / BOOK_UNIT, entry->depth);
    for (int turn = game->setup_count; turn < game->turn_count; turn++)
        printf(" %s", game_turn_text(game, turn));
    putchar('\n');
    return !ferror(stdout);
}

static bool export(BookJob *job, Error *error)
{
    return book_walk(&job->book, &job->session->game, job->ply_cost, print_line, NULL, error);
}

typedef struct {
    const char *name;
    bool (*run)(BookJob *job, Error *error);
    bool writes, needs_others, allows_others;
} Action;

static const Action *find_action(const Operands *operands, Error *error)
{
    static const Action actions[] = {
        {"grow", grow, true, false, false}, {"learn", learn, true, true, true},
        {"merge", merge, true, true, true}, {"import", import, true, true, true},
        {"show", show, false, false, true}, {"export", export, false, false, false}};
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
    if (!action->run(job, error))
        return false;
    if (!action->writes)
        return true;
    Text path = {0};
    text_printf(&path, job->shard.count ? "%s.%d" : "%s", job->path, job->shard.index + 1);
    Output shard = {text_string(&path), {"book", NULL, "-book"}, .force = job->session->force};
    bool saved = job->shard.count
                     ? check_output(&shard, error) && book_save(&job->book, shard.path, error)
                     : book_update_file(&job->book, &job->session->game, job->path, error);
    text_free(&path);
    if (saved)
        print_size(&job->book);
    return saved;
}

static ExitCode run(const Job *job, Session *session, int argc, char **argv)
{
    BookJob work = {session, .positions = 1000, .moves = 24, .ply_cost = 0.4};
    const char *start = "cross";
    const Option options[] = {
        {"positions", "N", "grow: stop at this many (1000)", .integer = &work.positions, .low = 1,
         .high = 1e8},
        {"ply-cost", "SCORE", "grow: higher makes it wider, lower deeper (0.4)",
         .real = &work.ply_cost, .high = 100},
        {"all-lines", "N", "grow: then add every line of N moves", .integer = &work.all_lines,
         .low = 1, .high = 10},
        {"shard", "I/N", "grow: do a part of one round, into BOOK.I", .shard = &work.shard},
        {"moves", "N", "learn: how many of each game's moves (24)", .integer = &work.moves,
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
    if (!action || !lay_start(session, start, &error))
        return job_misused(job, &error);
    if (work.all_lines && work.shard.count) {
        error_set(&error, "--all-lines cannot be sharded");
        return job_misused(job, &error);
    }
    work.path = operands.words[1];
    work.others = (Operands){operands.words + 2, operands.count - 2};
    session->player.searcher.seed = 0;
    code = !act(&work, action, &error) ? job_failed(&error)
           : work.skipped_any          ? EXIT_FAILED
                                       : EXIT_DONE;
    book_free(&work.book);
    return code;
}

const Job book_job = {
    "book",
    "ACTION BOOK [ARGUMENT...]",
    "Make and inspect opening books.\n"
    "  grow BOOK             add the positions that good play is likeliest to reach\n"
    "  learn BOOK RECORD...  add the openings of games\n"
    "  merge BOOK OTHER...   add other books, such as shards\n"
    "  import BOOK FILE...   add an export, lines of moves with scores, or a book of Edax's\n"
    "  show BOOK [MOVE...]   the book's moves after these\n"
    "  export BOOK           a line for each position: SCORE DEPTH MOVES\n"
    "BOOK is a file, made if need be, or 'built-in'. With no limit given, Reversi is searched\n"
    "to depth 14, and Dots for 90 evaluations.",
    2,
    INT32_MAX,
    " game size rules depth nodes move-time threads hash eval network ",
    run};
