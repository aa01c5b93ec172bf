#include "support/text.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

bool array_reserve(void *array_pointer, size_t *capacity, size_t needed, size_t item_size)
{
    if (needed <= *capacity)
        return true;
    if (needed > SIZE_MAX / 2 / item_size)
        return false;
    size_t grown = needed + needed / 2 + 16;
    void *items;
    memcpy(&items, array_pointer, sizeof items);
    items = realloc(items, grown * item_size);
    if (!items)
        return false;
    memcpy(array_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}

static bool make_room(Text *text, size_t extra)
{
    if (!text->failed && !array_reserve(&text->data, &text->capacity, text->length + extra + 1, 1))
        text->failed = true;
    return !text->failed && text->data;
}

void text_append(Text *text, const void *bytes, size_t length)
{
    if (!make_room(text, length))
        return;
    if (length)
        memcpy(text->data + text->length, bytes, length);
    text->length += length;
    text->data[text->length] = '\0';
}

void text_vprintf(Text *text, const char *format, va_list arguments)
{
    char short_text[128];
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(short_text, sizeof short_text, format, arguments);
    if (length >= 0 && (size_t)length < sizeof short_text) {
        text_append(text, short_text, (size_t)length);
    } else if (length > 0 && make_room(text, (size_t)length)) {
        vsnprintf(text->data + text->length, (size_t)length + 1, format, again);
        text->length += (size_t)length;
    }
    va_end(again);
}

void text_printf(Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(text, format, arguments);
    va_end(arguments);
}

void text_separate(Text *text, char separator)
{
    if (text->length && text->data[text->length - 1] != '\n')
        text_add_char(text, separator);
}

/* The length of the well-formed UTF-8 character at `bytes`, or 0. */
static size_t utf8_length(const unsigned char *bytes, size_t available)
{
    unsigned lead = bytes[0];
    if (lead < 0x80)
        return 1;
    size_t length = lead < 0xC2 ? 0 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : lead < 0xF5 ? 4 : 0;
    if (!length || length > available)
        return 0;
    unsigned lowest = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    unsigned highest = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    if (bytes[1] < lowest || bytes[1] > highest)
        return 0;
    for (size_t i = 2; i < length; i++)
        if ((bytes[i] & 0xC0) != 0x80)
            return 0;
    return length;
}

size_t utf8_span(const char *bytes, size_t length)
{
    size_t at = 0;
    for (size_t size;
         at < length && (size = utf8_length((const unsigned char *)bytes + at, length - at));)
        at += size;
    return at;
}

void text_add_utf8(Text *text, const char *bytes, size_t length)
{
    for (size_t at = 0; at < length; at++) {
        size_t sound = utf8_span(bytes + at, length - at);
        text_append(text, bytes + at, sound);
        at += sound;
        text_add(text, at < length ? "\xEF\xBF\xBD" : "");
    }
}

void text_add_json(Text *text, const char *string)
{
    text_add_char(text, '"');
    while (*string) {
        size_t plain = 0;
        while ((unsigned char)string[plain] >= ' ' && !strchr("\"\\<>&", string[plain]))
            plain++;
        text_add_utf8(text, string, plain);
        string += plain;
        if (*string)
            text_printf(text, "\\u%04x", (unsigned)*string++);
    }
    text_add_char(text, '"');
}

void text_truncate(Text *text, size_t length)
{
    if (length < text->length) {
        text->length = length;
        text->data[length] = '\0';
    }
}

void text_drop(Text *text, size_t length)
{
    if (length) {
        memmove(text->data, text->data + length, text->length - length);
        text_truncate(text, text->length - length);
    }
}

void text_clear(Text *text)
{
    text_truncate(text, 0);
    text->failed = false;
}

void text_free(Text *text)
{
    free(text->data);
    *text = (Text){0};
}
