/* A growing run of bytes, always followed by a NUL. A zeroed Text is empty and ready for use. */
#pragma once

#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include "support/error.h"

typedef struct {
    char *data;
    size_t length, capacity;
    bool failed; /* An allocation failed; callers check once, after their last append. */
} Text;

void text_append(Text *text, const void *bytes, size_t length);

static inline void text_add(Text *text, const char *string)
{
    text_append(text, string, strlen(string));
}

static inline void text_add_char(Text *text, char letter)
{
    if (text->failed || text->length + 1 >= text->capacity) {
        text_append(text, &letter, 1);
        return;
    }
    text->data[text->length++] = letter;
    text->data[text->length] = '\0';
}

void text_printf(Text *text, const char *format, ...) PRINTF_LIKE(2, 3);
void text_vprintf(Text *text, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

/* Adds `separator` unless the text is empty or at the start of a line. */
void text_separate(Text *text, char separator);

/* Adds a quoted JSON string that is also safe inside an HTML script element. */
void text_add_json(Text *text, const char *string);

/* How many of the bytes, from the first, are whole UTF-8 characters. */
size_t utf8_span(const char *bytes, size_t length);
/* Adds bytes from outside, such as a path, with U+FFFD for each that is no part of a character. */
void text_add_utf8(Text *text, const char *bytes, size_t length);

void text_truncate(Text *text, size_t length);
void text_drop(Text *text, size_t length); /* From the start. */
void text_clear(Text *text);
void text_free(Text *text);

static inline const char *text_string(const Text *text)
{
    return text->data ? text->data : "";
}

/* Makes room for `needed` items in a malloc'ed array. On failure the array is as it was. */
bool array_reserve(void *array_pointer, size_t *capacity, size_t needed, size_t item_size);
