#include "support/parse.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "support/system.h"

bool same_word(const char *a, const char *b)
{
    for (; *a && lower_case(*a) == lower_case(*b); a++)
        b++;
    return !*a && !*b;
}

const char *after_prefix(const char *text, const char *prefix)
{
    for (; *prefix; prefix++, text++)
        if (lower_case(*text) != lower_case(*prefix))
            return NULL;
    return text;
}

bool mentions(const char *text, const char *word)
{
    for (; *text; text++)
        if (after_prefix(text, word))
            return true;
    return !*word;
}

const char *skip_blanks(const char *string)
{
    while (is_blank(*string))
        string++;
    return string;
}

const char *skip_byte_order_mark(const char *string)
{
    return strncmp(string, "\xEF\xBB\xBF", 3) == 0 ? string + 3 : string;
}

char *next_word(char **cursor)
{
    char *word = *cursor + (skip_blanks(*cursor) - *cursor), *end = word;
    while (*end && !is_blank(*end))
        end++;
    *cursor = *end ? end + 1 : end;
    *end = '\0';
    return *word ? word : NULL;
}

Halves split_word(const char *word, const char *separators)
{
    size_t length = strcspn(word, separators), room = sizeof(((Halves *)NULL)->first) - 1;
    Halves halves = {.second = word[length] ? word + length + 1 : NULL};
    memcpy(halves.first, word, length < room ? length : room);
    if (length > room)
        halves.first[room - 1] = '~';
    return halves;
}

bool parse_int64(const char *word, const char *what, int64_t low, int64_t high, int64_t *value,
                 Error *error)
{
    char *end;
    errno = 0;
    long long number = strtoll(word, &end, 10);
    if (end == word || *skip_blanks(end))
        return FAIL(error, "%s must be a whole number, not '%.40s'", what, word);
    if (errno || number < low || number > high)
        return FAIL(error, "%s must be from %" PRId64 " to %" PRId64 ", not %.40s", what, low, high,
                    word);
    *value = number;
    return true;
}

bool parse_int(const char *word, const char *what, int low, int high, int *value, Error *error)
{
    int64_t number;
    if (!parse_int64(word, what, low, high, &number, error))
        return false;
    *value = (int)number;
    return true;
}

bool parse_real(const char *word, const char *what, double low, double high, double *value,
                Error *error)
{
    char *end;
    double number = strtod(word, &end);
    if (end == word || *skip_blanks(end) || strpbrk(word, "nNxX"))
        return FAIL(error, "%s must be a number, not '%.40s'", what, word);
    if (number < low || number > high)
        return FAIL(error, "%s must be from %g to %g, not %.40s", what, low, high, word);
    *value = number;
    return true;
}

bool parse_switch(const char *word, const char *what, bool *value, Error *error)
{
    static const char *const words[] = {"off", "on", "false", "true", "no", "yes", "0", "1"};
    for (int i = 0; i < COUNT_OF(words); i++) {
        if (same_word(word, words[i])) {
            *value = i % 2;
            return true;
        }
    }
    return FAIL(error, "%s must be on or off, not '%.40s'", what, word);
}

bool parse_off(const char *word, const char *what, bool *is_off, Error *error)
{
    bool is_on;
    if (!parse_switch(word, what, &is_on, error))
        return false;
    *is_off = !is_on;
    return true;
}

void add_folded(const char *text, Text *out)
{
    for (const unsigned char *at = (const unsigned char *)text; *at;) {
        if (*at < 0x80) {
            text_add_char(out, lower_case((char)*at++));
            continue;
        }
        uint32_t character = *at & (*at >= 0xF0 ? 0x07 : *at >= 0xE0 ? 0x0F : 0x1F);
        while ((*++at & 0xC0) == 0x80)
            character = character << 6 | (*at & 0x3F);
        character = system_lower_case(character);
        /* Three bytes that no ASCII letter matches, the first of them marked. */
        text_append(out,
                    (char[]){(char)(0xC0 | (character >> 12 & 0x3F)),
                             (char)(0x80 | (character >> 6 & 0x3F)),
                             (char)(0x80 | (character & 0x3F))},
                    3);
    }
}
