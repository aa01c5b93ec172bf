#include "support/error.h"

#include <stdarg.h>
#include <stdio.h>

static void format_line(Error *error, const char *format, va_list arguments) PRINTF_LIKE(2, 0);

static void format_line(Error *error, const char *format, va_list arguments)
{
    vsnprintf(error->text, sizeof error->text, format, arguments);
    for (char *letter = error->text; *letter; letter++)
        if ((unsigned char)*letter < ' ' || *letter == 127)
            *letter = '?';
}

void error_set(Error *error, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    format_line(error, format, arguments);
    va_end(arguments);
}

void error_prefix(Error *error, const char *format, ...)
{
    if (!error)
        return;
    Error context, cause = *error;
    va_list arguments;
    va_start(arguments, format);
    format_line(&context, format, arguments);
    va_end(arguments);
    error_set(error, "%.250s: %s", context.text, cause.text);
}
