/* Every parser, as a function of untrusted bytes. libFuzzer and the corpus test share these. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* `path` is a file that the target may use. Returns whether the input was accepted. */
typedef bool FuzzTarget(const char *bytes, size_t length, const char *path);

FuzzTarget *find_fuzz_target(const char *name); /* NULL if there is none. */
