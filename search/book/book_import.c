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

/* "SCORE DEPTH MOVES", "SCORE MOVES" or "MOVES SCORE". */
static bool read_line(char *rest, const BookImport *import, Lines *lines, Error *error)
{
    Game game = {0};
    double numbers[2] = {0, import->depth};
    int number_count = 0;
    for (char *at = rest; *at; at++)
        *at = (char)(strchr(";:\"", *at) || (*at == ',' && !strchr(rest, '/')) ? ' ' : *at);
    bool read = game_copy(&game, import->root, error);
    for (char *word; read && (word = next_word(&rest)) && *word != '#';) {
        double number;
        if (!parse_real(word, "", -LARGEST_SCORE, LARGEST_SCORE, &number, NULL))
            read = play_word(&game, word, &lines->passed, error);
        else if (number_count < 2)
            numbers[number_count++] = number;
        else
            read = FAIL(error, "unexpected '%.20s' after the score and the depth", word);
    }
    lines->scored.needs_negamax |= number_count < 2;
    double sign = import->scores_black && read && game_to_move(&game) == WHITE ? -1 : 1;
    read = read && (number_count || FAIL(error, "it has no score")) &&
           book_list_add(&lines->scored, book_key(&game, game_to_move(&game)), sign * numbers[0],
                         (int)numbers[1], false, error);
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
        if (status != LINE_READ || (*text && !strchr("#%", *text) && !is_title))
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

static bool read_other_book(Book *other, const char *path, const BookImport *import,
                            bool *needs_negamax, Error *error)
{
    const SearchModule *module = module_for(other->rules);
    Stream stream;
    Lines lines = {0};
    if (!stream_open(&stream, path, error))
        return false;
    size_t length;
    const char *start = stream_ahead(&stream, STREAM_LOOKAHEAD, &length);
    bool is_stored = strncmp(start, "cordon\r\n", 8) == 0,
         is_foreign = module->foreign_book.claims && module->foreign_book.claims(start, length);
    bool read = is_stored ? book_load(other, module, path, error)
                          : (is_foreign ? module->foreign_book.read(&stream, &lines.scored, error)
                                        : read_lines(&stream, import, &lines, error)) &&
                                (!*stream.failure.text || FAIL(error, "%s", stream.failure.text)) &&
                                (lines.scored.count || FAIL(error, "it holds no position")) &&
                                merge_list(other, &lines.scored, error) &&
                                merge_list(other, &lines.passed, error);
    *needs_negamax |= lines.scored.needs_negamax;
    free(lines.scored.entries);
    free(lines.passed.entries);
    stream_close(&stream);
    return read || (!is_stored && FAIL_WITHIN(error, "%s", path));
}

/* A whole book is taken with the scores that it has, so that an export comes back the same. */
bool book_import(Book *book, const char *path, const BookImport *import, Error *error)
{
    Book other = {.rules = book->rules};
    bool needs_negamax = book->count > 0;
    bool done = read_other_book(&other, path, import, &needs_negamax, error) &&
                book_merge(book, &other, error) &&
                (!needs_negamax || book_negamax(book, import->root, error));
    book_free(&other);
    return done;
}
