#include "search/book/book_growth.h"
#include "support/system.h"

#include <math.h>
#include <stdlib.h>

enum { MAX_BOOK_PLIES = 128 };

static BookEntry searched_entry(uint64_t key, double score, int depth)
{
    int16_t units = (int16_t)clamp_int((int)lrint(score * BOOK_UNIT), -INT16_MAX, INT16_MAX);
    return (BookEntry){key, units, units, (uint16_t)max_int(depth, 0), 0};
}

static bool is_interrupted(const Growth *growth)
{
    return growth->listener.interrupted && growth->listener.interrupted(growth->listener.context);
}

bool book_expand_moves(Growth *growth, const Game *game, int count, Error *error)
{
    Colour mover = game_to_move(game);
    Limits limits = growth->limits;
    limits.lines = count;
    Analysis analysis;
    if (!player_search(growth->player, game, mover, limits, growth->listener, &analysis, error))
        return false;
    if (is_interrupted(growth))
        return true;
    for (int i = 0; i < analysis.count; i++) {
        const Pv *line = &analysis.lines[i];
        uint64_t key = game->rules->key_after(game->position, mover, line->moves[0]);
        if (!book_add(growth->book, searched_entry(key, -line->score, line->depth - 1), error))
            return false;
    }
    Pv best = analysis_best(&analysis, game);
    BookEntry entry = searched_entry(book_key(game, mover), best.score, best.depth);
    entry.expanded = !game_is_over(game);
    return book_add(growth->book, entry, error);
}

bool book_expand(Growth *growth, const Game *game, Error *error)
{
    return book_expand_moves(growth, game, EXPANDED_MOVES, error);
}

/* A finished game has no moves to add. */
static bool is_complete(const Book *book, const Game *game)
{
    const BookEntry *entry = book_find(book, book_key(game, game_to_move(game)));
    return entry && (entry->expanded || game_is_over(game));
}

bool book_widen(Growth *growth, Game *game, int plies, int *searches, Error *error)
{
    Colour mover = game_to_move(game);
    if (!plies || game_is_over(game)) {
        if (is_complete(growth->book, game))
            return true;
        --*searches;
        return book_expand_moves(growth, game, 1, error);
    }
    int moves[MAX_POINTS], count = game_legal(game, mover, moves), best = -INT16_MAX,
                           depth = INT16_MAX;
    if (game_must_pass(game, mover))
        moves[count++] = MOVE_PASS;
    for (int i = 0; i < count; i++) {
        if (!*searches)
            return true;
        if (!game_play_move(game, mover, moves[i], error) ||
            !book_widen(growth, game, plies - 1, searches, error))
            return false;
        const BookEntry *next = book_find(growth->book, book_key(game, game_to_move(game)));
        if (next) {
            best = max_int(best, -next->score);
            depth = min_int(depth, next->depth + 1);
        }
        if (!game_undo(game, 1, error))
            return false;
    }
    if (!*searches || is_complete(growth->book, game))
        return true;
    /* With every move in the book, the position needs no search of its own. */
    BookEntry entry = searched_entry(book_key(game, mover), (double)best / BOOK_UNIT, depth);
    entry.expanded = 1;
    return book_add(growth->book, entry, error);
}

bool book_learn_game(Growth *growth, const Game *game, int moves, Error *error)
{
    Game at = {0};
    int end = min_int(game->turn_count, game->setup_count + moves);
    bool going = true;
    for (int turn = end; going && turn >= game->setup_count && !is_interrupted(growth); turn--) {
        going = game_replay(&at, game, &game->setup, turn, error);
        /* A pass that the record left out is a position of its own. */
        for (int pass = 0; going && pass < 2; pass++) {
            if (!is_complete(growth->book, &at))
                going = book_expand(growth, &at, error);
            if (game_next_mover(&at) == game_to_move(&at) ||
                !game_play(&at, game_to_move(&at), "pass", NULL))
                break;
        }
    }
    going = going && game_replay(&at, game, &game->setup, game->setup_count, error) &&
            book_negamax(growth->book, &at, error);
    game_free(&at);
    return going;
}

/* `reaches` holds, for each entry that has been scored, one more than how far its score sees. */
static bool score_from(Book *book, Game *game, int *reaches, int plies, bool rescores, Error *error)
{
    Colour mover = game_to_move(game);
    BookMove moves[MAX_LINES];
    const BookEntry *here = book_find(book, book_key(game, mover));
    if (!here || reaches[here - book->entries] || plies == MAX_BOOK_PLIES)
        return true;
    reaches[here - book->entries] = here->depth + 1;
    int count = book_moves(book, game, mover, moves), best = -INT16_MAX, reach = 0;
    for (int i = 0; i < count; i++) {
        const BookEntry *next = moves[i].entry;
        if (next->expanded && !reaches[next - book->entries] &&
            (!game_play_move(game, mover, moves[i].move, error) ||
             !score_from(book, game, reaches, plies + 1, rescores, error) ||
             !game_undo(game, 1, error)))
            return false;
        if (-next->score > best)
            reach = max_int(reaches[next - book->entries], next->depth + 1);
        best = max_int(best, -next->score);
    }
    /* A book may have a shallow fringe round a deep core. A ply is lost to a search cut short. */
    bool knows_better =
        !rescores && module_for(book->rules)->depth_within && reach + 1 < here->depth;
    book->edited[here - book->entries].score =
        (int16_t)(!count || knows_better ? here->searched : min_int(best, INT16_MAX));
    if (rescores)
        book->edited[here - book->entries].searched = here->score;
    reaches[here - book->entries] = max_int(reach, here->depth) + 1;
    return true;
}

static bool score_all(Book *book, const Game *root, bool rescores, Error *error)
{
    Game game = {0};
    int *reaches = calloc(book->count + 1, sizeof *reaches);
    bool done = (reaches || FAIL_MEMORY(error)) && book_merge(book, &(Book){0}, error) &&
                game_copy(&game, root, error) &&
                score_from(book, &game, reaches, 0, rescores, error);
    game_free(&game);
    free(reaches);
    return done;
}

bool book_negamax(Book *book, const Game *root, Error *error)
{
    return score_all(book, root, false, error);
}

bool book_rescore(Book *book, const Game *root, Error *error)
{
    return score_all(book, root, true, error);
}

static bool knows_all(const Book *book, const Book *other)
{
    for (const BookEntry *entry = other->entries;
         other->count && entry < other->entries + other->count; entry++) {
        const BookEntry *known = book_find(book, entry->key);
        if (!known || known->depth < entry->depth || known->expanded < entry->expanded)
            return false;
    }
    return true;
}

bool book_update_file(Book *book, const Game *root, const char *path, Error *error)
{
    Book stored = {0};
    intptr_t lock = system_lock_folder(path);
    bool going = system_path_kind(path) != PATH_FILE ||
                 book_load(&stored, module_for(book->rules), path, error);
    if (going && stored.count && !knows_all(book, &stored))
        going = book_merge(book, &stored, error) && book_negamax(book, root, error);
    going = going && book_save(book, path, error);
    system_unlock_folder(lock);
    book_free(&stored);
    return going;
}

typedef struct {
    double cost;
    int parent, move, plies;
    const BookEntry *from;
    double lost_by_mover, lost_by_other; /* So far, by the side to move and by its opponent. */
} BookPath;

/* All paths so far, and a binary heap of those still to be followed. */
typedef struct {
    BookPath *paths;
    int *heap;
    size_t path_count, path_capacity, heap_count, heap_capacity;
} Frontier;

static bool comes_first(const Frontier *frontier, int a, int b)
{
    double difference = frontier->paths[a].cost - frontier->paths[b].cost;
    return difference < 0 || (difference == 0 && a < b);
}

static bool push_path(Frontier *frontier, BookPath path, Error *error)
{
    if (!array_reserve(&frontier->paths, &frontier->path_capacity, frontier->path_count + 1,
                       sizeof path) ||
        !array_reserve(&frontier->heap, &frontier->heap_capacity, frontier->heap_count + 1,
                       sizeof(int)))
        return FAIL_MEMORY(error);
    int index = (int)frontier->path_count++;
    frontier->paths[index] = path;
    size_t at = frontier->heap_count++;
    for (; at && comes_first(frontier, index, frontier->heap[(at - 1) / 2]); at = (at - 1) / 2)
        frontier->heap[at] = frontier->heap[(at - 1) / 2];
    frontier->heap[at] = index;
    return true;
}

static int pop_path(Frontier *frontier)
{
    int *heap = frontier->heap, first = heap[0], last = heap[--frontier->heap_count];
    size_t at = 0;
    for (size_t child = 1; child < frontier->heap_count; at = child, child = 2 * at + 1) {
        child +=
            child + 1 < frontier->heap_count && comes_first(frontier, heap[child + 1], heap[child]);
        if (!comes_first(frontier, heap[child], last))
            break;
        heap[at] = heap[child];
    }
    heap[at] = last;
    return first;
}

static bool follow_path(const Frontier *frontier, int index, const Game *root, Game *game,
                        Error *error)
{
    const BookPath *path = &frontier->paths[index];
    if (!path->plies)
        return game_copy(game, root, error);
    return follow_path(frontier, path->parent, root, game, error) &&
           game_play_move(game, game_to_move(game), path->move, error);
}

/* In a game one side is the book's own, which plays only the best moves. So a path on which both
 * sides err is far less likely than one on which a single side loses as much. */
static double cost_of(const BookPath *path, double ply_cost)
{
    const double own_loss_weight = 3;
    return ply_cost * path->plies + fmax(path->lost_by_mover, path->lost_by_other) +
           own_loss_weight * fmin(path->lost_by_mover, path->lost_by_other);
}

static bool push_moves(Frontier *frontier, int index, const Book *book, const Game *game,
                       double ply_cost, Error *error)
{
    BookMove moves[MAX_LINES];
    BookPath from = frontier->paths[index];
    int count = from.plies < MAX_BOOK_PLIES ? book_moves(book, game, game_to_move(game), moves) : 0;
    for (int i = 0; i < count; i++) {
        double loss = book_move_score(moves[0]) - book_move_score(moves[i]);
        BookPath path = {.parent = index,
                         .move = moves[i].move,
                         .plies = from.plies + 1,
                         .from = book_find(book, book_key(game, game_to_move(game))),
                         .lost_by_mover = from.lost_by_other,
                         .lost_by_other = from.lost_by_mover + loss};
        path.cost = cost_of(&path, ply_cost);
        if (!push_path(frontier, path, error))
            return false;
    }
    return true;
}

bool book_walk(const Book *book, const Game *root, double ply_cost, BookVisitor *visit,
               void *context, Error *error)
{
    Frontier frontier = {0};
    Game game = {0};
    bool *seen = calloc(book->count + 1, sizeof *seen);
    bool going = (seen || FAIL_MEMORY(error)) && push_path(&frontier, (BookPath){0}, error);
    for (bool wanted = true; going && wanted && frontier.heap_count;) {
        int index = pop_path(&frontier);
        going = follow_path(&frontier, index, root, &game, error);
        const BookEntry *entry =
            going ? book_find(book, book_key(&game, game_to_move(&game))) : NULL;
        if (!entry || seen[entry - book->entries])
            continue;
        seen[entry - book->entries] = true;
        wanted = visit(context, &game, entry, frontier.paths[index].from);
        going = push_moves(&frontier, index, book, &game, ply_cost, error);
    }
    game_free(&game);
    free(seen);
    free(frontier.paths);
    free(frontier.heap);
    return going;
}
