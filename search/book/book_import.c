#include "search/book/book_import.h"

#include <math.h>
#include <stdlib.h>

#include "search/book/book_growth.h"
#include "support/parse.h"

enum { LONGEST_LINE = 1 << 16, LARGEST_SCORE = INT16_MAX / BOOK_UNIT };

bool book_list_add(BookList *list, uint64_t key, double score, int depth, bool expanded,
                   Error *error)
{
    if (!array_reserve(&list->entries, &list->capacity, list->count + 1, sizeof(BookEntry)))
        return FAIL_MEMORY(error);
    int16_t units = (int16_t)lrint(score * BOOK_UNIT);
    list->entries[list->count++] =
        (BookEntry){key, units, units, (uint16_t)max_int(depth, 0), expanded};
    return true;
}

/* A position on the way to a line's end has no score of its own until negamax gives it one. */
typedef struct {
    BookList scored, passed;
} Lines;

/* Moves of two letters may be run together. */
static bool play_word(Game *game, const char *word, BookList *passed, Error *error)
{
    bool is_run = game->rules->row_one_on_top && special_move(word) == MOVE_NONE;
    for (size_t step = is_run ? 2 : strlen(word); *word; word += strnlen(word, step)) {
        char pair[3] = {word[0], word[1]};
        const char *move = is_run ? pair : word;
        bool skips_pass =
            special_move(move) != MOVE_PASS && game_next_mover(game) != game_to_move(game);
        for (int turn = 0; turn <= skips_pass; turn++)
            if (!book_list_add(passed, book_key(game, game_to_move(game)), 0, 0, true, error) ||
                !game_play(game, game_to_move(game), turn < skips_pass ? "pass" : move, error))
                return false;
    }
    return true;
}

/* Turns every separator into a space. A comma is one only in a line that has no other kind, outside
 * quotes and chains; between two digits it is otherwise a decimal comma. Returns whether it is one.
 */
static bool separate_fields(char *line)
{
    bool commas_separate = false, is_quoted = false, has_chains = strchr(line, '/');
    for (const char *at = line; *at && !strpbrk(line, ";\t") && !has_chains; at++) {
        const char *field = at;
        while (field > line && (is_digit(field[-1]) || strchr("+-", field[-1])))
            field--;
        is_quoted ^= *at == '"';
        commas_separate |=
            *at == ',' && !is_quoted &&
            (field == at || !is_digit(at[1]) || (field > line && !is_blank(field[-1])));
    }
    is_quoted = false;
    for (char *at = line; *at; at++) {
        is_quoted ^= *at == '"';
        bool is_decimal = *at == ',' && (is_quoted || !commas_separate) && at > line &&
                          is_digit(at[-1]) && is_digit(at[1]);
        if (*at == ',' && !has_chains)
            *at = is_decimal ? '.' : ' ';
        else if (strchr(";:\"", *at))
            *at = ' ';
    }
    return commas_separate;
}

static bool is_move_number(const char *word)
{
    size_t digits = strspn(word, "0123456789");
    return digits && word[digits] == '.' && !is_digit(word[digits + 1]);
}

typedef struct {
    double values[2]; /* The score and the depth. */
    int count;
    bool come_first, have_fraction;
} Numbers;

static bool add_number(Numbers *numbers, const char *word, double value, bool follows_moves,
                       Error *error)
{
    if (numbers->count && numbers->come_first && follows_moves)
        return FAIL(error, "it has numbers both before and after its moves, so its score is "
                           "unclear: leave out any row numbers");
    if (numbers->count == 2)
        return FAIL(error, "unexpected '%.20s' after the score and the depth", word);
    numbers->come_first = !follows_moves;
    numbers->have_fraction |= strchr(word, '.') != NULL;
    numbers->values[numbers->count++] = value;
    return true;
}

static bool check_numbers(const Numbers *numbers, bool commas_separate, const Game *game,
                          Error *error)
{
    double depth = numbers->values[1];
    int largest = min_int(game->setup.width * game->setup.height, LARGEST_SCORE);
    if (!numbers->count)
        return FAIL(error, "it has no score");
    if (commas_separate && numbers->count == 2 && !numbers->come_first && !numbers->have_fraction)
        return FAIL(error, "its last comma could be a decimal one or come before a depth: write "
                           "the score with a full stop");
    if (!(fabs(numbers->values[0]) <= largest))
        return FAIL(error, "the score %g is beyond the game's range of %d", numbers->values[0],
                    largest);
    return (depth >= 0 && depth <= MAX_POINTS && depth == floor(depth)) ||
           FAIL(error, "%g is no depth", depth);
}

/* "SCORE [DEPTH] MOVES" or "MOVES SCORE [DEPTH]". The moves may have numbers, each with a full
 * stop. */
static bool read_line(char *rest, const BookImport *import, Lines *lines, Error *error)
{
    Game game = {0};
    Numbers numbers = {.values[1] = import->depth};
    rest[strcspn(rest, "#")] = '\0';
    bool commas_separate = separate_fields(rest), read = game_copy(&game, import->root, error);
    for (char *word; read && (word = next_word(&rest));) {
        double number;
        bool has_moves = game.turn_count > import->root->turn_count;
        if (is_move_number(word))
            read = play_word(&game, word + strspn(word, "0123456789."), &lines->passed, error);
        else if (parse_real(word, "", -1e9, 1e9, &number, NULL))
            read = add_number(&numbers, word, number, has_moves, error);
        else
            read =
                (!numbers.count || numbers.come_first || FAIL(error, "moves follow its score")) &&
                play_word(&game, word, &lines->passed, error);
    }
    lines->scored.needs_negamax |= numbers.count < 2;
    double sign = import->scores_black && read && game_to_move(&game) == WHITE ? -1 : 1;
    read = read && check_numbers(&numbers, commas_separate, &game, error) &&
           book_list_add(&lines->scored, book_key(&game, game_to_move(&game)),
                         sign * numbers.values[0], (int)numbers.values[1], false, error);
    game_free(&game);
    return read;
}

static bool read_lines(Stream *stream, const BookImport *import, Lines *lines, Error *error)
{
    Text line = {0};
    bool going = true;
    LineStatus status;
    for (int row = 1; going && (status = stream_read_line(stream, &line, LONGEST_LINE)) != LINE_END;
         row++) {
        const char *text = skip_blanks(text_string(&line));
        bool is_title = !lines->scored.count && !strpbrk(text, "0123456789");
        bool is_empty_row = !text[strspn(text, ",; \t\"")];
        if (status != LINE_READ || (!is_empty_row && !strchr("#%", *text) && !is_title))
            going = (status == LINE_READ ? read_line(line.data, import, lines, error)
                                         : FAIL(error, "longer than %d bytes", LONGEST_LINE)) ||
                    FAIL_WITHIN(error, "line %d", row);
    }
    text_free(&line);
    return going;
}

static int by_key(const void *first, const void *second)
{
    const BookEntry *a = first, *b = second;
    return a->key != b->key       ? (a->key > b->key) - (a->key < b->key)
           : a->depth != b->depth ? b->depth - a->depth
                                  : a->score - b->score;
}

/* book_merge folds repeats together as it goes. */
static bool merge_list(Book *book, BookList *list, Error *error)
{
    if (list->count)
        qsort(list->entries, list->count, sizeof(BookEntry), by_key);
    return book_merge(book, &(Book){.entries = list->entries, .count = list->count}, error);
}

/* In a list that is in order. */
static size_t count_conflicts_within(const BookList *list)
{
    size_t count = 0;
    for (size_t i = 1; i < list->count; i++)
        count += list->entries[i].key == list->entries[i - 1].key &&
                 list->entries[i].depth == list->entries[i - 1].depth &&
                 list->entries[i].score != list->entries[i - 1].score;
    return count;
}

static size_t count_conflicts(const Book *book, const BookEntry *entries, size_t count)
{
    size_t conflicts = 0;
    for (const BookEntry *entry = entries; count && entry < entries + count; entry++) {
        const BookEntry *known = book_find(book, entry->key);
        conflicts += known && known->depth == entry->depth && known->score != entry->score &&
                     known->searched != entry->searched;
    }
    return conflicts;
}

/* Another program's score for a position with moves in the book may be a leaf's, or have the wrong
 * sign after a pass, so those are worked out anew. */
static bool read_foreign_book(const Book *book, Book *other, Stream *stream, BookImport *import,
                              Error *error)
{
    BookList list = {0};
    bool read = module_for(other->rules)->foreign_book.read(stream, &list, error) &&
                merge_list(other, &list, error) && book_rescore(other, import->root, error);
    import->conflicts += read ? count_conflicts(book, other->entries, other->count) : 0;
    free(list.entries);
    return read;
}

static bool read_text_book(const Book *book, Book *other, Stream *stream, BookImport *import,
                           bool *needs_negamax, Error *error)
{
    Lines lines = {0};
    bool read = read_lines(stream, import, &lines, error) &&
                merge_list(other, &lines.scored, error) && merge_list(other, &lines.passed, error);
    import->conflicts += read ? count_conflicts_within(&lines.scored) +
                                    count_conflicts(book, lines.scored.entries, lines.scored.count)
                              : 0;
    *needs_negamax |= lines.scored.needs_negamax;
    free(lines.scored.entries);
    free(lines.passed.entries);
    return read;
}

static bool read_other_book(const Book *book, Book *other, const char *path, BookImport *import,
                            bool *needs_negamax, Error *error)
{
    const SearchModule *module = module_for(other->rules);
    Stream stream;
    if (!stream_open(&stream, path, error))
        return false;
    size_t length;
    const char *start = stream_ahead(&stream, STREAM_LOOKAHEAD, &length);
    if (strncmp(start, "cordon\r\n", 8) == 0) {
        stream_close(&stream);
        bool loaded = book_load(other, module, path, error);
        import->conflicts += loaded ? count_conflicts(book, other->entries, other->count) : 0;
        return loaded;
    }
    bool is_foreign = module->foreign_book.claims && module->foreign_book.claims(start, length);
    bool read = is_foreign || stream_decode(&stream, import->encoding, error);
    start = stream_ahead(&stream, STREAM_LOOKAHEAD, &length);
    is_foreign = module->foreign_book.claims && module->foreign_book.claims(start, length);
    read = read &&
           (is_foreign ? read_foreign_book(book, other, &stream, import, error)
                       : read_text_book(book, other, &stream, import, needs_negamax, error)) &&
           (!*stream.failure.text || FAIL(error, "%s", stream.failure.text)) &&
           (other->count || FAIL(error, "it holds no position"));
    stream_close(&stream);
    return read || FAIL_WITHIN(error, "%s", path);
}

/* A whole book is taken with the scores that it has, so that an export comes back the same. */
bool book_import(Book *book, const char *path, BookImport *import, Error *error)
{
    Book other = {.rules = book->rules};
    bool needs_negamax = book->count > 0;
    bool done = read_other_book(book, &other, path, import, &needs_negamax, error) &&
                book_merge(book, &other, error) &&
                (!needs_negamax || book_negamax(book, import->root, error));
    book_free(&other);
    return done;
}
