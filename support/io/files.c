#include "support/io/files.h"

#include <dirent.h>
#include <errno.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "support/parse.h"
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

/* The temporary files that exist now. A signal handler can reach nothing but a global. */
enum { SLOT_FREE, SLOT_CLAIMED, SLOT_LISTED };
static struct {
    atomic_int state;
    char path[4096];
} temporaries[264];

static void list_temporary(NewFile *file)
{
    for (int slot = 0; !file->slot && slot < COUNT_OF(temporaries); slot++) {
        if (file->temporary.length < sizeof temporaries[slot].path &&
            atomic_compare_exchange_strong(&temporaries[slot].state, &(int){SLOT_FREE},
                                           SLOT_CLAIMED)) {
            memcpy(temporaries[slot].path, file->temporary.data, file->temporary.length + 1);
            temporaries[slot].state = SLOT_LISTED;
            file->slot = slot + 1;
        }
    }
}

#define TEMPORARY_MARK ".cordon-"

/* A process that is killed outright leaves its temporary file to the next one that writes there. */
static void remove_abandoned(const char *target)
{
    const char *name = target + strlen(target);
    while (name > target && name[-1] != '/' && name[-1] != '\\')
        name--;
    Text path = {0};
    text_printf(&path, "%.*s.", (int)(name - target), target);
    DIR *folder = opendir(text_string(&path));
    for (struct dirent *entry; folder && (entry = readdir(folder));) {
        const char *rest = after_prefix(entry->d_name, name),
                   *digits = rest ? after_prefix(rest, TEMPORARY_MARK) : NULL;
        char *end;
        long process = digits ? strtol(digits, &end, 10) : 0;
        if (process <= 0 || strcmp(end, ".tmp") != 0 || system_process_exists((int)process))
            continue;
        text_clear(&path);
        text_printf(&path, "%s%s", target, rest);
        remove(text_string(&path));
    }
    if (folder)
        closedir(folder);
    text_free(&path);
}

void remove_temporary_files(void)
{
    for (int slot = 0; slot < COUNT_OF(temporaries); slot++)
        if (temporaries[slot].state == SLOT_LISTED)
            unlink(temporaries[slot].path);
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
    } else if (system_follow_links(path, &file->target) && system_may_write(file->target.data)) {
        remove_abandoned(file->target.data);
        text_printf(&file->temporary, "%s" TEMPORARY_MARK "%d.tmp", file->target.data,
                    system_process_id());
        if (!file->temporary.failed)
            list_temporary(file);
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
        if (!closed || !system_replace_file(file->temporary.data, file->target.data))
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
    if (file->slot)
        temporaries[file->slot - 1].state = SLOT_FREE;
    file->slot = 0;
    text_free(&file->temporary);
    text_free(&file->target);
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

FILE *lock_run_folder(const char *folder, bool shared, Error *error)
{
    if (!system_make_folder(folder)) {
        error_set(error, "cannot make the folder %.300s", folder);
        return NULL;
    }
    Text path = {0};
    text_printf(&path, "%s/lock", folder);
    FILE *lock = path.failed ? NULL : fopen(path.data, "a+b");
    if (!lock) {
        error_set(error, "cannot write %.300s: %s", text_string(&path), strerror(errno));
    } else if (!system_lock_file(lock, shared)) {
        error_set(error, "%.300s is in use by another run", folder);
        fclose(lock);
        lock = NULL;
    }
    text_free(&path);
    return lock;
}
