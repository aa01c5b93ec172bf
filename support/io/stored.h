/* The envelope of every binary file: magic number, kind, version, length and checksum.
 * docs/formats.md specifies it. Payloads are little-endian structures, used where they lie. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "support/error.h"

enum { STORED_KIND_SIZE = 32, STORED_HEADER_SIZE = 64 };

typedef struct {
    char kind[STORED_KIND_SIZE]; /* Such as "reversi-network". */
    uint64_t version;
    const void *payload; /* Aligned to 64 bytes. */
    size_t size;
    void *owned; /* NULL when the payload lies in the program itself. */
} Stored;

/* Each kind of file has a version of its own. */
typedef struct {
    char name[STORED_KIND_SIZE];
    uint64_t version;
    /* Optional: rewrites a payload of an older version as the present one. Without it, the payload
     * comes as it is, and Stored.version tells the reader which it is. */
    bool (*migrate)(Stored *stored, Error *error);
} StoredKind;

/* Refuses a truncated, damaged, foreign or newer file by name. `kind` may be NULL for any. */
bool stored_read(Stored *stored, const char *path, const StoredKind *kind, Error *error);
/* Checks and migrates what was read as any kind. */
bool stored_accept(Stored *stored, const StoredKind *kind, Error *error);
/* What a file holds, by its header alone. False if it is no sound file of cordon's. */
bool stored_kind(const char *path, char kind[STORED_KIND_SIZE]);
bool stored_write(const char *path, const StoredKind *kind, const void *payload, size_t size,
                  Error *error);

/* A file that EMBED linked in. Its checksum is left to the tests, to keep start-up short. */
Stored stored_embedded(const unsigned char *file);
/* An owned payload of zeros. False if memory ran out. */
bool stored_allocate(Stored *stored, const StoredKind *kind, size_t size);
bool stored_copy(Stored *stored, const StoredKind *kind, const void *payload, size_t size);
void stored_free(Stored *stored);

uint64_t checksum(const void *bytes, size_t size);

/* Each object format has its own section for constants, and its own way to keep a name private. */
#if defined(_WIN32)
#define EMBED_START(name) ".section .rdata,\"dr\"\n.balign 64\n.globl " name "\n" name ":\n"
#define EMBED_END(name) ".text\n"
#elif defined(__APPLE__)
#define EMBED_START(name) ".const\n.balign 64\n.private_extern _" name "\n_" name ":\n"
#define EMBED_END(name) ".text\n"
#elif defined(__wasm__)
#define EMBED_START(name)                                                                          \
    ".section .rodata." name ",\"\",@\n.balign 64\n.globl " name "\n" name ":\n"
#define EMBED_END(name) ".size " name ", . - " name "\n"
#else
#define EMBED_START(name)                                                                          \
    ".section .rodata\n.balign 64\n.globl " name "\n.hidden " name "\n" name ":\n"
#define EMBED_END(name) ".text\n"
#endif

/* Links the file at `path`, relative to the project's root, into the program, with a NUL after. */
#define EMBED(name, path)                                                                          \
    __asm__(EMBED_START(#name) ".incbin \"" path "\"\n.byte 0\n" EMBED_END(#name));                \
    extern const unsigned char name[] /* NOLINT(bugprone-macro-parentheses) */
