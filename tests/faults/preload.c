/* Preloaded into cordon to make one call go wrong. FAULT names the kind: `memory`, `thread` or
 * `kill`; FAULT_AT counts which call of that kind. It makes the file `fault-happened` when it does.
 */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name)
 */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

#define REAL(name) ((__typeof__(&(name)))dlsym(RTLD_NEXT, #name))

static const char *kind = "";
static atomic_long countdown;

/* The engines that a match starts are spared. */
__attribute__((constructor)) static void read_orders(void)
{
    const char *at = getenv("FAULT_AT"), *named = getenv("FAULT");
    countdown = at ? strtol(at, NULL, 10) : 0;
    kind = named ? named : "";
    unsetenv("LD_PRELOAD");
}

static bool strikes(const char *call)
{
    if (strcmp(kind, call) != 0 || --countdown != 0)
        return false;
    close(creat("fault-happened", 0666));
    errno = ENOMEM;
    return true;
}

void *malloc(size_t size)
{
    return strikes("memory") ? NULL : __libc_malloc(size);
}

void *calloc(size_t count, size_t size)
{
    return strikes("memory") ? NULL : __libc_calloc(count, size);
}

void *realloc(void *memory, size_t size)
{
    return strikes("memory") ? NULL : __libc_realloc(memory, size);
}

void *mmap(void *address, size_t size, int protection, int flags, int file, off_t offset)
{
    return strikes("memory") ? MAP_FAILED
                             : REAL(mmap)(address, size, protection, flags, file, offset);
}

int pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*run)(void *),
                   void *argument)
{
    return strikes("thread") ? EAGAIN : REAL(pthread_create)(thread, attributes, run, argument);
}

/* Dies with half of the bytes on the disk. */
size_t fwrite(const void *bytes, size_t size, size_t count, FILE *file)
{
    if (fileno(file) <= STDERR_FILENO || !strikes("kill"))
        return REAL(fwrite)(bytes, size, count, file);
    REAL(fwrite)(bytes, 1, size * count / 2, file);
    fflush(file);
    return (size_t)raise(SIGKILL);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp,readability-inconsistent-declaration-parameter-name)
 */
