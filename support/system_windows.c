#include "support/system.h"

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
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

void *system_allocate_sparse(size_t size)
{
    return system_allocate(size);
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

void *system_use_c_locale(void)
{
    _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    char *before = _strdup(setlocale(LC_ALL, NULL));
    setlocale(LC_ALL, "C");
    return before;
}

void system_restore_locale(void *locale)
{
    setlocale(LC_ALL, locale);
    free(locale);
}

bool system_process_exists(int id)
{
    HANDLE process = OpenProcess(SYNCHRONIZE, FALSE, (DWORD)id);
    if (!process)
        return GetLastError() != ERROR_INVALID_PARAMETER;
    bool runs = WaitForSingleObject(process, 0) == WAIT_TIMEOUT;
    CloseHandle(process);
    return runs;
}

int system_core_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return (int)system.dwNumberOfProcessors;
}

uint32_t system_lower_case(uint32_t character)
{
    WCHAR letter = (WCHAR)character;
    CharLowerBuffW(&letter, 1);
    return character > 0xFFFF ? character : letter;
}
#endif
