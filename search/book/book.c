#include "search/book/book.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

_Static_assert(sizeof(BookEntry) == 16, "entries are stored as they lie in memory");

static StoredKind kind_of(const Rules *rules)
{
    StoredKind kind = {.version = 1};
    snprintf(kind.name, sizeof kind.name, "%s-book", rules->name);
    return kind;
}

static bool is_sound(const Book *book)
{
    for (size_t i = 1; i < book->count; i++)
        if (book->entries[i - 1].key >= book->entries[i].key)
            return false;
    return book->file.size % sizeof(BookEntry) == 0;
}

bool book_load(Book *book, const SearchModule *module, const char *path, Error *error)
{
    StoredKind kind = kind_of(module->rules);
    Book loaded = {.rules = module->rules};
    if (!path && module->book)
        loaded.file = stored_embedded(module->book);
    if (path && !stored_read(&loaded.file, path, &kind, error))
        return false;
    loaded.entries = loaded.file.payload;
    loaded.count = loaded.file.size / sizeof(BookEntry);
    if (path && !is_sound(&loaded)) {
        book_free(&loaded);
        return FAIL(error, "%.300s: damaged: its entries are out of order", path);
    }
    book_free(book);
    *book = loaded;
    return true;
}

bool book_save(const Book *book, const char *path, Error *error)
{
    StoredKind kind = kind_of(book->rules);
    return stored_write(path, &kind, book->entries, book->count * sizeof(BookEntry), error);
}

void book_free(Book *book)
{
    stored_free(&book->file);
    free(book->edited);
    *book = (Book){0};
}

uint64_t book_key(const Game *game, Colour mover)
{
    return game->rules->symmetric_key(game->position, mover);
}

static size_t place_of(const Book *book, uint64_t key)
{
    size_t low = 0, high = book->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (book->entries[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const BookEntry *book_find(const Book *book, uint64_t key)
{
    size_t place = place_of(book, key);
    return place < book->count && book->entries[place].key == key ? &book->entries[place] : NULL;
}

size_t book_count_expanded(const Book *book)
{
    size_t count = 0;
    for (size_t i = 0; i < book->count; i++)
        count += book->entries[i].expanded != 0;
    return count;
}

static BookEntry combined(BookEntry old, BookEntry entry)
{
    BookEntry kept = entry.depth > old.depth ? entry : old;
    kept.expanded = old.expanded || entry.expanded;
    return kept;
}

static bool make_editable(Book *book, size_t count, Error *error)
{
    bool first_edit = !book->edited;
    if (!array_reserve(&book->edited, &book->capacity, count + 1, sizeof(BookEntry)))
        return FAIL_MEMORY(error);
    if (first_edit && book->count)
        memcpy(book->edited, book->entries, book->count * sizeof(BookEntry));
    book->entries = book->edited;
    return true;
}

bool book_add(Book *book, BookEntry entry, Error *error)
{
    if (!make_editable(book, book->count + 1, error))
        return false;
    size_t place = place_of(book, entry.key);
    BookEntry *slot = &book->edited[place];
    if (place < book->count && slot->key == entry.key)
        entry = combined(*slot, entry);
    else
        memmove(slot + 1, slot, (book->count++ - place) * sizeof *slot);
    *slot = entry;
    return true;
}

bool book_merge(Book *book, const Book *other, Error *error)
{
    size_t capacity = book->count + other->count + 1, count = 0;
    BookEntry *merged = malloc(capacity * sizeof *merged);
    if (!merged)
        return FAIL_MEMORY(error);
    for (size_t ours = 0, theirs = 0; ours < book->count || theirs < other->count;) {
        bool take_ours =
            theirs == other->count ||
            (ours < book->count && book->entries[ours].key <= other->entries[theirs].key);
        BookEntry entry = take_ours ? book->entries[ours++] : other->entries[theirs++];
        if (count && merged[count - 1].key == entry.key)
            entry = combined(merged[--count], entry);
        merged[count++] = entry;
    }
    free(book->edited);
    book->entries = book->edited = merged;
    book->count = count;
    book->capacity = capacity;
    return true;
}

int book_moves(const Book *book, const Game *game, Colour mover, BookMove moves[MAX_LINES])
{
    const BookEntry *here =
        book->rules == game->rules ? book_find(book, book_key(game, mover)) : NULL;
    if (!here || !here->expanded || game_is_over(game))
        return 0;
    int points[MAX_POINTS], point_count = game_legal(game, mover, points), count = 0;
    if (game_must_pass(game, mover))
        points[point_count++] = MOVE_PASS;
    for (int i = 0; i < point_count && count < MAX_LINES; i++) {
        BookMove move = {points[i],
                         book_find(book, game->rules->key_after(game->position, mover, points[i]))};
        if (!move.entry)
            continue;
        int place = count++;
        for (; place && moves[place - 1].entry->score > move.entry->score; place--)
            moves[place] = moves[place - 1];
        moves[place] = move;
    }
    return count;
}

int book_reach(const Book *book, const Game *game, Colour mover)
{
    Game line = {0};
    BookMove moves[MAX_LINES];
    const BookEntry *first = book_find(book, book_key(game, mover));
    if (!first || !first->depth)
        return 0;
    int reach = 0;
    bool going = game_copy(&line, game, NULL);
    for (int plies = 1; going && plies < MAX_DEPTH && book_moves(book, &line, mover, moves);
         plies++) {
        reach = max_int(reach, plies + moves[0].entry->depth);
        going = game_play_move(&line, mover, moves[0].move, NULL);
        mover = opponent(mover);
    }
    game_free(&line);
    return reach;
}

static double worth(BookMove move, double draw)
{
    return book_move_score(move) + (fabs(book_move_score(move)) < 0.5 ? draw : 0);
}

bool book_choose(const Book *book, const Game *game, Colour mover, double loss, double draw,
                 Random *random, Pv *line)
{
    BookMove moves[MAX_LINES];
    int count = book_moves(book, game, mover, moves);
    if (!count)
        return false;
    double best = -INFINITY;
    for (int i = 0; i < count; i++)
        best = fmax(best, worth(moves[i], draw));
    int good = 0;
    for (int i = 0; i < count; i++)
        if (worth(moves[i], draw) >= best - loss)
            moves[good++] = moves[i];
    BookMove chosen = moves[random_below(random, good)];
    *line = (Pv){.moves = {chosen.move},
                 .length = 1,
                 .score = book_move_score(chosen),
                 .depth = chosen.entry->depth + 1};
    return true;
}
