#include "support/files.h"

#include <errno.h>
#include <string.h>

#include "support/system.h"

FILE *file_open(const char *path, Error *error)
{
    if (strcmp(path, "-") == 0)
        return stdin;
    if (system_path_kind(path) == PATH_FOLDER) {
        error_set(error, "cannot read %.300s: it is a folder", path);
        return NULL;
    }
    FILE *file = fopen(path, "rb");
    if (!file)
        error_set(error, "cannot read %.300s: %s", path, strerror(errno));
    return file;
}

void file_close(FILE *file)
{
    if (file && file != stdin)
        fclose(file);
}

static bool fail_to_write(NewFile *file, Error *error)
{
    error_set(error, "cannot write %.300s: %s", file->path, strerror(errno));
    new_file_discard(file);
    return false;
}

bool new_file_open(NewFile *file, const char *path, Error *error)
{
    *file = (NewFile){.path = path};
    if (strcmp(path, "-") == 0) {
        file->stream = stdout;
    } else if (system_path_kind(path) > PATH_FILE) {
        file->stream = fopen(path, "wb");
    } else {
        text_printf(&file->temporary, "%s.%d.tmp", path, system_process_id());
        file->stream = file->temporary.failed ? NULL : fopen(file->temporary.data, "wb");
    }
    return file->stream || fail_to_write(file, error);
}

bool new_file_commit(NewFile *file, Error *error)
{
    if (fflush(file->stream) || ferror(file->stream))
        return fail_to_write(file, error);
    if (file->temporary.length) {
        if (!system_flush_to_disk(file->stream))
            return fail_to_write(file, error);
        bool closed = fclose(file->stream) == 0;
        file->stream = NULL;
        if (!closed || !system_replace_file(file->temporary.data, file->path))
            return fail_to_write(file, error);
        text_clear(&file->temporary);
    }
    new_file_discard(file);
    return true;
}

void new_file_discard(NewFile *file)
{
    if (file->stream && file->stream != stdout)
        fclose(file->stream);
    if (file->temporary.length)
        remove(file->temporary.data);
    text_free(&file->temporary);
    file->stream = NULL;
}

bool file_write_text(const char *path, const Text *text, Error *error)
{
    NewFile file;
    if (text->failed)
        return FAIL_MEMORY(error);
    if (!new_file_open(&file, path, error))
        return false;
    fwrite(text_string(text), 1, text->length, file.stream);
    return new_file_commit(&file, error);
}
