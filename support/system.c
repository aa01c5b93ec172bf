#include "support/system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>

void system_start(void)
{
    _setmode(0, _O_BINARY);
    _setmode(1, _O_BINARY);
}

bool system_reader_left(FILE *stream)
{
    (void)stream; /* Windows tells only by failing a write. */
    return false;
}

void *system_allocate(size_t size)
{
    return VirtualAlloc(NULL, size, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void system_release(void *memory, size_t size)
{
    if (memory && size)
        VirtualFree(memory, 0, MEM_RELEASE);
}

bool system_flush_to_disk(FILE *file)
{
    return fflush(file) == 0 && _commit(fileno(file)) == 0;
}

bool system_replace_file(const char *from, const char *to)
{
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH);
}

bool system_lock_file(FILE *file, bool shared)
{
    /* Windows' locks bar reading too, so the lock lies far past the end. */
    OVERLAPPED place = {.OffsetHigh = 1 << 30};
    return LockFileEx((HANDLE)_get_osfhandle(fileno(file)),
                      LOCKFILE_FAIL_IMMEDIATELY | (shared ? 0 : LOCKFILE_EXCLUSIVE_LOCK), 0, 1, 0,
                      &place);
}

intptr_t system_lock_folder(const char *path)
{
    (void)path; /* One lock serves for all folders. */
    HANDLE mutex = CreateMutexA(NULL, FALSE, "cordon-folder-lock");
    if (mutex)
        WaitForSingleObject(mutex, INFINITE);
    return (intptr_t)mutex;
}

void system_unlock_folder(intptr_t lock)
{
    if (lock && ReleaseMutex((HANDLE)lock))
        CloseHandle((HANDLE)lock);
}

bool system_follow_links(const char *path, Text *target)
{
    char final[4096];
    HANDLE file =
        CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    DWORD length =
        file == INVALID_HANDLE_VALUE ? 0 : GetFinalPathNameByHandleA(file, final, sizeof final, 0);
    if (file != INVALID_HANDLE_VALUE)
        CloseHandle(file);
    text_add(target, length && length < sizeof final ? final : path);
    return !target->failed;
}

bool system_make_folder(const char *path)
{
    return mkdir(path) == 0 || system_path_kind(path) == PATH_FOLDER;
}

#else
#include <poll.h>
#include <sys/file.h>
#include <sys/mman.h>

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

void *system_allocate(size_t size)
{
    void *memory =
        mmap(NULL, mapped_size(size), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
        return NULL;
#ifdef MADV_HUGEPAGE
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
#endif

static void (*termination_clean_up)(void);

static void terminate(int signal_number)
{
    termination_clean_up(); /* NOLINT(bugprone-signal-handler): it is promised to be safe. */
    signal(signal_number, SIG_DFL);
    raise(signal_number);
}

void system_on_termination(void (*clean_up)(void))
{
#ifdef SIGHUP
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
#else
    static const int signals[] = {SIGINT, SIGTERM};
#endif
    termination_clean_up = clean_up;
    for (int i = 0; i < COUNT_OF(signals); i++)
        if (signal(signals[i], terminate) == SIG_IGN)
            signal(signals[i], SIG_IGN);
}

bool system_may_write(const char *path)
{
    struct stat status;
    if (stat(path, &status))
        return true;
    errno = EACCES;
    return status.st_mode & 0222 && access(path, W_OK) == 0;
}

double system_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void system_sleep(double seconds)
{
    struct timespec span = {.tv_sec = (time_t)seconds};
    span.tv_nsec = (long)((seconds - (double)span.tv_sec) * 1e9);
    nanosleep(&span, NULL);
}

int system_process_id(void)
{
    return (int)getpid();
}

bool system_is_terminal(FILE *stream)
{
    return isatty(fileno(stream));
}

size_t system_read(FILE *stream, char *buffer, size_t size)
{
    ssize_t length;
    do
        length = read(fileno(stream), buffer, (unsigned)size);
    while (length < 0 && errno == EINTR);
    return length < 0 ? 0 : (size_t)length;
}

bool system_start_thread(pthread_t *thread, void *(*run)(void *), void *argument)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes))
        return false;
    pthread_attr_setstacksize(&attributes, (size_t)4 << 20);
    bool started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return started;
}

bool system_truncate_file(FILE *file, long length)
{
    return ftruncate(fileno(file), length) == 0;
}

PathKind system_path_kind(const char *path)
{
    struct stat status;
    if (stat(path, &status))
        return PATH_MISSING;
    if (S_ISDIR(status.st_mode))
        return PATH_FOLDER;
    return S_ISREG(status.st_mode) ? PATH_FILE : PATH_DEVICE;
}

/* Windows has no inode numbers, so there the names must match. */
bool system_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           (first.st_ino ? first.st_ino == second.st_ino : strcmp(a, b) == 0);
}
