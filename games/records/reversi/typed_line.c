#include "games/records/reversi/typed_line.h"

#include <stdlib.h>
#include <string.h>

#include "games/reversi/reversi.h"
#include "support/parse.h"

#define SEPARATORS " \t.,:-()\"'/+|=!?*[]"
#define ENDS "\r\n%#;"

static bool is_letter(char letter)
{
    return lower_case(letter) >= 'a' && lower_case(letter) <= 'z';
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

static Span next_piece(const char *at)
{
    at += strspn(at, SEPARATORS);
    return (Span){at, strcspn(at, SEPARATORS ENDS)};
}

static void extend(Span *name, Span word)
{
    name->start = name->start ? name->start : word.start;
    name->length =
        (size_t)(word.start + word.length - name->start) + (word.start[word.length] == ')');
}

TypedLine read_typed_line(const char *text)
{
    TypedLine line = {.is_spaced = true};
    Span after = {0};
    for (Span word = next_piece(text); word.length && !line.fault.start;
         word = next_piece(word.start + word.length)) {
        int before = line.count, added = add_moves(&line, word);
        /* A lone square that comes before a colon is a label, as in "Board A1: f5d6". */
        if (!before && line.name.start && added == 1 && word.start[word.length] == ':') {
            line.count = 0;
            extend(&line.name, word);
        } else if ((added > 0 && after.start) ||
                   (added < 0 && (before > 1 || !line.name.start || word.length > 3) &&
                    is_mistyped(word))) {
            line.fault = after.start && added > 0 ? after : word;
        } else if (added < 0 || (!added && (before ? after.start : line.name.start))) {
            /* One move between words was a part of the name, as in "Table B2 final". */
            if (before == 1 && line.name.start)
                line.count = before = 0;
            extend(before ? &after : &line.name, word);
        } else if (!before && is_digit(*word.start)) {
            line.number = (int)(strtoul(word.start, NULL, 10) % 100000);
        }
        line.is_spaced &= added <= 1;
    }
    line.name = line.name.start ? line.name : after;
    return line;
}
