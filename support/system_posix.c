#include "support/system.h"

#if !defined(_WIN32) && !defined(__wasi__)
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <wctype.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

void system_start(void)
{
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}

bool system_reader_left(FILE *stream)
{
    struct pollfd watched = {.fd = fileno(stream)};
    return poll(&watched, 1, 0) > 0 && (watched.revents & (POLLERR | POLLHUP));
}

/* Linux aligns a mapping to large pages if its size is a multiple of theirs. */
static size_t mapped_size(size_t size)
{
    const size_t large_page = (size_t)2 << 20;
    return size < large_page ? size : (size + large_page - 1) / large_page * large_page;
}

void *system_allocate_sparse(size_t size)
{
    void *memory =
        mmap(NULL, mapped_size(size), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
#ifdef MADV_NOHUGEPAGE
    if (memory != MAP_FAILED)
        madvise(memory, mapped_size(size), MADV_NOHUGEPAGE);
#endif
    return memory == MAP_FAILED ? NULL : memory;
}

void *system_allocate(size_t size)
{
    void *memory = system_allocate_sparse(size);
#ifdef MADV_HUGEPAGE
    if (memory)
        madvise(memory, mapped_size(size), MADV_HUGEPAGE);
#endif
    return memory;
}

void system_release(void *memory, size_t size)
{
    if (memory)
        munmap(memory, mapped_size(size));
}

bool system_flush_to_disk(FILE *file)
{
    return fflush(file) == 0 && fsync(fileno(file)) == 0;
}

bool system_replace_file(const char *from, const char *to)
{
    struct stat old;
    if (stat(to, &old) == 0)
        chmod(from, old.st_mode & 0777);
    return rename(from, to) == 0;
}

static size_t folder_length(const char *path)
{
    return strrchr(path, '/') ? (size_t)(strrchr(path, '/') + 1 - path) : 0;
}

intptr_t system_lock_folder(const char *path)
{
    Text folder = {0};
    int lock = -1;
    if (system_follow_links(path, &folder)) {
        text_truncate(&folder, folder_length(folder.data));
        lock = open(folder.length ? folder.data : ".", O_RDONLY | O_CLOEXEC);
    }
    while (lock >= 0 && flock(lock, LOCK_EX) && errno == EINTR)
        continue;
    text_free(&folder);
    return lock;
}

void system_unlock_folder(intptr_t lock)
{
    if (lock >= 0)
        close((int)lock);
}

bool system_follow_links(const char *path, Text *target)
{
    enum { MOST_LINKS = 40 };
    text_add(target, path);
    for (int links = 0; !target->failed && links < MOST_LINKS; links++) {
        char next[4096];
        ssize_t length = readlink(target->data, next, sizeof next);
        if (length <= 0)
            return true;
        text_truncate(target, *next == '/' ? 0 : folder_length(target->data));
        text_append(target, next, (size_t)length);
    }
    errno = target->failed ? ENOMEM : ELOOP;
    return false;
}

bool system_lock_file(FILE *file, bool shared)
{
    struct flock whole = {.l_type = shared ? F_RDLCK : F_WRLCK};
    fcntl(fileno(file), F_SETFD, FD_CLOEXEC);
    return fcntl(fileno(file), F_SETLK, &whole) == 0 || (errno != EACCES && errno != EAGAIN);
}

bool system_make_folder(const char *path)
{
    return mkdir(path, 0777) == 0 || (errno == EEXIST && system_path_kind(path) == PATH_FOLDER);
}

void *system_use_c_locale(void)
{
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : NULL;
}

void system_restore_locale(void *locale)
{
    if (locale)
        freelocale(uselocale(locale));
}

bool system_process_exists(int id)
{
    return kill(id, 0) == 0 || errno != ESRCH;
}

int system_core_count(void)
{
#ifdef CPU_COUNT
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (int)count : 1;
}

static locale_t unicode_locale;

static void find_unicode_locale(void)
{
#ifdef __APPLE__
    unicode_locale = newlocale(LC_CTYPE_MASK, "UTF-8", (locale_t)0);
#else
    unicode_locale = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
#endif
}

uint32_t system_lower_case(uint32_t character)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, find_unicode_locale);
    /* By way of the capital, so that both of Greek's small sigmas come out alike. */
    return unicode_locale
               ? (uint32_t)towlower_l(towupper_l((wint_t)character, unicode_locale), unicode_locale)
               : character;
}
#endif
