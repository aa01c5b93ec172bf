#include "games/records/reversi/typed_line.h"

#include <stdlib.h>
#include <string.h>

#include "games/reversi/reversi.h"
#include "support/parse.h"

static bool is_letter(char letter)
{
    return lower_case(letter) >= 'a' && lower_case(letter) <= 'z';
}

/* How many bytes a blank or a punctuation mark takes here. Web pages bring their own. */
static size_t separator_at(const char *text)
{
    static const char *const wide[] = {"\u00A0", "\u2009", "\u202F", "\u200B",
                                       "\u3000", "\u2013", "\u2014", "\u2026"};
    for (int i = 0; *text & 0x80 && i < COUNT_OF(wide); i++)
        if (after_prefix(text, wide[i]))
            return strlen(wide[i]);
    return *text &&
           (strchr(" \t.,;:-()\"'/+|=!?*[]", *text) || (*text == '#' && is_digit(text[1])));
}

static Span next_word_of(const char *at)
{
    for (size_t size; (size = separator_at(at));)
        at += size;
    size_t length = 0;
    while (is_digit(at[length]) || is_letter(at[length]) ||
           (at[length] && !strchr("\r\n%#", at[length]) && !separator_at(at + length)))
        length++;
    return (Span){at, length};
}

static size_t length_of_pass(const char *text)
{
    static const char *const spellings[] = {"pass", "pa", "ps"};
    for (int i = 0; i < COUNT_OF(spellings); i++)
        if (after_prefix(text, spellings[i]))
            return strlen(spellings[i]);
    return 0;
}

/* Adds the moves of a word that holds only moves and numbers, and returns how many; or returns -1.
 */
static int add_moves(TypedLine *line, Span word)
{
    int count = line->count;
    for (const char *at = word.start; at < word.start + word.length;) {
        size_t pass = length_of_pass(at);
        if (is_digit(*at)) {
            at++;
            continue;
        }
        if ((!pass && reversi_square(at) == MOVE_NONE) || count == MAX_TYPED_MOVES)
            return -1;
        line->moves[count++] = (signed char)(pass ? MOVE_PASS : reversi_square(at));
        at += pass ? pass : 2;
    }
    int added = count - line->count;
    line->count = count;
    return added;
}

/* Such a word is no part of a name: "z9", "f5d6x", "Tigerf5d6". */
static bool is_mistyped(Span word)
{
    if (word.length >= 2 && is_letter(word.start[0]) && is_digit(word.start[1]))
        return true;
    for (size_t at = 0; at + 4 <= word.length; at++)
        if (reversi_square(word.start + at) != MOVE_NONE &&
            reversi_square(word.start + at + 2) != MOVE_NONE)
            return true;
    return false;
}

static void extend(Span *name, Span word)
{
    name->start = name->start ? name->start : word.start;
    name->length =
        (size_t)(word.start + word.length - name->start) + (word.start[word.length] == ')');
}

static void add_name(TypedLine *line, Span word, Span *after)
{
    /* One square between words is a part of the name, as in "Table B2 final". */
    if (line->count == 1 && line->name.start)
        line->count = 0;
    if (is_mistyped(word) && (line->count > 1 || !line->name.start || word.length > 3))
        line->fault = word;
    else
        extend(line->count ? after : &line->name, word);
}

TypedLine read_typed_line(const char *text)
{
    TypedLine line = {.is_spaced = true};
    Span after = {0}, stray = {0};
    int number = 0;
    for (Span word = next_word_of(text); word.length && !line.fault.start;
         word = next_word_of(word.start + word.length)) {
        int before = line.count, added = add_moves(&line, word);
        bool is_named = before ? after.start != NULL : line.name.start != NULL;
        if (is_digit(*word.start) && !is_named) {
            /* A number that no move follows must be a part of a score, such as 34-30. */
            if (!added && line.has_number &&
                !strchr(".-:", word.start[word.length] ? word.start[word.length] : ' ') &&
                !strchr("+-:", word.start[-1]) &&
                !is_letter(*next_word_of(word.start + word.length).start))
                stray = word;
            if (number && !stray.start && !strchr("-:", word.start[-1]))
                stray = word;
            number = (int)(strtoul(word.start, NULL, 10) % 10000);
            line.has_number |= !line.name.start;
        }
        /* A lone square that comes before a colon is a label, as in "Board A1: f5d6". */
        if (!before && is_named && added == 1 && word.start[word.length] == ':') {
            line.count = 0;
            extend(&line.name, word);
        } else if (added > 0 && after.start) {
            line.fault = after;
        } else if (added > 0) {
            line.numbers[before] = (short)number;
            number = 0;
        } else if (added < 0 || is_named) {
            add_name(&line, word, &after);
        }
        line.is_spaced &= added <= 1;
    }
    bool is_label = line.name.start && line.name.start[line.name.length] == ':';
    line.name = line.name.start ? line.name : after;
    /* Among numbered moves, a short word is likelier to be a garbled move than a name. */
    if (!line.fault.start && line.has_number && line.is_spaced && !is_label && line.name.start &&
        line.name.length <= 3)
        line.fault = line.name;
    const char *query = strstr(text, " ?");
    if (query && query < text + strcspn(text, "\n%#"))
        stray = (Span){query + 1, strspn(query + 1, "?")};
    if (!line.fault.start && line.has_number && line.is_spaced && !line.name.start)
        line.fault = stray;
    return line;
}
