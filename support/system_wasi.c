/* WebAssembly has one thread, one process and one locale, and its files are its own. */
#include "support/system.h"

#ifdef __wasi__
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <wctype.h>

enum { PAGE = 4096, WASM_PAGE = 65536 };

/* The block's address lies just before the aligned part. calloc would make every page resident,
 * which for a table takes longer than a move. So only memory that was there before is cleared. What
 * the module grows by is zero, but for the allocator's notes in its first page and its last. */
void *system_allocate(size_t size)
{
    uint64_t old_end = (uint64_t)__builtin_wasm_memory_size(0) * WASM_PAGE;
    char *block = size < SIZE_MAX - 2 * PAGE ? malloc(size + 2 * PAGE) : NULL;
    if (!block)
        return NULL;
    void **memory = (void **)(block + PAGE - (uintptr_t)block % PAGE);
    uint64_t used = PAGE + (old_end > (uintptr_t)memory ? old_end - (uintptr_t)memory : 0);
    memset((void *)memory, 0, used < size ? (size_t)used : size);
    memory[-1] = block;
    return (void *)memory;
}

void *system_allocate_sparse(size_t size)
{
    return system_allocate(size);
}

void system_release(void *memory, size_t size)
{
    (void)size;
    free(memory ? ((void **)memory)[-1] : NULL);
}

bool system_reader_left(FILE *stream)
{
    (void)stream;
    return false;
}

bool system_flush_to_disk(FILE *file)
{
    return fflush(file) == 0;
}

bool system_replace_file(const char *from, const char *to)
{
    return rename(from, to) == 0;
}

bool system_lock_file(FILE *file, bool shared)
{
    (void)file, (void)shared;
    return true;
}

intptr_t system_lock_folder(const char *path)
{
    (void)path;
    return 0;
}

void system_unlock_folder(intptr_t lock)
{
    (void)lock;
}

bool system_follow_links(const char *path, Text *target)
{
    text_add(target, path);
    return !target->failed;
}

bool system_start_thread(pthread_t *thread, void *(*run)(void *), void *argument)
{
    (void)thread, (void)run, (void)argument;
    return false;
}

/* With no second thread there is nothing to wait for. WASI's libc only declares these. */
#pragma clang diagnostic ignored "-Wunused-parameter"
#define DOES_NOTHING(name, ...)                                                                    \
    int pthread_##name(__VA_ARGS__)                                                                \
    {                                                                                              \
        return 0;                                                                                  \
    }
DOES_NOTHING(mutex_init, pthread_mutex_t *mutex, const pthread_mutexattr_t *attributes)
DOES_NOTHING(mutex_destroy, pthread_mutex_t *mutex)
DOES_NOTHING(mutex_lock, pthread_mutex_t *mutex)
DOES_NOTHING(mutex_unlock, pthread_mutex_t *mutex)
DOES_NOTHING(cond_init, pthread_cond_t *condition, const pthread_condattr_t *attributes)
DOES_NOTHING(cond_destroy, pthread_cond_t *condition)
DOES_NOTHING(cond_broadcast, pthread_cond_t *condition)
DOES_NOTHING(cond_wait, pthread_cond_t *condition, pthread_mutex_t *mutex)
DOES_NOTHING(join, pthread_t thread, void **result)

int pthread_once(pthread_once_t *once, void (*run)(void))
{
    if (*once == PTHREAD_ONCE_INIT)
        run();
    *once = !PTHREAD_ONCE_INIT;
    return 0;
}

/* Its iconv writes UTF-8 only in a locale that has it. */
void *system_use_c_locale(void)
{
    setlocale(LC_CTYPE, "C.UTF-8");
    return NULL;
}

void system_restore_locale(void *locale)
{
    (void)locale;
}

bool system_process_exists(int id)
{
    return id == system_process_id();
}

int system_core_count(void)
{
    return 1;
}

uint32_t system_lower_case(uint32_t character)
{
    return towlower(towupper(character));
}
#endif
