#include "support/io/stored.h"

#include <string.h>

#include "support/io/files.h"
#include "support/random.h"
#include "support/system.h"

static const char MAGIC[8] = {'c', 'o', 'r', 'd', 'o', 'n', '\r', '\n'};

typedef struct {
    char magic[8];
    char kind[STORED_KIND_SIZE];
    uint64_t version, size, checksum;
} Header;

_Static_assert(sizeof(Header) == STORED_HEADER_SIZE, "the header has no padding");
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "payloads are used where they lie");

uint64_t checksum(const void *bytes, size_t size)
{
    uint64_t sum = size;
    for (size_t at = 0; at < size; at += 8) {
        uint64_t word = 0;
        memcpy(&word, (const char *)bytes + at, size - at < 8 ? size - at : 8);
        sum = scramble(sum + word + 1);
    }
    return sum;
}

static bool read_header(FILE *file, Header *header, Error *error)
{
    size_t length = fread(header, 1, sizeof *header, file);
    if (length < sizeof MAGIC || memcmp(header->magic, MAGIC, sizeof MAGIC) != 0)
        return FAIL(error, "not a cordon file");
    if (length < sizeof *header)
        return FAIL(error, "truncated");
    header->kind[STORED_KIND_SIZE - 1] = '\0';
    if (!header->version)
        return FAIL(error, "damaged: it has no format version");
    long end = fseek(file, 0, SEEK_END) ? -1 : ftell(file);
    if (end < STORED_HEADER_SIZE || fseek(file, STORED_HEADER_SIZE, SEEK_SET))
        return FAIL(error, "not a regular file");
    if ((uint64_t)end - STORED_HEADER_SIZE < header->size)
        return FAIL(error, "truncated");
    if ((uint64_t)end - STORED_HEADER_SIZE > header->size)
        return FAIL(error, "damaged: it has bytes past its end");
    return true;
}

bool stored_allocate(Stored *stored, const StoredKind *kind, size_t size)
{
    *stored = (Stored){.version = kind->version, .size = size, .owned = system_allocate(size + 1)};
    stored->payload = stored->owned;
    memcpy(stored->kind, kind->name, sizeof stored->kind);
    return stored->owned != NULL;
}

bool stored_copy(Stored *stored, const StoredKind *kind, const void *payload, size_t size)
{
    return stored_allocate(stored, kind, size) && memcpy(stored->owned, payload, size);
}

bool stored_accept(Stored *stored, const StoredKind *kind, Error *error)
{
    if (strcmp(kind->name, stored->kind) != 0)
        return FAIL(error, "holds %s, not %s", stored->kind, kind->name);
    if (stored->version > kind->version)
        return FAIL(error, "written by a newer cordon (format version %llu)",
                    (unsigned long long)stored->version);
    return stored->version == kind->version || !kind->migrate || kind->migrate(stored, error);
}

static bool read_stored(FILE *file, Stored *stored, const StoredKind *kind, Error *error)
{
    Header header;
    if (!read_header(file, &header, error))
        return false;
    StoredKind held = {.version = header.version};
    memcpy(held.name, header.kind, sizeof held.name);
    Stored read;
    if (!stored_allocate(&read, &held, header.size))
        return FAIL_MEMORY(error);
    bool is_whole = fread(read.owned, 1, read.size, file) == read.size &&
                    checksum(read.owned, read.size) == header.checksum;
    if (!(is_whole || FAIL(error, "damaged: its checksum is wrong")) ||
        (kind && !stored_accept(&read, kind, error))) {
        stored_free(&read);
        return false;
    }
    *stored = read;
    return true;
}

bool stored_read(Stored *stored, const char *path, const StoredKind *kind, Error *error)
{
    if (strcmp(path, "-") == 0 || system_path_kind(path) == PATH_DEVICE)
        return FAIL(error, "%.300s: not a regular file", path);
    FILE *file = file_open(path, error);
    if (!file)
        return false;
    bool read = read_stored(file, stored, kind, error);
    file_close(file);
    return read || FAIL_WITHIN(error, "%s", path);
}

bool stored_kind(const char *path, char kind[STORED_KIND_SIZE])
{
    Header header;
    FILE *file = system_path_kind(path) == PATH_FILE ? fopen(path, "rb") : NULL;
    bool read = file && read_header(file, &header, NULL);
    if (read)
        memcpy(kind, header.kind, STORED_KIND_SIZE);
    file_close(file);
    return read;
}

bool stored_write(const char *path, const StoredKind *kind, const void *payload, size_t size,
                  Error *error)
{
    Header header = {.version = kind->version, .size = size, .checksum = checksum(payload, size)};
    memcpy(header.magic, MAGIC, sizeof MAGIC);
    memcpy(header.kind, kind->name, sizeof header.kind);
    NewFile file;
    if (!new_file_open(&file, path, error))
        return false;
    fwrite(&header, sizeof header, 1, file.stream);
    if (size)
        fwrite(payload, 1, size, file.stream);
    return new_file_commit(&file, error);
}

Stored stored_embedded(const unsigned char *file)
{
    Header header;
    memcpy(&header, file, sizeof header);
    Stored stored = {
        .version = header.version, .payload = file + sizeof header, .size = header.size};
    memcpy(stored.kind, header.kind, sizeof stored.kind);
    return stored;
}

void stored_free(Stored *stored)
{
    system_release(stored->owned, stored->size + 1);
    *stored = (Stored){0};
}
