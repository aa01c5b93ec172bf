/* Library code never prints or exits: it fills an Error and returns false. */
#pragma once

#include <stdbool.h>

#ifdef __MINGW32__
#define PRINTF_LIKE(string, first) __attribute__((format(gnu_printf, string, first)))
#else
#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))
#endif

#define COUNT_OF(array) ((int)(sizeof(array) / sizeof((array)[0])))

typedef struct {
    char text[512];
} Error;

/* A message is one line: control characters from quoted input become '?'. `error` may be NULL. */
void error_set(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Puts "CONTEXT: " in front of the message. */
void error_prefix(Error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Both are false, so that a function can end with `return FAIL(...)`. */
#define FAIL(...) (error_set(__VA_ARGS__), false)
#define FAIL_WITHIN(...) (error_prefix(__VA_ARGS__), false)
#define FAIL_MEMORY(error) FAIL(error, "out of memory")
