/* cordon book grow. It works in rounds, whose positions are chosen before any is searched, so that
 * shards can share a round and find what one run of it would. */
#include "engine/book/book_job.h"
#include "engine/progress.h"
#include "search/book/popular_lines.h"
#include "support/system.h"

enum { WIDENING_ROUND = 32, SAVING_SECONDS = 30 };
/* A round of drop-out expansion takes a line only one move further, so it is short unless shards
 * must share it. */
enum { LEAST_ROUND = 4, LONGEST_UNSHARED_ROUND = 150 };
/* A search takes under half as long after the one a move later, so a *run* of this many positions
 * along the games shares a table. */
enum { POPULAR_RUN = 64 };
enum { REFUTING_FALL = BOOK_UNIT };

typedef struct {
    BookJob *job;
    Book found;
    int lines;       /* The best moves that each position gets. */
    int run, wanted; /* How many positions share a table, and how many the round has at most. */
    int leaves;      /* How many it has come to. */
    int revisits;    /* How many more of them may be positions that were expanded before. */
    Game waiting[POPULAR_RUN]; /* The run so far. */
    int waiting_count;
    double saved_at;
    Progress progress;
    Error *error;
    bool failed;
} Round;

static int room_in(const BookJob *job)
{
    return job->book.count < (size_t)job->positions ? job->positions - (int)job->book.count : 0;
}

static bool save(BookJob *job, Book *book, Error *error)
{
    const Game *root = &job->session->game;
    return book_negamax(book, root, error) &&
           book_update_file(book, root, text_string(&job->target), error);
}

/* The job's own book must not change during a round. */
static bool save_if_due(Round *round)
{
    if (system_seconds() < round->saved_at + SAVING_SECONDS)
        return true;
    Book both = {.rules = round->found.rules};
    bool saved = book_merge(&both, &round->job->book, round->error) &&
                 book_merge(&both, &round->found, round->error) &&
                 save(round->job, &both, round->error);
    book_free(&both);
    round->saved_at = system_seconds();
    return saved;
}

static bool expand_waiting(Round *round, const Game *game)
{
    BookJob *job = round->job;
    Growth growth = growth_into(job, &round->found);
    if (!book_expand_moves(&growth, game, round->lines, round->error) || !save_if_due(round))
        return false;
    /* About half of what a round finds is new. */
    size_t size = job->book.count + round->found.count / 2;
    progress_show(&round->progress, (double)size / job->positions, NULL);
    return true;
}

/* From the last to the first, so that a position comes after those that it leads to. */
static void finish_run(Round *round)
{
    if (round->waiting_count)
        searcher_forget(&round->job->session->player.searcher);
    while (round->waiting_count) {
        Game *game = &round->waiting[--round->waiting_count];
        round->failed = round->failed || !expand_waiting(round, game);
        game_free(game);
    }
}

static bool expand_position(Round *round, const Game *game)
{
    /* It would take a place in every round, since it is never marked as expanded. */
    if (game_is_over(game))
        return true;
    if (shard_owns(round->job->shard, round->leaves / round->run))
        round->failed = !game_copy(&round->waiting[round->waiting_count++], game, round->error);
    if (++round->leaves % round->run == 0)
        finish_run(round);
    return !round->failed && round->leaves < round->wanted;
}

static bool expand_leaf(void *round, const Game *game, const BookEntry *entry,
                        const BookEntry *parent)
{
    (void)parent;
    return (entry && entry->expanded) || expand_position(round, game);
}

static bool lacks_moves(const Book *book, const Game *game)
{
    BookMove moves[MAX_LINES];
    int points[MAX_POINTS], legal = game_legal(game, game_to_move(game), points);
    return book_moves(book, game, game_to_move(game), moves) < min_int(legal, EXPANDED_MOVES);
}

/* A position that came from people's games may have only its best move. One that was searched to
 * the end of the game has nothing more to tell. */
static bool expand_if_open(void *context, const Game *game, const BookEntry *entry,
                           const BookEntry *parent)
{
    (void)parent;
    Round *round = context;
    if (entry->depth >= game->rules->moves_left(game->position))
        return true;
    if (entry->expanded && !(round->revisits && lacks_moves(&round->job->book, game)))
        return true;
    round->revisits -= entry->expanded;
    return expand_position(round, game);
}

/* Where the few moves that a position has prove worse than they seemed, it needs others. Without
 * them, its false score would be passed up to the root. */
static bool expand_if_refuted(void *context, const Game *game, const BookEntry *entry,
                              const BookEntry *parent)
{
    (void)parent;
    Round *round = context;
    bool is_refuted = entry->expanded && entry->score < entry->searched - REFUTING_FALL;
    return !is_refuted || !lacks_moves(&round->job->book, game) || expand_position(round, game);
}

static bool finish_round(Round *round, bool walked)
{
    BookJob *job = round->job;
    round->failed |= !walked;
    finish_run(round);
    bool going = !round->failed && book_merge(&job->book, &round->found, round->error);
    book_free(&round->found);
    round->found.rules = job->book.rules;
    if (!going || job->shard.count || !round->leaves)
        return going;
    round->saved_at = system_seconds();
    return save(job, &job->book, round->error);
}

/* A shard plays its part of only one round. */
static bool wants_round(const Round *round, int least_room)
{
    return room_in(round->job) >= least_room && !(round->job->shard.count && round->leaves);
}

static bool replace_refuted_moves(Round *round)
{
    BookJob *job = round->job;
    Round mending = *round;
    bool going = true;
    mending.lines = EXPANDED_MOVES;
    mending.run = 1;
    for (bool found = true;
         going && found && !job->shard.count && room_in(job) >= EXPANDED_MOVES;) {
        size_t before = job->book.count;
        mending.wanted = room_in(job) / EXPANDED_MOVES;
        mending.leaves = 0;
        going = finish_round(&mending, book_walk(&job->book, &job->session->game, job->ply_cost,
                                                 expand_if_refuted, &mending, round->error));
        found = job->book.count > before;
    }
    return going;
}

static bool take_room(void *context, const Game *game, const BookEntry *entry,
                      const BookEntry *parent)
{
    (void)game, (void)parent;
    int *room = context;
    *room -= !entry ? 2 : !entry->expanded; /* For itself, and for its best move. */
    return *room >= 0;
}

/* Lowers `least_games` by one step, and then for as long as all the positions that it lets in are
 * sure to fit. That leaves long lines to search, which make the most of a run. */
static bool admit_rarer_lines(const BookJob *job, const LineGraph *games, int *least_games,
                              Error *error)
{
    *least_games = 3 * *least_games / 4;
    for (int fewer; (fewer = 3 * *least_games / 4) > 1; *least_games = fewer) {
        int room = room_in(job);
        if (!walk_popular_lines(&job->book, games, &job->session->game, fewer, take_room, &room,
                                error))
            return false;
        if (room < 0)
            break;
    }
    return true;
}

/* Each position gets only its best move, since the games bring the others that matter. */
static bool follow_games(Round *round, const LineGraph *games)
{
    BookJob *job = round->job;
    bool going = true;
    round->lines = 1;
    round->run = POPULAR_RUN;
    for (int least_games = games->start_count ? INT32_MAX / 4 : 0;
         going && least_games > 1 && wants_round(round, 2);) {
        round->wanted = room_in(job) / 2;
        round->leaves = 0;
        going =
            finish_round(round, walk_popular_lines(&job->book, games, &job->session->game,
                                                   least_games, expand_leaf, round, round->error));
        if (round->leaves)
            going = going && replace_refuted_moves(round);
        if (round->leaves < round->wanted)
            going = going && admit_rarer_lines(job, games, &least_games, round->error);
    }
    round->leaves = job->shard.count ? round->leaves : 0;
    return going;
}

static size_t extent_of(const Book *book)
{
    return book->count + book_count_expanded(book);
}

static bool drop_out(Round *round)
{
    BookJob *job = round->job;
    bool going = true;
    round->run = 1;
    for (bool grew = true; going && grew && wants_round(round, 1);) {
        size_t before = extent_of(&job->book);
        round->lines = clamp_int(room_in(job), 1, EXPANDED_MOVES);
        round->wanted =
            min_int(LEAST_ROUND + (int)job->book.count / 25, room_in(job) / round->lines);
        if (!job->shard.count)
            round->wanted = min_int(round->wanted, LONGEST_UNSHARED_ROUND);
        round->leaves = 0;
        /* Most moves that a position lacks are poor ones, so deeper lines get most of the time. */
        round->revisits = round->lines == EXPANDED_MOVES ? (round->wanted + 3) / 4 : 0;
        going = finish_round(round, book_walk(&job->book, &job->session->game, job->ply_cost,
                                              expand_if_open, round, round->error));
        grew = extent_of(&job->book) > before;
        going = going && replace_refuted_moves(round);
    }
    return going;
}

static bool widen(BookJob *job, Error *error)
{
    Growth growth = growth_into(job, &job->book);
    bool going = true;
    for (int searches = 0; going && !searches;) {
        searches = WIDENING_ROUND;
        going = book_widen(&growth, &job->session->game, job->all_lines, &searches, error) &&
                save(job, &job->book, error);
    }
    return going;
}

bool grow_book(BookJob *job, const LineGraph *games, Error *error)
{
    const Game *root = &job->session->game;
    Growth growth = growth_into(job, &job->book);
    Round round = {job,
                   {.rules = root->rules},
                   .saved_at = system_seconds(),
                   .progress = progress_start("growing"),
                   .error = error};
    const BookEntry *first = book_find(&job->book, book_key(root, game_to_move(root)));
    bool going =
        ((first && first->expanded) ||
         book_expand_moves(&growth, root, clamp_int(room_in(job) - 1, 1, EXPANDED_MOVES), error)) &&
        replace_refuted_moves(&round) && follow_games(&round, games) && drop_out(&round);
    progress_erase();
    return going && (!job->all_lines || widen(job, error));
}
