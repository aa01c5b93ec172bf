#include "games/records/sgf_syntax.h"

#include <string.h>

#include "support/parse.h"

PropertyReader properties_open(const Text *record)
{
    const char *start = text_string(record);
    return (PropertyReader){.at = start, .end = start + record->length, .property.node = -1};
}

void properties_close(PropertyReader *reader)
{
    text_free(&reader->property.value);
}

static bool read_value(PropertyReader *reader, Error *error)
{
    Text *value = &reader->property.value;
    text_clear(value);
    text_add(value, "");
    reader->property.start = reader->at;
    while (reader->at < reader->end && *reader->at != ']') {
        bool escaped = *reader->at == '\\' && reader->at + 1 < reader->end;
        reader->at += escaped;
        char letter = *reader->at++;
        if (letter == '\r' && reader->at < reader->end && *reader->at == '\n')
            reader->at++;
        bool breaks = letter == '\r' || letter == '\n';
        if (!(breaks && escaped) && !reader->past_main_line)
            text_add_char(value, (char)(breaks ? '\n' : letter ? letter : ' '));
    }
    reader->property.end = reader->at;
    if (reader->at++ == reader->end)
        return FAIL(error, "truncated: the value of %s has no closing ']'", reader->property.name);
    return !value->failed || FAIL_MEMORY(error);
}

static bool is_letter(char letter)
{
    return lower_case(letter) >= 'a' && lower_case(letter) <= 'z';
}

/* Old files spell names out, as in AddBlack; only a name with no capital is read whole. */
static void read_name(PropertyReader *reader)
{
    Property *property = &reader->property;
    const char *start = reader->at;
    bool has_capital = false;
    for (; reader->at < reader->end && is_letter(*reader->at); reader->at++)
        has_capital |= *reader->at <= 'Z';
    size_t length = 0;
    for (; start < reader->at && length + 1 < sizeof property->name; start++)
        if (*start <= 'Z' || !has_capital)
            property->name[length++] = upper_case(*start);
    property->name[length] = '\0';
    property->index = -1;
    reader->in_values = true;
}

static bool read_mark(PropertyReader *reader, char mark, Error *error)
{
    reader->in_values = false;
    if (mark == ';') {
        reader->property.node++;
    } else if (mark == ')') {
        reader->depth--;
        reader->past_main_line = true;
    } else if (mark != '(') {
        return FAIL(error, "unexpected '%c' after %s", mark > ' ' ? mark : '?',
                    *reader->property.name ? reader->property.name : "the start");
    } else if (++reader->depth > MAX_NESTING) {
        return FAIL(error, "variations are nested more than %d deep", MAX_NESTING);
    }
    return true;
}

PropertyStatus properties_next(PropertyReader *reader, Error *error)
{
    while (reader->at < reader->end) {
        if (is_letter(*reader->at)) {
            read_name(reader);
            continue;
        }
        char mark = *reader->at++;
        if (mark == '[' && reader->in_values) {
            reader->property.index++;
            if (!read_value(reader, error))
                return PROPERTY_BAD;
            if (!reader->past_main_line || reader->wants_variations)
                return PROPERTY_READ;
        } else if (!is_blank(mark) && !read_mark(reader, mark, error)) {
            return PROPERTY_BAD;
        } else if (mark == ')' && reader->depth <= 0) {
            return PROPERTY_END;
        }
    }
    error_set(error, "truncated: the record has no closing ')'");
    return PROPERTY_BAD;
}

bool property_is(const Property *property, const char *name)
{
    return strcmp(property->name, name) == 0;
}

const char *property_word(Property *property)
{
    Text *value = &property->value;
    size_t kept = 0;
    for (size_t at = 0; at < value->length; at++)
        if (!is_blank(value->data[at]))
            value->data[kept++] = value->data[at];
    text_truncate(value, kept);
    return text_string(value);
}

void write_escaped(Text *out, const char *value)
{
    for (; *value; value++) {
        if (*value == ']' || *value == '\\')
            text_add_char(out, '\\');
        text_add_char(out, *value);
    }
}

void write_property(Text *out, const char *name, const char *value)
{
    if (!*value)
        return;
    text_printf(out, "%s[", name);
    write_escaped(out, value);
    text_add_char(out, ']');
}
