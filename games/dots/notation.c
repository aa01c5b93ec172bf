#include "games/dots/notation.h"

#include <string.h>

#include "games/diagram.h"
#include "support/parse.h"

enum { BEYOND_ANY_FIELD = 1000 };

/* -1 if there is no digit. */
static int read_number(const char **text)
{
    int number = -1;
    for (; is_digit(**text); ++*text)
        number = min_int(10 * max_int(number, 0) + **text - '0', BEYOND_ANY_FIELD);
    return number;
}

bool read_point(const Field *field, const char **text, int *point, Error *error)
{
    const char *at = *text;
    int shown = (int)strcspn(at, ",/"), x = read_number(&at);
    char letter = upper_case(*at);
    bool lettered = field->width <= GO_LETTERS && field->height <= GO_LETTERS;
    if (x < 0 && lettered && letter >= 'A' && letter <= 'Z' && letter != 'I')
        x = letter - 'A' + (letter < 'I');
    else if (letter != '-')
        x = -1;
    at += x >= 0;
    int y = read_number(&at);
    shown = min_int(shown, 40);
    if (x < 0 || y < 0 || (*at && *at != ',' && *at != '/'))
        return FAIL(error, "invalid coordinate '%.*s': a point is x-y, such as 5-4", shown, *text);
    if (x < 1 || x > field->width || y < 1 || y > field->height)
        return FAIL(error, "illegal move: %.*s is off the %dx%d field", shown, *text, field->width,
                    field->height);
    *point = point_of(ORIGIN + x - 1, ORIGIN + field->height - y);
    *text = at;
    return true;
}

bool read_chain(const Field *field, const char **text, Chain *chain, Error *error)
{
    for (chain->length = 0;; ++*text) {
        int point;
        if (chain->length == MAX_CHAIN)
            return FAIL(error, "illegal move: a chain has at most %d points", MAX_CHAIN);
        if (!read_point(field, text, &point, error))
            return false;
        chain->points[chain->length++] = (int16_t)point;
        if (**text != ',')
            break;
    }
    /* Records write the first point again at the end. */
    chain->length -= chain->length > 1 && chain->points[0] == chain->points[chain->length - 1];
    return true;
}

/* Spelt by hand, since a move of many chains has thousands of these. */
PointName point_name(const Field *field, int point)
{
    PointName name = {""};
    const int numbers[2] = {point_x(point) - ORIGIN + 1, field->height + ORIGIN - point_y(point)};
    char *end = name.text;
    for (int i = 0; i < 2; i++) {
        if (numbers[i] >= 10)
            *end++ = (char)('0' + numbers[i] / 10);
        *end++ = (char)('0' + numbers[i] % 10);
        *end++ = i ? '\0' : '-';
    }
    return name;
}

void write_point(const Field *field, int point, Spelling spelling, Text *out)
{
    if (spelling == SPELL_GO)
        text_printf(out, "%c%d", go_column_letter(point_x(point) - ORIGIN),
                    field->height + ORIGIN - point_y(point));
    else
        text_add(out, point_name(field, point).text);
}

void write_chain(const Field *field, const Chain *chain, Spelling spelling, Text *out)
{
    for (int i = 0; i < chain->length; i++) {
        text_add(out, i ? "," : "");
        write_point(field, chain->points[i], spelling, out);
    }
}
